import { createInterface } from "node:readline";
import type { BotFunction } from "../../bots/create-bot.js";
import { Position } from "../game/position.js";
import { readStone, stoneText } from "../notation/stones.js";
import { InputError } from "../support/errors.js";
import { printable, tell } from "./terminal.js";

const OFFER = /\s*(\(=\)|draw)$/;

/** Reads moves from stdin, for one side or both. The end of the input resigns. */
export function openHuman(): { play: BotFunction; close(): void } {
  const input = createInterface({ input: process.stdin, terminal: false });
  const lines = input[Symbol.asyncIterator]();

  const play: BotFunction = async ({ rules, moves, legalMoves, you, drawOffered }) => {
    const position = Position.after(rules, moves);
    const example = stoneText(rules, legalMoves[legalMoves.length >> 1]);
    const draw = drawOffered ? '"draw" accepts the draw on offer' : `"${example} draw" offers a draw`;
    for (;;) {
      process.stderr.write(`${you === 1 ? "Red" : "Yellow"} to move, such as ${example} (or "resign"; ${draw}): `);
      const { value, done } = await lines.next();
      if (!process.stdin.isTTY || done) tell(printable(value ?? ""));
      const text: string = done ? "resign" : value.trim().toLowerCase();
      if (text === "resign" || text === "**") return { resign: true };
      if (drawOffered && (text === "draw" || text === "=")) return { acceptDraw: true };
      try {
        return {
          ...position.shape.cellAt(readStone(text.replace(OFFER, "") || text, position)),
          offerDraw: OFFER.test(text),
        };
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        tell(printable(error.message));
      }
    }
  };
  return { play, close: () => input.close() };
}
