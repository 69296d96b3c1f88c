export type { EndRequest, Info, MoveRequest, Reply } from "../protocol/bot.js";
export { type BotFunction, type BotOptions, createBot } from "./create-bot.js";
export { loadHouseBot } from "./house/index.js";
export { HOUSE_BOTS, type HouseBotName, isHouseBot } from "./house/names.js";
export type { RandomSource } from "./house/randomness.js";
export { type ListeningBot, type ListenOptions, listen } from "./listen.js";
