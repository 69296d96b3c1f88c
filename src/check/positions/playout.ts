import type { Position } from "../../game/position.js";
import { pick, type Random } from "../../game/random.js";
import { opponentOf } from "../../game/types.js";
import { startingPosition } from "../../referee/game.js";

/** Ranks the cells that a playout may choose from. It picks at random among the highest. */
export type Taste = (cell: number, position: Position) => number;

/** The lines that a stone on `cell` would complete for the mover, and for the opponent. */
export const ownLines: Taste = (cell, { shape, cells, player }) => shape.linesThrough(cells, cell, player);
export const theirLines: Taste = (cell, { shape, cells, player }) =>
  shape.linesThrough(cells, cell, opponentOf(player));

/** The tastiest cell that does not end the game, if there is one. */
export function quietCell(position: Position, random: Random, taste: Taste): number | undefined {
  const { goal, maxStones } = position.variant;
  if (position.stones + 1 >= maxStones) return undefined;
  let best: number[] = [];
  let bestRank = -Infinity;
  for (const cell of position.legalCells()) {
    if (goal.lineEnds && ownLines(cell, position) > 0) continue;
    const rank = taste(cell, position);
    if (rank > bestRank) [best, bestRank] = [[cell], rank];
    else if (rank === bestRank) best.push(cell);
  }
  return best.length > 0 ? pick(best, random) : undefined;
}

/** The positions of a game in which nobody ends it, for as long as that lasts. They are one object, which changes. */
export function* playout(rules: string, random: Random, taste: Taste): Generator<Position> {
  const position = startingPosition(rules);
  while (!position.outcome) {
    yield position;
    const cell = quietCell(position, random, taste);
    if (cell === undefined) return;
    position.play(cell);
  }
}

/** Stones that `reach` may place, divided by the board's width since that is what each costs. */
const REACH_WORK = 60_000;

/** A position that meets `goal`; or, if some playouts do not find one, the fullest that they came to. */
export function reach(rules: string, random: Random, taste: Taste, goal: (position: Position) => boolean): Position {
  let fullest: Position | undefined;
  for (let work = 0; !fullest || work < REACH_WORK; ) {
    let last: Position | undefined;
    for (last of playout(rules, random, taste)) {
      if (goal(last)) return last;
      work += last.variant.entry.lanes.length;
    }
    if (!last) throw new Error(`The rules ${rules} leave no move to ask for.`);
    if (!fullest || last.stones > fullest.stones) fullest = last;
  }
  return fullest;
}
