import type { Position } from "../game/position.js";
import { type Colour, opponentOf } from "../game/types.js";
import type { Variant } from "../game/variant.js";
import { memoize } from "../support/memoize.js";

/** The scores of a variant: 0 for a draw, else ±(1 + the stones that the winner has left of a full board's). */
export class Scoring {
  /** For each colour, what its win is worth if it has not yet placed more than it has after so many stones. */
  private readonly worth: Record<Colour, Int16Array>;

  constructor(private readonly variant: Variant) {
    const { shape, turns, maxStones } = variant;
    const worthOf = (colour: Colour): Int16Array => {
      const onFullBoard = shape.allCells.filter((_, stones) => turns.playerAt(stones) === colour).length;
      const worth = new Int16Array(maxStones + 1).fill(onFullBoard + 1);
      for (let stones = 0; stones < maxStones; stones++) {
        worth[stones + 1] = worth[stones] - (turns.playerAt(stones) === colour ? 1 : 0);
      }
      return worth;
    };
    this.worth = { 1: worthOf(1), 2: worthOf(2) };
  }

  /** The score of a win by Red (side 0) or Yellow (1) with `more` of its stones after so many, or 0 if it has fewer. */
  winWith(side: number, stones: number, more: number): number {
    const worth = side === 0 ? this.worth[1] : this.worth[2];
    const score = worth[stones] - more;
    return score >= worth[worth.length - 1] ? score : 0;
  }

  /** The most that `colour` can still score, which is its score if the game is over. */
  ceiling({ outcome, stones }: Position, colour: Colour): number {
    if (outcome) {
      if (outcome.winner === 0) return 0;
      return (outcome.winner === colour ? 1 : -1) * this.worth[outcome.winner][stones];
    }
    const { goal, maxStones } = this.variant;
    if (!goal.lineEnds) return this.worth[colour][maxStones];
    // Where a line wins, the winner needs another stone. Where it loses, the very next stone may end the game.
    return goal.lineValue > 0 ? this.worth[colour][stones] - 1 : this.worth[colour][stones + 1];
  }

  /** The least that `colour` can still score. */
  floor(position: Position, colour: Colour): number {
    return 0 - this.ceiling(position, opponentOf(colour));
  }
}

export const scoringOf: (variant: Variant) => Scoring = memoize(
  (variant: Variant) => new Scoring(variant),
  (variant) => variant.rules.name,
);
