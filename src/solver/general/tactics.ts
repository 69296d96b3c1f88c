import { type Scoring, scoringOf } from "../scoring.js";
import type { Board } from "./board.js";
import { FollowUp } from "./follow-up.js";

/** What `examine` returns when only a search can tell. It is beyond every score. */
export const UNDECIDED = 1 << 20;

/** What a goal of the game lets a search know without searching. */
export abstract class Tactics {
  /** With a lower bound from `examine`, a move that achieves it. */
  proof = -1;
  /** With `UNDECIDED`: where the moves that can matter end, and the most that any other scores. */
  end = 0;
  skipped = -UNDECIDED;
  protected readonly scoring: Scoring;
  /** Whether a player can answer each stone with one on top of it, until the board is full. */
  protected readonly canFollow: boolean;
  private readonly follower: FollowUp;

  constructor(protected readonly board: Board) {
    const { rules, maxStones } = board.variant;
    this.scoring = scoringOf(board.variant);
    this.canFollow = rules.entry === "top" && rules.stonesPerTurn === 1 && maxStones === board.cells.length;
    this.follower = new FollowUp(board);
  }

  /**
   * Given the open cells in `list` from `from` up to `end`, returns a bound that settles whether the mover
   * reaches `goal`. Or else it keeps there the moves that can matter, and returns `UNDECIDED`.
   */
  abstract examine(list: Int32Array, from: number, end: number, goal: number): number;

  /** Whether following up settles so many moves that it pays to try it on all. A search for a quick end is too short. */
  favoursGlance(goal: number): boolean {
    return this.canFollow && (goal === 0 || goal === 1);
  }

  /** An upper bound below `goal` that the opponent gets by following up, or `UNDECIDED`. */
  followUp(goal: number): number {
    if (goal < 0 || !this.canFollow) return UNDECIDED;
    const bound = this.follower.bound();
    return bound < goal ? bound : UNDECIDED;
  }
}
