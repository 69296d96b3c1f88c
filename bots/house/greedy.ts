import type { BotFunction } from "../create-bot.js";
import { Board } from "./board.js";
import { type RandomSource, randomOfRequest } from "./randomness.js";
import { sensibleCells } from "./tactics.js";

/** Wins if it can, blocks if it must, opens no win for the opponent, and otherwise builds its own lines. */
export const greedyBot =
  (randomOf: RandomSource = randomOfRequest): BotFunction =>
  (request) => {
    const board = new Board(request);
    const [cell] = sensibleCells(board, randomOf(request), 1);
    return board.position.shape.cellAt(cell);
  };
