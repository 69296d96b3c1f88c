import * as budgets from "../budget.js";
import * as bits from "./bitboard.js";
import { type Board, threatsOf, winningColumns } from "./board.js";
import * as opening from "./book.js";
import * as followUp from "./follow-up.js";
import * as lines from "./lines.js";
import * as memory from "./memory.js";
import * as ordering from "./ordering.js";
import * as table from "./table.js";
import * as fitted from "./weights.js";

// V8 folds a module's own constants into its code, but loads imported ones on every use.
const {
  BOARD_LO,
  BOARD_HI,
  BOTTOM_LO,
  BOTTOM_HI,
  ODD_LO,
  cellLo,
  cellHi,
  columnOfCell,
  findThreats,
  hasSeveral,
  threatHalves,
} = bits;
const { evenRowsScore, oddThreatScore } = followUp;
const { holdsLine } = lines;
const { locate, recall, remember } = memory;
const { rateLines, rateThreats, situationOf, surveyLines } = ordering;
const { lowerOf, upperOf, columnOf, entryOf, workOf, NO_BOUND } = table;
const { NODES_PER_CHARGE } = budgets;
const { BOOK_STONES } = opening;
const { LATE_STONES } = fitted;

/** From here on, searching a move costs less than looking them all up first. */
const RECALL_STONES = 30;
/** Before this, a side nearly always has room for a line. */
const CROWDED_STONES = 26;
/** Following up wins only when the board is nearly full, so it is not tried for higher goals. */
const BEST_FOLLOW_UP = 3;
/** Puts the move that proved an earlier bound before all others. */
const HINT_BONUS = 5000;

/** Each depth has eight slots: one for each move, and the last for the position itself. */
const SLOTS = 43 * 8;
const cells = new Int32Array(SLOTS);
const threatsLo = new Int32Array(SLOTS);
const threatsHi = new Int32Array(SLOTS);
/** Ratings, best first, each with its move's slot in the lowest three bits. */
const ranking = new Int32Array(SLOTS);

const registers = bits.scratchWords(2);
const NODES = 0;
/** The column of the latest cut-off, which is the root's once the search is over. */
const PROOF = 1;
let budget = new budgets.Budget();

/** Lists the moves and the threats after each. Returns the next free slot, or ~score if one is proven to reach `goal`. */
function listMoves(
  lo: number,
  hi: number,
  allLo: number,
  allHi: number,
  movesLo: number,
  movesHi: number,
  stones: number,
  goal: number,
): number {
  const tryEven = (stones & 1) === 1 && goal <= BEST_FOLLOW_UP;
  const oddRows = (stones & 1) === 0 && goal <= BEST_FOLLOW_UP ? ODD_LO : 0;
  let slot = stones << 3;
  for (let restLo = movesLo, restHi = movesHi; (restLo | restHi) !== 0; slot++) {
    const moveLo = restLo & (0 - restLo);
    const moveHi = restHi & (0 - restHi) & ((moveLo - 1) >> 31);
    restLo ^= moveLo;
    restHi ^= moveHi;
    const cell = 31 - Math.clz32(moveLo | moveHi) + (((0 - moveHi) >> 31) & 28);
    const nextLo = allLo | moveLo;
    const nextHi = allHi | moveHi;
    findThreats(lo | moveLo, hi | moveHi);
    const madeLo = threatHalves[0] & (BOARD_LO ^ nextLo);
    const madeHi = threatHalves[1] & (BOARD_HI ^ nextHi);
    const openLo = madeLo & (nextLo + BOTTOM_LO);
    const openHi = madeHi & (nextHi + BOTTOM_HI);
    const forced = (0 - (openLo | openHi)) >> 31;
    const repliesLo = (nextLo + BOTTOM_LO) & BOARD_LO & (openLo | ~forced) & ~(madeLo >> 1);
    const repliesHi = (nextHi + BOTTOM_HI) & BOARD_HI & (openHi | ~forced) & ~(madeHi >> 1);
    // A win with the stone after next, or else whatever following up proves. Either holds without a search.
    let score = -1;
    if ((repliesLo | repliesHi) === 0 || hasSeveral(openLo, openHi)) score = (41 - stones) >> 1;
    else if (tryEven) score = evenRowsScore(lo | moveLo, hi | moveHi, nextLo, nextHi, madeLo, madeHi, goal);
    else if (((madeLo | madeHi) & oddRows) !== 0)
      score = oddThreatScore(lo | moveLo, hi | moveHi, nextLo, nextHi, madeLo, madeHi, goal);
    if (score >= 0) {
      registers[PROOF] = columnOfCell(cell);
      return ~score;
    }
    cells[slot] = cell;
    threatsLo[slot] = madeLo;
    threatsHi[slot] = madeHi;
  }
  return slot;
}

/** Strikes out the moves known to miss `goal`. Returns the best bound that was known of any. */
function recallMoves(keyLo: number, keyHi: number, stones: number, end: number, goal: number): number {
  const first = stones << 3;
  for (let slot = first; slot < end; slot++)
    locate(slot, keyLo + cellLo(cells[slot]), keyHi + cellHi(cells[slot]), stones + 1);
  let best = -NO_BOUND;
  for (let slot = first; slot < end; slot++) {
    const reply = recall(slot, stones + 1);
    if (0 - upperOf(reply) >= goal) {
      registers[PROOF] = columnOfCell(cells[slot]);
      return 0 - upperOf(reply);
    }
    if (0 - lowerOf(reply) < goal) {
      best = Math.max(best, 0 - lowerOf(reply));
      cells[slot] = -1;
    }
  }
  return best;
}

/** Sorts the moves that are left into `ranking`, and returns where they end. */
function rankMoves(
  lo: number,
  hi: number,
  allLo: number,
  allHi: number,
  dangerLo: number,
  dangerHi: number,
  stones: number,
  end: number,
  hint: number,
  goal: number,
): number {
  const first = stones << 3;
  const situation = situationOf(stones, goal);
  const early = stones < LATE_STONES;
  if (early) surveyLines(lo, hi, allLo, allHi, stones);
  let last = first;
  for (let slot = first; slot < end; slot++) {
    const cell = cells[slot];
    if (cell < 0) continue;
    let score = rateThreats(
      situation,
      cell,
      lo,
      hi,
      allLo,
      allHi,
      threatsLo[slot],
      threatsHi[slot],
      dangerLo,
      dangerHi,
    );
    if (early) score += rateLines(situation, cell);
    if (columnOfCell(cell) === hint) score += HINT_BONUS;
    const rank = (score << 3) | (slot & 7);
    let at = last++;
    for (; at > first && ranking[at - 1] < rank; at--) ranking[at] = ranking[at - 1];
    ranking[at] = rank;
  }
  return last;
}

/**
 * A null-window search of a position whose mover cannot win at once, and whose opponent threatens the
 * `danger` cells. A result of at least `goal` is a lower bound on the score, and any other an upper bound.
 */
function search(
  lo: number,
  hi: number,
  allLo: number,
  allHi: number,
  dangerLo: number,
  dangerHi: number,
  stones: number,
  goal: number,
): number {
  const nodesBefore = registers[NODES];
  registers[NODES] = nodesBefore + 1;
  if ((nodesBefore & (NODES_PER_CHARGE - 1)) === 0) budget.charge(NODES_PER_CHARGE);

  let movesLo = (allLo + BOTTOM_LO) & BOARD_LO;
  let movesHi = (allHi + BOTTOM_HI) & BOARD_HI;
  if (((movesLo & dangerLo) | (movesHi & dangerHi)) !== 0) {
    movesLo &= dangerLo;
    movesHi &= dangerHi;
    if (hasSeveral(movesLo, movesHi)) return (stones - 41) >> 1;
  }
  movesLo &= ~(dangerLo >> 1);
  movesHi &= ~(dangerHi >> 1);
  if ((movesLo | movesHi) === 0) return (stones - 41) >> 1;
  if (stones >= 40) return 0;
  // Neither side can win with its next stone, which bounds the score from both ends.
  if ((stones - 39) >> 1 >= goal) return (stones - 39) >> 1;
  if ((41 - stones) >> 1 < goal) return (41 - stones) >> 1;
  const otherLo = lo ^ allLo;
  const otherHi = hi ^ allHi;
  if (stones >= CROWDED_STONES && goal > 0 && !holdsLine(BOARD_LO ^ otherLo, BOARD_HI ^ otherHi)) return 0;

  const first = stones << 3;
  if (!hasSeveral(movesLo, movesHi) && stones > BOOK_STONES) {
    // A forced move is cheaper to follow than to look up, except where the book has the answer.
    const end = listMoves(lo, hi, allLo, allHi, movesLo, movesHi, stones, goal);
    if (end < 0) return ~end;
    if ((39 - stones) >> 1 < goal) return (39 - stones) >> 1;
    const score =
      0 -
      search(
        otherLo,
        otherHi,
        allLo | movesLo,
        allHi | movesHi,
        threatsLo[first],
        threatsHi[first],
        stones + 1,
        1 - goal,
      );
    registers[PROOF] = columnOfCell(cells[first]);
    return score;
  }

  const mirrored = locate(first + 7, lo + allLo + BOTTOM_LO, hi + allHi + BOTTOM_HI, stones);
  const entry = recall(first + 7, stones);
  const hint = mirrored && columnOf(entry) >= 0 ? 6 - columnOf(entry) : columnOf(entry);
  registers[PROOF] = hint;
  if (lowerOf(entry) >= goal) return lowerOf(entry);
  if (upperOf(entry) < goal) return upperOf(entry);

  const end = listMoves(lo, hi, allLo, allHi, movesLo, movesHi, stones, goal);
  if (end < 0) return ~end;
  if ((39 - stones) >> 1 < goal) return (39 - stones) >> 1;
  let best = -NO_BOUND;
  if (stones < RECALL_STONES) {
    best = recallMoves(otherLo + allLo + BOTTOM_LO, otherHi + allHi + BOTTOM_HI, stones, end, goal);
    if (best >= goal) return best;
  }
  const last = rankMoves(lo, hi, allLo, allHi, dangerLo, dangerHi, stones, end, hint, goal);
  let cell = 0;
  for (let at = first; at < last && best < goal; at++) {
    const slot = first | (ranking[at] & 7);
    cell = cells[slot];
    const reply = search(
      otherLo,
      otherHi,
      allLo | cellLo(cell),
      allHi | cellHi(cell),
      threatsLo[slot],
      threatsHi[slot],
      stones + 1,
      1 - goal,
    );
    best = Math.max(best, 0 - reply);
  }

  const column = columnOfCell(cell);
  const work = Math.min(31, Math.max(workOf(entry), 32 - Math.clz32(registers[NODES] - nodesBefore)));
  const proven =
    best >= goal
      ? entryOf(best, upperOf(entry), mirrored ? 6 - column : column, work)
      : entryOf(lowerOf(entry), best, columnOf(entry), work);
  remember(first + 7, stones, proven);
  registers[PROOF] = column;
  return best;
}

/** A bound on a score. If it is a lower one, `column` achieves it; -1 means any move that does not lose at once. */
export interface ColumnProof {
  score: number;
  column: number;
}

/** Tests whether an unfinished board scores at least `goal`. */
export function prove(board: Board, goal: number, payer: budgets.Budget): ColumnProof {
  const [win] = winningColumns(board);
  if (win !== undefined) return { score: (43 - board.stones) >> 1, column: win };
  const { lo, hi, allLo, allHi, stones } = board;
  const [dangerLo, dangerHi] = threatsOf(board, lo ^ allLo, hi ^ allHi);
  budget = payer;
  registers[NODES] = 1;
  registers[PROOF] = -1;
  const score = search(lo, hi, allLo, allHi, dangerLo, dangerHi, stones, goal | 0);
  return { score, column: score >= goal ? registers[PROOF] : -1 };
}
