import type { Position } from "../../game/position.js";
import { type Random, seededRandom } from "../../game/random.js";
import { Lookahead } from "./lookahead.js";
import { ownLines, type Preference, playout, theirLines } from "./playout.js";

export interface Puzzle {
  position: Position;
  /** The legal cells that solve it. At least one other does not. */
  right: number[];
}

/** Returns the cells that solve a position, or undefined if it is not a puzzle of this kind. */
export type Setter = (position: Position, lookahead: Lookahead) => number[] | undefined;

/** What the search for one kind of puzzle may cost, in cells looked at: about a tenth of a second. */
const WORK = 2_000_000;
/** Small boards have few positions, and would find the same ones over and over. */
const MAX_PLAYOUTS = 1500;
/** How often a threat is blocked. With no blocks there are too many wins on the board, and with all there are none. */
const CARE = 0.8;
/** Positions with a fitting move are passed over at this rate, so that not all puzzles come from early in a game. */
const PASS_OVER = 0.5;

/** Prefers moves in one part of a large board, so that lines can form. Where lines score, it keeps the score close. */
function lifelike(random: Random): Preference {
  const focus = random();
  let careful = { stones: -1, now: false };
  return (cell, position) => {
    const { shape, stones, player, variant } = position;
    if (!variant.goal.lineEnds) {
      const lead = (position.linesOf(1) - position.linesOf(2)) * (player === 1 ? 1 : -1);
      return -Math.abs(lead + ownLines(cell, position));
    }
    if (careful.stones !== stones) careful = { stones, now: random() < CARE };
    if (careful.now && theirLines(cell, position) > 0) return variant.goal.lineValue;
    const span = Math.min(shape.width, shape.connect + 4);
    const left =
      variant.forcedStart.length > 0 ? (shape.width - span) >> 1 : Math.floor(focus * (shape.width - span + 1));
    const column = cell % shape.width;
    return -Math.max(0, left - column, column - (left + span - 1));
  };
}

/** Distinct puzzles, the colours taking turns where they can, until the work allowed for them is spent. */
export function* puzzles(rules: string, seed: string, setter: Setter): Generator<Puzzle, undefined> {
  const random = seededRandom(seed);
  const lookahead = new Lookahead(WORK);
  const seen = new Set<string>();
  const found = [0, 0];
  for (let game = 0; game < MAX_PLAYOUTS && !lookahead.spent; game++) {
    const wanted = found[0] <= found[1] ? 1 : 2;
    // Some kinds exist for one colour only, so now and then either will do.
    const either = game % 8 === 7;
    for (const position of playout(rules, random, lifelike(random))) {
      lookahead.charge(4 * position.variant.entry.lanes.length);
      if ((position.player !== wanted && !either) || random() < PASS_OVER) continue;
      const right = setter(position, lookahead);
      if (lookahead.spent) return;
      if (!right?.length || right.length === position.legalCells().length) continue;
      const key = position.cells.join("");
      if (seen.has(key)) continue;
      seen.add(key);
      found[position.player - 1]++;
      yield { position, right };
      break;
    }
  }
}
