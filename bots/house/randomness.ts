import type { MoveRequest } from "../../protocol/bot.js";
import { type Random, seededRandom } from "../../src/game/random.js";

/** Gives a bot the random numbers for one request. `() => Math.random` makes it unrepeatable. */
export type RandomSource = (request: MoveRequest) => Random;

/** Seeded by the game and its stones: a repeated request gets the same answer, and different games differ. */
export const randomOfRequest: RandomSource = ({ gameId, moves }) => {
  let stones = moves.length;
  for (const { column, row, slice = 0 } of moves)
    stones = Math.imul(stones, 65_599) ^ (column + 64 * row + 2048 * slice);
  return seededRandom(`${gameId}/${stones}`);
};
