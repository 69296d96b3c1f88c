import type { Position } from "../../game/position.js";
import { pick, type Random } from "../../game/random.js";
import { opponentOf } from "../../game/types.js";
import { startingPosition } from "../../referee/game.js";

/** Ranks the cells that a playout may choose from. It picks at random among the highest. */
export type Preference = (cell: number, position: Position) => number;

/** The lines that a stone on `cell` would complete for the mover, and for the opponent. */
export const ownLines: Preference = (cell, { shape, cells, player }) => shape.linesThrough(cells, cell, player);
export const theirLines: Preference = (cell, { shape, cells, player }) =>
  shape.linesThrough(cells, cell, opponentOf(player));

/** The highest-ranked cell that does not end the game, if there is one. */
export function quietCell(position: Position, random: Random, preference: Preference): number | undefined {
  const { goal, maxStones } = position.variant;
  if (position.stones + 1 >= maxStones) return undefined;
  let best: number[] = [];
  let bestRank = -Infinity;
  for (const cell of position.legalCells()) {
    if (goal.lineEnds && ownLines(cell, position) > 0) continue;
    const rank = preference(cell, position);
    if (rank > bestRank) [best, bestRank] = [[cell], rank];
    else if (rank === bestRank) best.push(cell);
  }
  return best.length > 0 ? pick(best, random) : undefined;
}

/** Plays moves that do not end the game, for as long as there are any. It yields one object, changed in place. */
export function* playout(rules: string, random: Random, preference: Preference): Generator<Position> {
  const position = startingPosition(rules);
  while (!position.outcome) {
    yield position;
    const cell = quietCell(position, random, preference);
    if (cell === undefined) return;
    position.play(cell);
  }
}

/** Limits the work of `reach`. Each stone that it places costs one unit for each lane of the board. */
const REACH_WORK = 60_000;

/** Finds a position that meets `goal`. If the work runs out first, returns the fullest position that it saw. */
export function reach(
  rules: string,
  random: Random,
  preference: Preference,
  goal: (position: Position) => boolean,
): Position {
  let fullest: Position | undefined;
  for (let work = 0; !fullest || work < REACH_WORK; ) {
    let last: Position | undefined;
    for (last of playout(rules, random, preference)) {
      if (goal(last)) return last;
      work += last.variant.entry.lanes.length;
    }
    if (!last) throw new Error(`The rules ${rules} leave no move to ask for.`);
    if (!fullest || last.stones > fullest.stones) fullest = last;
  }
  return fullest;
}
