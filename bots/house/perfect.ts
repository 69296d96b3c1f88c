import { Position } from "../../src/game/position.js";
import type { Cell } from "../../src/game/types.js";
import { bestMove } from "../../src/solver/best-move.js";
import { isClassic } from "../../src/solver/classic/searcher.js";
import type { BotFunction } from "../create-bot.js";
import { minimaxBot } from "./minimax.js";
import { type RandomSource, randomOfRequest } from "./randomness.js";

/** The shares of the move time and the bank for proving the result. The rest allows for a busy machine's delays. */
const MOVE_SHARE = 0.7;
const BANK_SHARE = 0.5;
/** After this share of the move time, the bot stops looking for a quicker win or a slower loss. */
const POLISH_SHARE = 0.3;
/** That search gets about a tenth of a second. Quick wins, where a slow move would look odd, take far less. */
const POLISH_NODES = 250_000;

/** Plays what the solver proves. Where it proves nothing, it plays as `minimax` does. */
export function perfectBot(randomOf: RandomSource = randomOfRequest): BotFunction {
  return (request) => {
    const startMs = performance.now();
    const position = Position.after(request.rules, request.moves);
    const { moveMs, bankMs } = request.time;
    const elapsedMs = (): number => performance.now() - startMs;
    const polish = { nodes: POLISH_NODES, shouldStop: () => !(elapsedMs() < moveMs * POLISH_SHARE) };
    // Only on 7x6 can the result always be proven in time, so only there is the bank spent on it.
    const result = isClassic(position.rules)
      ? { shouldStop: () => !(elapsedMs() < moveMs * MOVE_SHARE + bankMs * BANK_SHARE) }
      : polish;
    const guess = (): Cell => {
      const time = { ...request.time, moveMs: Math.max(0, moveMs - elapsedMs()) };
      return minimaxBot(randomOf)({ ...request, time }) as Cell;
    };
    return bestMove(position, guess, { result, polish });
  };
}
