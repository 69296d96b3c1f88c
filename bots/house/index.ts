import { UsageError } from "../../src/support/errors.js";
import type { BotFunction } from "../create-bot.js";
import { HOUSE_BOTS, type HouseBotName, isHouseBot } from "./names.js";
import { type RandomSource, randomOfRequest } from "./randomness.js";

const FACTORIES: Record<HouseBotName, () => Promise<(randomOf: RandomSource) => BotFunction>> = {
  random: async () => (await import("./random.js")).randomBot,
  greedy: async () => (await import("./greedy.js")).greedyBot,
  minimax: async () => (await import("./minimax.js")).minimaxBot,
  mcts: async () => (await import("./mcts.js")).mctsBot,
  perfect: async () => (await import("./perfect.js")).perfectBot,
};

/**
 * A house bot as a plain function. Only that bot's code is loaded.
 *
 * @example
 * const greedy = await loadHouseBot("greedy");
 * const bot = createBot((request) => (request.moves.length < 2 ? request.legalMoves[0] : greedy(request)));
 */
export async function loadHouseBot(name: string, randomOf: RandomSource = randomOfRequest): Promise<BotFunction> {
  if (!isHouseBot(name)) {
    const names = Object.keys(HOUSE_BOTS).join(", ");
    throw new UsageError(`There is no house bot ${JSON.stringify(name)}. Choose one of: ${names}.`);
  }
  return (await FACTORIES[name]())(randomOf);
}
