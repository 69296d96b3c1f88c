import { Tactics, UNDECIDED } from "./tactics.js";

/** Where the first line loses: a side with no live line is safe, and a move on one's own threat is the last resort. */
export class AntiTactics extends Tactics {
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

  /** The most that a side scores if the game lasts at least so many stones. */
  private winFrom(side: number, stones: number): number {
    const { live, moves } = this.board;
    return live[side ^ 1] === 0 || stones > moves.length ? 0 : this.scoring.winWith(side, stones, 0);
  }
}
