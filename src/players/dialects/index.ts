import type { BotUrl } from "../../../protocol/bot-url.js";
import type { Dialect } from "./dialect.js";
import { kaggle } from "./kaggle.js";
import { native } from "./native.js";

export const DIALECTS: Record<BotUrl["dialect"], Dialect> = { native, kaggle };
