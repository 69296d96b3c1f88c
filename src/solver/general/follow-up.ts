import { NO_BOUND } from "../table.js";
import { type Board, stonesIn } from "./board.js";

/** A follower who has more lines than this to fear is seldom safe. */
const MAX_LINES = 24;

/**
 * Proofs without search, where the first line ends the game. The mover's opponent (the follower) answers every stone
 * with one on top of it. So it gets the cell right below each column's top, and every second one from there. If that
 * comes to a cell that can be played at once, the cell is spare: when the mover takes one, the follower takes another.
 *
 * A risk is a line that might come of this and would defeat the follower. A trap is a line that must come of it and
 * defeats the mover. The follower is safe if each risk would come too late, or needs two spares of which it gets one.
 */
export class FollowUp {
  /** For each column, the first cell that is never played. */
  private readonly tops: Int32Array;
  /** For each line, how many of its free cells a side gets. */
  private readonly claimed: Int32Array;
  private readonly risks = new Int32Array(MAX_LINES);
  private readonly traps = new Int32Array(MAX_LINES);
  /** For each column, 1 while its spare cell is free to be paired with another. */
  private readonly spares: Uint8Array;
  private readonly lineWins: boolean;

  constructor(private readonly board: Board) {
    this.tops = new Int32Array(board.heads.length);
    this.spares = new Uint8Array(board.heads.length);
    this.claimed = new Int32Array(board.states.length);
    this.lineWins = board.variant.goal.lineValue > 0;
  }

  /** The most that the mover scores, -1 or 0, or `NO_BOUND`. */
  bound(): number {
    const { board, lineWins } = this;
    const mover = board.sideAt[board.stones];
    const trapSide = lineWins ? mover ^ 1 : mover;
    const blocked = this.findTops(trapSide);
    if (blocked < 0) return NO_BOUND;
    const risks = this.listLines(trapSide ^ 1, lineWins ? 2 : 1, true, this.risks);
    if (risks > MAX_LINES) return NO_BOUND;
    if (risks === 0 && blocked > 0) return -1;
    const traps = Math.min(MAX_LINES, this.listLines(trapSide, lineWins ? 1 : 2, false, this.traps));
    for (let risk = 0; risk < risks; risk++) {
      let trap = 0;
      while (trap < traps && !this.liesAbove(this.risks[risk], this.traps[trap])) trap++;
      if (trap === traps && !this.pairSpares(this.risks[risk])) return NO_BOUND;
    }
    return traps + blocked > 0 ? -1 : 0;
  }

  /**
   * Ends each column at the first threat of `side` that defeats the mover: the follower's if a line wins, else its own.
   * Returns how many columns end so, or -1 if the cells below the tops cannot be made even in number.
   */
  private findTops(side: number): number {
    const { board, tops, lineWins } = this;
    const { heads, threats } = board;
    const { laneEnd, laneStep, isEven } = board.geometry;
    let odd = (board.cells.length - board.stones) & 1;
    let shifted = -1;
    let blocked = 0;
    for (let lane = 0; lane < heads.length; lane++) {
      const step = laneStep[lane];
      const end = laneEnd[lane];
      // A winning cell counts only if the mover cannot take it at once, and the follower's stone goes on it.
      let top = heads[lane];
      if (lineWins && top !== end) top += step;
      while (top !== end && threats[2 * top + side] === 0) top += step;
      tops[lane] = top;
      if (top === end) continue;
      if (lineWins) tops[lane] += step;
      blocked++;
      if ((isEven[top] === 1) === lineWins) continue;
      // An odd number of cells lies from this top up.
      odd ^= 1;
      shifted = lane;
    }
    if (odd === 0) return blocked;
    if (shifted < 0) return -1;
    tops[shifted] = laneEnd[shifted];
    return blocked - 1;
  }

  /**
   * Lists the lines that a side would complete with the cell so far below each top and every second one from there,
   * with all spare cells or none. Returns their number, or more than `MAX_LINES` if it stopped there.
   */
  private listLines(side: number, below: number, withSpares: boolean, list: Int32Array): number {
    const { board, tops, claimed, spares } = this;
    const { heads, states, connect } = board;
    const { linesAt, laneStep } = board.geometry;
    const { starts, items } = linesAt;
    claimed.fill(0);
    let count = 0;
    for (let lane = 0; lane < heads.length; lane++) {
      const step = laneStep[lane];
      const head = heads[lane];
      let spare = 0;
      for (let upper = tops[lane] - step; upper >= head; upper -= 2 * step) {
        if (upper === head) spare = 1;
        if (spare === 1 && !withSpares) break;
        const cell = spare === 1 || below === 1 ? upper : upper - step;
        for (let at = starts[cell], end = starts[cell + 1]; at < end; at++) {
          const line = items[at];
          if (++claimed[line] + stonesIn(states[line], side) < connect) continue;
          if (count === MAX_LINES) return count + 1;
          list[count++] = line;
        }
      }
      spares[lane] = spare;
    }
    return count;
  }

  /** Whether one line has a cell somewhere above each free cell of another. */
  private liesAbove(upper: number, lower: number): boolean {
    const { cells, connect, geometry } = this.board;
    const { lineCells } = geometry;
    // With entry from the top, each cell is in one lane.
    const laneOf = geometry.lanesAt.items;
    for (let low = lower * connect; low < (lower + 1) * connect; low++) {
      const cell = lineCells[low];
      let covered = cells[cell] !== 0;
      for (let high = upper * connect; high < (upper + 1) * connect && !covered; high++)
        covered = lineCells[high] > cell && laneOf[lineCells[high]] === laneOf[cell];
      if (!covered) return false;
    }
    return true;
  }

  /** Makes two spare cells of a line each other's answer, if it has two that are not yet paired. */
  private pairSpares(line: number): boolean {
    const { spares } = this;
    const { heads, connect, geometry } = this.board;
    let first = -1;
    for (let at = line * connect; at < (line + 1) * connect; at++) {
      const cell = geometry.lineCells[at];
      const lane = geometry.lanesAt.items[cell];
      if (spares[lane] === 0 || heads[lane] !== cell) continue;
      if (first >= 0) {
        spares[first] = spares[lane] = 0;
        return true;
      }
      first = lane;
    }
    return false;
  }
}
