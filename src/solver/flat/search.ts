import type { Budget } from "../budget.js";
import type * as table from "../table.js";
import type { Bitboard } from "./bitboard.js";
import type { Board } from "./board.js";
import type { Guards } from "./guards.js";
import type { Layout } from "./layout.js";
import type { Library, Memory } from "./memory.js";
import type { MoveSlots, Moves } from "./moves.js";
import type { Ordering } from "./ordering.js";

/** A bound on a score. If it is a lower one, `column` achieves it; -1 means any move that does not lose at once. */
export interface ColumnProof {
  score: number;
  column: number;
}

type Parts = Layout &
  Bitboard &
  Guards &
  Ordering &
  Memory &
  Moves &
  MoveSlots &
  typeof table & { NODES_PER_CHARGE: number };

/** The search of one board. Call it through `specialise`. */
export function searchOf(parts: Parts) {
  const { CELLS, BOARD_LO, BOARD_HI, SLOT_BITS, NODES_PER_CHARGE, NO_BOUND, BUSY } = parts;
  const { cellLo, cellHi, columnOf, landing, down, hasSeveral, isSymmetric } = parts;
  const { faceMover, guardedScore } = parts;
  const { locate, recall, remember, lowerOf, upperOf, hintOf, learn, merge } = parts;
  const { cells, threatsLo, threatsHi, ranking, listMoves, rankMoves, reward } = parts;
  /** With fewer free cells, searching a move costs less than looking them all up first. */
  const RECALL_CELLS = 12;
  /** From this many, a position is worth sharing out between threads. */
  const SHARED_CELLS = 22;
  /** With fewer, a position is seldom symmetric. */
  const SYMMETRIC_CELLS = CELLS - 14;
  const OWN_SLOT = (1 << SLOT_BITS) - 1;

  const registers = new Int32Array(new ArrayBuffer(12));
  const NODES = 0;
  /** The column of the latest cut-off, which is the root's once the search is over. */
  const PROOF = 1;
  /** The library knows no position with fewer free cells. */
  const LIBRARY_CELLS = 2;
  let budget: Budget;
  let library: Library;

  /** Strikes out the moves known to miss `goal`. Returns the best bound that was known of any. */
  function recallMoves(lo: number, hi: number, allLo: number, allHi: number, left: number, end: number, goal: number) {
    const first = left << SLOT_BITS;
    for (let slot = first; slot < end; slot++)
      locate(slot, lo, hi, allLo | cellLo(cells[slot]), allHi | cellHi(cells[slot]), left - 1);
    let best = -NO_BOUND;
    for (let slot = first; slot < end; slot++) {
      let reply = recall(slot);
      if (left > registers[LIBRARY_CELLS])
        reply = merge(reply, library.entry(lo, hi, allLo | cellLo(cells[slot]), allHi | cellHi(cells[slot])));
      if (0 - upperOf(reply) >= goal) {
        registers[PROOF] = columnOf(cells[slot]);
        return 0 - upperOf(reply);
      }
      if (0 - lowerOf(reply) < goal) {
        best = Math.max(best, 0 - lowerOf(reply));
        cells[slot] = -1;
      }
    }
    return best;
  }

  /** The score of a move that guards prove to reach `goal` (0 or less), if there is one. The rival has `lo` and `hi`. */
  function guardMoves(lo: number, hi: number, allLo: number, allHi: number, via: number, end: number, goal: number) {
    const left = (end - 1) >> SLOT_BITS;
    faceMover(lo, hi, threatsLo[via], threatsHi[via], left - 1, 1 - goal);
    for (let slot = left << SLOT_BITS; slot < end; slot++) {
      if (cells[slot] < 0) continue;
      const nextLo = allLo | cellLo(cells[slot]);
      const nextHi = allHi | cellHi(cells[slot]);
      const score = 0 - guardedScore(nextLo, nextHi, threatsLo[slot], threatsHi[slot]);
      if (score >= goal) {
        registers[PROOF] = columnOf(cells[slot]);
        return score;
      }
    }
    return -NO_BOUND;
  }

  /** Brings forward the best move from `at` on that another thread is searching (`BUSY`), or that none is (0). */
  function prefer(busy: number, at: number, last: number): void {
    let found = at;
    while (found < last && (recall((at & ~OWN_SLOT) | (ranking[found] & OWN_SLOT)) & BUSY) !== busy) found++;
    if (found === at || found === last) return;
    const rank = ranking[found];
    ranking.copyWithin(at + 1, at, found);
    ranking[at] = rank;
  }

  /**
   * A null-window search of a position with `left` free cells, reached by the move in slot `via`, whose mover cannot
   * win at once. A result of at least `goal` is a lower bound on the score, and any other an upper.
   */
  function search(
    lo: number,
    hi: number,
    allLo: number,
    allHi: number,
    via: number,
    left: number,
    goal: number,
  ): number {
    const nodesBefore = registers[NODES];
    registers[NODES] = nodesBefore + 1;
    if ((nodesBefore & (NODES_PER_CHARGE - 1)) === 0) budget.charge(NODES_PER_CHARGE);

    const dangerLo = threatsLo[via];
    const dangerHi = threatsHi[via];
    let movesLo = landing(allLo) & BOARD_LO;
    let movesHi = landing(allHi) & BOARD_HI;
    if (((movesLo & dangerLo) | (movesHi & dangerHi)) !== 0) {
      movesLo &= dangerLo;
      movesHi &= dangerHi;
      if (hasSeveral(movesLo, movesHi)) return (1 - left) >> 1;
    }
    movesLo &= ~down(dangerLo);
    movesHi &= ~down(dangerHi);
    if ((movesLo | movesHi) === 0) return (1 - left) >> 1;
    if (left <= 2) return 0;
    // Neither side can win with its next stone, which bounds the score from both ends.
    if ((3 - left) >> 1 >= goal) return (3 - left) >> 1;
    if ((left - 1) >> 1 < goal) return (left - 1) >> 1;
    const otherLo = lo ^ allLo;
    const otherHi = hi ^ allHi;

    // A forced move, or a last chance to reach the goal, is cheaper to play than to look up, except in the library.
    const first = left << SLOT_BITS;
    const inLibrary = left >= registers[LIBRARY_CELLS];
    const lastChance = (left - 3) >> 1 < goal;
    const filed = inLibrary || (!lastChance && hasSeveral(movesLo, movesHi));
    let entry = 0;
    if (filed) {
      locate(first + OWN_SLOT, lo, hi, allLo, allHi, left);
      entry = recall(first + OWN_SLOT);
      if (inLibrary) entry = merge(entry, library.entry(lo, hi, allLo, allHi));
      registers[PROOF] = hintOf(entry);
      if (lowerOf(entry) >= goal) return lowerOf(entry);
      if (upperOf(entry) < goal) return upperOf(entry);
    }

    // The low half has one of each pair of mirrored moves.
    if (left >= SYMMETRIC_CELLS && isSymmetric(allLo, allHi) && isSymmetric(lo, hi)) movesHi = 0;
    const end = listMoves(lo, hi, allLo, allHi, movesLo, movesHi, via, left, goal);
    if (end < 0) {
      registers[PROOF] = columnOf(cells[first]);
      return ~end;
    }
    if (lastChance) return (left - 3) >> 1;
    const known =
      filed && left >= RECALL_CELLS ? recallMoves(otherLo, otherHi, allLo, allHi, left, end, goal) : -NO_BOUND;
    if (known >= goal) return known;
    const guarded = goal <= 0 ? guardMoves(otherLo, otherHi, allLo, allHi, via, end, goal) : -NO_BOUND;
    if (guarded >= goal) {
      if (filed) remember(first + OWN_SLOT, learn(entry, guarded, goal, registers[PROOF], 0));
      return guarded;
    }
    if (!filed) {
      const nextLo = allLo | movesLo;
      const nextHi = allHi | movesHi;
      const reply = search(otherLo, otherHi, nextLo, nextHi, first, left - 1, 1 - goal);
      registers[PROOF] = columnOf(cells[first]);
      return 0 - reply;
    }

    const last = rankMoves(lo, hi, allLo, allHi, left, end, via, goal);
    if (left >= SHARED_CELLS) remember(first + OWN_SLOT, entry | BUSY);
    const score = Math.max(known, tryMoves(otherLo, otherHi, allLo, allHi, left, last, goal));
    const column = registers[PROOF];
    const nodes = (registers[NODES] - nodesBefore) | 0;
    remember(first + OWN_SLOT, learn(entry, score, goal, column, nodes));
    if (inLibrary) library.learn?.({ lo, hi, allLo, allHi, stones: CELLS - left }, goal, { score, column }, nodes);
    return score;
  }

  /**
   * Searches the ranked moves until one reaches `goal`. This loop must stay out of `search`: once V8 has compiled
   * a function from inside a loop, it may leave all that comes before the loop unoptimised for good.
   */
  function tryMoves(lo: number, hi: number, allLo: number, allHi: number, left: number, last: number, goal: number) {
    const first = left << SLOT_BITS;
    let best = -NO_BOUND;
    for (let at = first; at < last; at++) {
      if (left > SHARED_CELLS) {
        // Another thread may have settled this position meanwhile.
        const entry = recall(first + OWN_SLOT);
        registers[PROOF] = hintOf(entry);
        if (lowerOf(entry) >= goal) return lowerOf(entry);
        if (upperOf(entry) < goal) return upperOf(entry);
        // One of the first two moves is most often enough, so all threads take the same ones, and then they part.
        prefer(at < first + 2 ? BUSY : 0, at, last);
      }
      const slot = first | (ranking[at] & OWN_SLOT);
      const nextLo = allLo | cellLo(cells[slot]);
      const nextHi = allHi | cellHi(cells[slot]);
      const score = 0 - search(lo, hi, nextLo, nextHi, slot, left - 1, 1 - goal);
      if (score >= goal) {
        reward(cells[slot], left, true);
        for (let failed = first; failed < at; failed++)
          reward(cells[first | (ranking[failed] & OWN_SLOT)], left, false);
        registers[PROOF] = columnOf(cells[slot]);
        return score;
      }
      best = Math.max(best, score);
    }
    return best;
  }

  /** Tests whether an unfinished board, whose mover cannot win at once, scores at least `goal`. */
  function prove(
    { lo, hi, allLo, allHi, stones }: Board,
    [dangerLo, dangerHi]: [number, number],
    goal: number,
    payer: Budget,
    known: Library,
  ): ColumnProof {
    budget = payer;
    library = known;
    registers[NODES] = 1;
    registers[PROOF] = -1;
    registers[LIBRARY_CELLS] = CELLS - known.stones;
    // A position's own slot holds no move, so one stands in for the move before the root.
    threatsLo[OWN_SLOT] = dangerLo;
    threatsHi[OWN_SLOT] = dangerHi;
    const score = search(lo, hi, allLo, allHi, OWN_SLOT, CELLS - stones, goal | 0);
    return { score, column: score >= goal ? registers[PROOF] : -1 };
  }

  return { prove };
}
