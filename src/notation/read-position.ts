import { Position } from "../game/position.js";
import type { Rules } from "../game/rules.js";
import { InputError } from "../support/errors.js";
import type { ReadGame } from "./options.js";
import type { Counting } from "./stones.js";
import { type Found, TextReader } from "./text-reader.js";

/** Reads a text that must hold exactly one game. An error names the move, and also the line if it is not the first. */
export function onlyGame(found: Found[]): ReadGame {
  const games = found.map((item) => {
    if ("json" in item) throw new InputError("This is JSON, not moves. Read it with readGames.");
    if (!item.error) return item;
    const { line, move, reason } = item.error;
    throw line > 1 ? item.error : new InputError(`${move ? `${move}: ` : ""}${reason}.`);
  });
  if (games.length !== 1) throw new InputError(`Give the moves of one game, such as 4453; this has ${games.length}.`);
  return games[0];
}

/**
 * The position after moves in any notation, or the empty board for "". Throws an `InputError` that names a bad move.
 *
 * @example positionAfter("4453").stones // 4
 * @example positionAfter("[3, 3, 4, 2]", "7x6", "zero").stones // 4
 */
export function positionAfter(moves: string, rules?: Rules | string, from?: Counting): Position {
  if (moves.trim() === "") return new Position(rules);
  const reader = new TextReader({ rules: typeof rules === "object" ? rules.name : rules, from });
  const { game } = onlyGame([...reader.push(moves), ...reader.end()]);
  return Position.after(game.rules, game.moves);
}
