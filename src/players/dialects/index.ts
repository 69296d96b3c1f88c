import { type BotUrl, parseBotUrl } from "../../../protocol/bot-url.js";
import { parseRules } from "../../game/rules.js";
import type { Dialect } from "./dialect.js";
import { kaggle } from "./kaggle.js";
import { native } from "./native.js";

export const DIALECTS: Record<BotUrl["dialect"], Dialect> = { native, kaggle };

/** Why the bot at `url` cannot play these rules, if it cannot. */
export const dialectRefuses = (url: string, rules: string): string | undefined =>
  DIALECTS[parseBotUrl(url)?.dialect ?? "native"].refuses(parseRules(rules));
