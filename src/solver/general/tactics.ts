import { type Scoring, scoringOf } from "../scoring.js";
import { type Board, EVEN_CELL, ODD_CELL } from "./board.js";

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

  constructor(protected readonly board: Board) {
    const { rules, maxStones } = board.variant;
    this.scoring = scoringOf(board.variant);
    this.canFollow = rules.entry === "top" && rules.stonesPerTurn === 1 && maxStones === board.cells.length;
  }

  /**
   * Given the open cells in `list` from `from` up to `end`, returns a bound that settles whether the mover
   * reaches `goal`. Or else it keeps there the moves that can matter, and returns `UNDECIDED`.
   */
  abstract examine(list: Int32Array, from: number, end: number, goal: number): number;

  /** An upper bound below `goal` that the opponent gets by following up, or `UNDECIDED`. */
  abstract followUp(goal: number): number;

  /** Whether the mover's opponent can follow up to the end, and so get the even cells but for some spare ones. */
  protected get isFollowed(): boolean {
    return this.canFollow && ((this.board.cells.length - this.board.stones) & 1) === 0;
  }

  /**
   * Counts the spare cells as odd (1), or as even again (-1). They are the even cells that can be played at once.
   * When the mover takes one, the follower takes another.
   */
  protected moveSpares(direction: 1 | -1): void {
    const { heads, states, geometry } = this.board;
    const { linesAt, laneEnd, isEven } = geometry;
    const change = direction * (ODD_CELL - EVEN_CELL);
    for (let lane = 0; lane < heads.length; lane++) {
      const cell = heads[lane];
      if (cell === laneEnd[lane] || !isEven[cell]) continue;
      for (let at = linesAt.starts[cell]; at < linesAt.starts[cell + 1]; at++) states[linesAt.items[at]] += change;
    }
  }

  /** Whether a side ends up with a line if it gets all free cells of one kind: `EVEN_CELL` or `ODD_CELL`. */
  protected getsLine(side: number, kind: number): boolean {
    const { states } = this.board;
    const obstacles = obstaclesOf(side, kind);
    for (let line = 0; line < states.length; line++) if ((states[line] & obstacles) === 0) return true;
    return false;
  }
}

/** The bits of a line's state that keep it from a side which gets all free cells of one kind. */
export const obstaclesOf = (side: number, kind: number): number =>
  (255 << ((side ^ 1) << 3)) | (127 * (EVEN_CELL + ODD_CELL - kind));
