import type { Position } from "../game/position.js";
import { faultAt, nextTurn } from "./fault.js";

/** Checks a game's move numbers. They count pairs of turns, or single turns if 2 comes before Yellow's first turn. */
export class Numbering {
  private turnsPerNumber = 2;
  /** The 0-based turn that the last number stood before. */
  private numberedTurn = -1;
  /** The last number, if it had no dot and nothing has been played since. */
  private bare: number | undefined;

  /** In a table, each row is always a pair of turns. */
  constructor(
    private readonly position: Position,
    private readonly isTable: boolean,
  ) {}

  /** `dots` is 3 in the form `3...`, which goes on with Yellow's turn, and 0 beside letter cells. */
  number(number: number, dots: number): void {
    const { position } = this;
    this.finish();
    const turn = nextTurn(position);
    if (number === 2 && turn === 1 && dots < 3 && !this.isTable) this.turnsPerNumber = 1;
    const expected = (number - 1) * this.turnsPerNumber + Number(dots === 3);
    if (turn !== expected || !(position.outcome || position.startsTurn)) {
      const cause = dots
        ? "a stone before it is missing or one too many"
        : "beside letter cells, a bare number is a move number";
      throw faultAt(position, `the number ${number} is out of step: ${cause}`);
    }
    this.numberedTurn = turn;
    this.bare = dots ? undefined : number;
  }

  /** Notes a stone, or a sign in its place, and returns whether a number should have come before it. */
  play(): boolean {
    this.bare = undefined;
    return this.numberedTurn >= 0 && nextTurn(this.position) - this.numberedTurn >= this.turnsPerNumber;
  }

  /** A bare number that nothing follows may have been meant as a stone. */
  finish(): void {
    if (this.bare === undefined) return;
    throw faultAt(this.position, `beside letter cells, ${this.bare} is a move number, but no stone follows it`);
  }
}
