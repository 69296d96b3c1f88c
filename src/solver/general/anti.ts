import { ODD_CELL, stonesIn } from "./board.js";
import { Tactics, UNDECIDED } from "./tactics.js";

/** Where the first line loses: a side with no live line is safe, and so is a follower whose cells hold none. */
export class AntiTactics extends Tactics {
  private readonly tops = new Int32Array(this.board.heads.length);
  /** For each line, how many of its free cells the follower gets. */
  private readonly claimed = new Float64Array(this.board.states.length);
  private calls = 0;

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
    if (this.claimsLine(side ^ 1)) return UNDECIDED;
    if (blocked > 0 || this.getsLine(side, ODD_CELL)) return -1;
    return goal > 0 ? 0 : UNDECIDED;
  }

  /** Whether the cells that the follower gets below `tops` would complete a line of its own. */
  private claimsLine(follower: number): boolean {
    const { board, tops, claimed } = this;
    const { heads, states, connect } = board;
    const { linesAt, laneStep } = board.geometry;
    // Counts from earlier calls lie below `zero`, which saves clearing them.
    const zero = ++this.calls * connect;
    for (let lane = 0; lane < heads.length; lane++) {
      for (let cell = tops[lane] - laneStep[lane]; cell >= heads[lane]; cell -= 2 * laneStep[lane]) {
        for (let at = linesAt.starts[cell]; at < linesAt.starts[cell + 1]; at++) {
          const line = linesAt.items[at];
          claimed[line] = Math.max(claimed[line], zero) + 1;
          if (claimed[line] - zero + stonesIn(states[line], follower) === connect) return true;
        }
      }
    }
    return false;
  }

  /** The most that a side scores if the game lasts at least so many stones. */
  private winFrom(side: number, stones: number): number {
    const { live, moves } = this.board;
    return live[side ^ 1] === 0 || stones > moves.length ? 0 : this.scoring.winWith(side, stones, 0);
  }
}
