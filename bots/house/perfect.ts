import type { Thought } from "../../protocol/bot.js";
import { Position } from "../../src/game/position.js";
import { DEFAULT_RULES } from "../../src/game/rules.js";
import type { Cell } from "../../src/game/types.js";
import { bestMove } from "../../src/solver/best-move.js";
import type { Limits } from "../../src/solver/budget.js";
import { fitsBitboard } from "../../src/solver/flat/layout.js";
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
/** With at most this many stones to go, the bitboard search and the general one often find the result in time. */
const NEAR_END = { bitboard: 38, general: 30 };
const NEAR_END_NODES = 2_000_000;

/** Plays what the solver proves. Where it proves nothing, it plays as `minimax` does. */
export function perfectBot(randomOf: RandomSource = randomOfRequest): BotFunction {
  return (request) => {
    const startMs = performance.now();
    const position = Position.after(request.rules, request.moves);
    const { moveMs, bankMs } = request.time;
    const elapsedMs = (): number => performance.now() - startMs;
    const until = (limitMs: number) => (): boolean => !(elapsedMs() < limitMs);
    const polish = { nodes: POLISH_NODES, shouldStop: until(moveMs * POLISH_SHARE) };
    const { rules, variant, stones } = position;
    let result: Limits = polish;
    // Only on the classic board is the result always within reach, and so worth the bank.
    if (rules.name === DEFAULT_RULES) result = { shouldStop: until(moveMs * MOVE_SHARE + bankMs * BANK_SHARE) };
    else if (variant.maxStones - stones <= (fitsBitboard(rules) ? NEAR_END.bitboard : NEAR_END.general))
      result = { nodes: NEAR_END_NODES, shouldStop: until(moveMs * MOVE_SHARE) };
    const guess = (): Cell => {
      const time = { ...request.time, moveMs: Math.max(0, moveMs - elapsedMs()) };
      return minimaxBot(randomOf)({ ...request, time }) as Cell;
    };
    // Where nothing is proven, a guess brings its own `info`.
    let proven: Thought = {};
    const onValue = (value: number): void => {
      proven = { info: { value } };
    };
    return { ...bestMove(position, guess, { result, polish, onValue }), ...proven };
  };
}
