import { nameKey } from "../../protocol/names.js";
import type { Clock } from "../../protocol/record.js";
import type { BotStatus, Tournament } from "../../protocol/results.js";
import type { StoredBot } from "../store/bots.js";
import type { Store } from "../store/queries.js";
import { InputError } from "../support/errors.js";
import { quote } from "../support/quote.js";

/** What results are made from. A running arena supplies what it has in memory, and otherwise the store does. */
export interface Source {
  store: Store;
  /** Tournaments count for a leaderboard only if they use this clock. */
  clock: Clock;
  /** The rules of the leaderboard that is shown when none is named. */
  defaultRules: string;
  /** Whether a ladder is playing games. */
  ladder: boolean;
  /** Every bot, oldest first. */
  bots(): StoredBot[];
  statusOf(bot: StoredBot, rules?: string): BotStatus;
  /** Whether it has been offline under these rules for a day, and has not played since. */
  isLongOffline(bot: StoredBot, rules: string): boolean;
  /** The bots that a running tournament cannot reach, or is waiting for, just now. */
  missingIn(competition: number): Pick<Tournament, "down" | "waiting">;
  /** Called when a leaderboard or report cannot be updated in the background. */
  onFault(error: unknown, message: string, fields?: object): void;
}

/** A bot that has been offline for this long holds no rank. */
export const LONG_OUTAGE_MS = 24 * 3_600_000;

/** The bot, game or tournament that was asked for does not exist. */
export class NotFound extends InputError {}

/** The form of a game's or a tournament's id. Other text is never sent to the database. */
export const ID = /^[0-9a-f-]{36}$/;

export function botNamed(source: Source, name: string): StoredBot {
  const key = nameKey(name);
  const bot = source.bots().find((each) => each.nameKey === key);
  if (!bot) throw new NotFound(`There is no bot called ${quote(name)} in this arena.`);
  return bot;
}

export const currentBots = (source: Source): StoredBot[] => source.bots().filter((bot) => bot.state !== "retired");
