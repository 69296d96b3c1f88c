import type { Bitboard } from "./bitboard.js";
import type { FollowUp } from "./follow-up.js";
import type { Layout } from "./layout.js";
import type { Lines } from "./lines.js";
import type { Ordering } from "./ordering.js";

/** The moves of the positions under study, in slots: each number of free cells has its own. */
export interface MoveSlots {
  /** A position has 2 ** SLOT_BITS slots: one for each move, and the last for itself. */
  SLOT_BITS: number;
  SLOTS: number;
}

/** Lists a position's moves and ranks them. Call it through `specialise`. */
export function movesOf(parts: Layout & Bitboard & Lines & FollowUp & Ordering & MoveSlots) {
  const { SPLIT, BOARD_LO, BOARD_HI, ODD, SLOT_BITS, SLOTS, LATE_CELLS } = parts;
  const { landing, down, over, ifAny, hasSeveral, findThreats, threats } = parts;
  const { winningScore, evenRowsScore, oddThreatScore, situationOf, rateThreats, surveyLines, rateLines } = parts;
  /** Following up is tried for goals from 0 to this: it wins only on a nearly full board, and guards serve lower ones. */
  const BEST_FOLLOW_UP = 3;

  /** Each move's cell, or -1 once it is struck out, and its player's threats after it. */
  const cells = new Int32Array(SLOTS);
  const threatsLo = new Int32Array(SLOTS);
  const threatsHi = new Int32Array(SLOTS);
  /** Ratings, best first, each with its move's place in the lowest bits. */
  const ranking = new Int32Array(SLOTS);

  /** The rival's odd threats that a move neither blocks nor gets ahead of. Any of them defeats following up. */
  const unstopped = (danger: number, move: number, made: number): number => danger & ODD & ~(move | made | over(made));

  /**
   * Lists the moves that may follow the one in slot `via`, and returns the next free slot. If one is proven to
   * reach `goal` without a search, it puts that in the first slot and returns ~score.
   */
  function listMoves(
    lo: number,
    hi: number,
    allLo: number,
    allHi: number,
    movesLo: number,
    movesHi: number,
    via: number,
    left: number,
    goal: number,
  ): number {
    const mayFollow = goal >= 0 && goal <= BEST_FOLLOW_UP;
    const dangerLo = threatsLo[via];
    const dangerHi = threatsHi[via];
    let slot = left << SLOT_BITS;
    for (let restLo = movesLo, restHi = movesHi; (restLo | restHi) !== 0; slot++) {
      const moveLo = restLo & (0 - restLo);
      const inHi = ~ifAny(moveLo);
      const moveHi = restHi & (0 - restHi) & inHi;
      restLo ^= moveLo;
      restHi ^= moveHi;
      const cell = 31 - Math.clz32(moveLo | moveHi) + (inHi & SPLIT);
      const nextLo = allLo | moveLo;
      const nextHi = allHi | moveHi;
      findThreats(lo | moveLo, hi | moveHi);
      const madeLo = threats[0] & (BOARD_LO ^ nextLo);
      const madeHi = threats[1] & (BOARD_HI ^ nextHi);
      const playLo = landing(nextLo) & BOARD_LO;
      const playHi = landing(nextHi) & BOARD_HI;
      const openLo = madeLo & playLo;
      const openHi = madeHi & playHi;
      const unforced = ~ifAny(openLo | openHi);
      const replies = (playLo & (openLo | unforced) & ~down(madeLo)) | (playHi & (openHi | unforced) & ~down(madeHi));
      // A win with the stone after next, or else whatever following up proves.
      let score = -1;
      if (replies === 0 || hasSeveral(openLo, openHi)) score = (left - 1) >> 1;
      else if (mayFollow && (unstopped(dangerLo, moveLo, madeLo) | unstopped(dangerHi, moveHi, madeHi)) === 0) {
        const waitingLo = madeLo ^ openLo;
        const waitingHi = madeHi ^ openHi;
        if ((left & 1) === 1) {
          const worth = goal > 1 ? winningScore(waitingLo & ~ODD, waitingHi & ~ODD) : 1;
          score = evenRowsScore(lo | moveLo, hi | moveHi, nextLo, nextHi, worth, goal);
        } else if (((waitingLo | waitingHi) & ODD) !== 0)
          score = oddThreatScore(lo | moveLo, hi | moveHi, nextLo, nextHi, waitingLo, waitingHi, goal);
      }
      if (score >= 0) {
        cells[left << SLOT_BITS] = cell;
        return ~score;
      }
      cells[slot] = cell;
      threatsLo[slot] = madeLo;
      threatsHi[slot] = madeHi;
    }
    return slot;
  }

  /** Sorts the moves that are left into `ranking`, and returns where they end. */
  function rankMoves(
    lo: number,
    hi: number,
    allLo: number,
    allHi: number,
    left: number,
    end: number,
    via: number,
    goal: number,
  ): number {
    const first = left << SLOT_BITS;
    const situation = situationOf(left, goal);
    const early = left > LATE_CELLS;
    if (early) surveyLines(lo, hi, allLo, allHi, left);
    let last = first;
    for (let slot = first; slot < end; slot++) {
      const cell = cells[slot];
      if (cell < 0) continue;
      let rating = rateThreats(
        situation,
        cell,
        lo,
        hi,
        allLo,
        allHi,
        threatsLo[slot],
        threatsHi[slot],
        threatsLo[via],
        threatsHi[via],
      );
      if (early) rating += rateLines(situation, cell);
      const rank = (rating << SLOT_BITS) | (slot - first);
      let at = last++;
      for (; at > first && ranking[at - 1] < rank; at--) ranking[at] = ranking[at - 1];
      ranking[at] = rank;
    }
    return last;
  }

  return { cells, threatsLo, threatsHi, ranking, listMoves, rankMoves };
}

export type Moves = ReturnType<typeof movesOf>;
