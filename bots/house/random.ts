import { pick } from "../../src/game/random.js";
import type { BotFunction } from "../create-bot.js";
import { type RandomSource, randomOfRequest } from "./randomness.js";

/** Plays each legal move with the same chance. */
export const randomBot =
  (randomOf: RandomSource = randomOfRequest): BotFunction =>
  (request) =>
    pick(request.legalMoves, randomOf(request));
