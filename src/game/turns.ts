import type { Rules } from "./rules.js";
import type { Colour } from "./types.js";

/** Who places each stone. Red's first turn is always one stone; every later turn has `stonesPerTurn`. */
export class Turns {
  private readonly stonesPerTurn: 1 | 2;

  constructor(rules: Rules) {
    this.stonesPerTurn = rules.stonesPerTurn;
  }

  /** The 0-based turn to which the next stone belongs, when `stones` have been placed. */
  turnAt(stones: number): number {
    return this.stonesPerTurn === 1 ? stones : (stones + 1) >> 1;
  }

  playerAt(stones: number): Colour {
    return ((this.turnAt(stones) & 1) + 1) as Colour;
  }

  /** The stones left in that turn, the next one included. */
  stonesLeftAt(stones: number): number {
    return this.turnAt(stones) * this.stonesPerTurn + 1 - stones;
  }

  startsTurnAt(stones: number): boolean {
    return stones === 0 || this.stonesLeftAt(stones) === this.stonesPerTurn;
  }
}
