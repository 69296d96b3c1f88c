import { InputError } from "../game/errors.js";
import { Position } from "../game/position.js";
import type { Rules } from "../game/rules.js";
import { quoted } from "../notation/escape.js";
import { findStone } from "../notation/stones.js";

/**
 * The position after moves in simple notation: joined by commas (`4,10`, `3:2,1:1`, `7f,1a`) or, on boards of
 * up to nine columns, as bare digits. Throws an `InputError` that names a bad move.
 *
 * @example positionAfter("4453").stones // 4
 */
export function positionAfter(moves: string, rules?: Rules | string): Position {
  const position = new Position(rules);
  const bareDigits = /^\d*$/.test(moves) && position.rules.width <= 9;
  for (const word of bareDigits || moves === "" ? moves : moves.split(",")) {
    const found = findStone(word.trim(), position, "simple");
    if (typeof found === "string") throw new InputError(`Stone ${position.stones + 1}, ${quoted(word)}, ${found}.`);
    position.play(found);
  }
  return position;
}
