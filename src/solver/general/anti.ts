import { stonesIn } from "./board.js";
import { Tactics, UNDECIDED } from "./tactics.js";

/** A follower with more lines than this in its cells is seldom safe. */
const MAX_LINES = 4;

/** Where the first line loses: a side with no live line is safe, and so is a follower whose cells hold none. */
export class AntiTactics extends Tactics {
  private readonly tops = new Int32Array(this.board.heads.length);
  /** For each line, how many of its free cells a side gets. */
  private readonly claimed = new Float64Array(this.board.states.length);
  private calls = 0;
  /** The lines that following up would give the follower, and the mover. */
  private readonly risks = new Int32Array(MAX_LINES);
  private readonly traps = new Int32Array(MAX_LINES);

  examine(list: Int32Array, from: number, end: number, goal: number): number {
    const { stones, threats, sideAt } = this.board;
    const side = sideAt[stones];
    const loss = 0 - this.scoring.winWith(side ^ 1, stones + 1, 0);
    let kept = from;
    this.proof = list[from];
    for (let at = from; at < end; at++) if (threats[2 * list[at] + side] === 0) list[kept++] = list[at];
    if (kept === from) return loss;
    const ceiling = this.winFrom(side, stones + 2);
    if (ceiling < goal) return ceiling;
    this.proof = list[from];
    const floor = 0 - this.winFrom(side ^ 1, stones + 2);
    if (floor >= goal) return floor;
    this.skipped = kept < end ? loss : -UNDECIDED;
    this.end = kept;
    return UNDECIDED;
  }

  /**
   * The mover cannot play on its own threat, so the follower may take any such cell for its column's top. It gets
   * the cell right below each top and every second one from there, and is safe if those give it no line.
   */
  followUp(goal: number): number {
    if (goal < 0 || !this.canFollow) return UNDECIDED;
    const { board, tops } = this;
    const { heads, threats } = board;
    const { laneEnd, laneStep, isEven } = board.geometry;
    const side = board.sideAt[board.stones];
    // The cells below the tops must be even in number. A top in an even row changes that, so one may have to go.
    let odd = (board.cells.length - board.stones) & 1;
    let lastEven = -1;
    let blocked = 0;
    for (let lane = 0; lane < heads.length; lane++) {
      let top = heads[lane];
      while (top !== laneEnd[lane] && threats[2 * top + side] === 0) top += laneStep[lane];
      tops[lane] = top;
      if (top === laneEnd[lane]) continue;
      blocked++;
      if (!isEven[top]) continue;
      odd ^= 1;
      lastEven = lane;
    }
    if (odd) {
      if (lastEven < 0) return UNDECIDED;
      tops[lastEven] = laneEnd[lastEven];
      blocked--;
    }
    const risks = this.listLines(side ^ 1, 1, this.risks);
    if (risks > MAX_LINES || (risks === 0 && blocked > 0)) return risks === 0 ? -1 : UNDECIDED;
    // The mover must leave some cell of each such line of its own free, and all that lies above it.
    const traps = Math.min(MAX_LINES, this.listLines(side, 2, this.traps));
    for (let risk = 0; risk < risks; risk++) {
      let trap = 0;
      while (trap < traps && !this.liesAbove(this.risks[risk], this.traps[trap])) trap++;
      if (trap === traps) return UNDECIDED;
    }
    if (traps > 0) return -1;
    return goal > 0 ? 0 : UNDECIDED;
  }

  /**
   * Lists the lines that a side would complete with the cell so far below each of `tops`, and every second one from
   * there. Returns their number, or more than `MAX_LINES` if it stopped there.
   */
  private listLines(side: number, below: number, list: Int32Array): number {
    const { board, tops, claimed } = this;
    const { heads, states, connect } = board;
    const { linesAt, laneStep } = board.geometry;
    // Counts from earlier calls lie below `zero`, which saves clearing them.
    const zero = ++this.calls * connect;
    let count = 0;
    for (let lane = 0; lane < heads.length; lane++) {
      for (let cell = tops[lane] - below * laneStep[lane]; cell >= heads[lane]; cell -= 2 * laneStep[lane]) {
        for (let at = linesAt.starts[cell]; at < linesAt.starts[cell + 1]; at++) {
          const line = linesAt.items[at];
          claimed[line] = Math.max(claimed[line], zero) + 1;
          if (claimed[line] - zero + stonesIn(states[line], side) < connect) continue;
          if (count === MAX_LINES) return count + 1;
          list[count++] = line;
        }
      }
    }
    return count;
  }

  /** Whether one line has a cell somewhere above each free cell of another. */
  private liesAbove(upper: number, lower: number): boolean {
    const { cells, variant, geometry } = this.board;
    // With entry from the top, each cell is in one lane.
    const laneOf = geometry.lanesAt.items;
    const { lines } = variant.shape;
    return lines[lower].every(
      (cell) => cells[cell] !== 0 || lines[upper].some((other) => other > cell && laneOf[other] === laneOf[cell]),
    );
  }

  /** The most that a side scores if the game lasts at least so many stones. */
  private winFrom(side: number, stones: number): number {
    const { live, moves } = this.board;
    return live[side ^ 1] === 0 || stones > moves.length ? 0 : this.scoring.winWith(side, stones, 0);
  }
}
