import { type Command, Option } from "commander";
import type { Bot, Submission, Submitted } from "../../../protocol/api.js";
import { MAX_CONCURRENCY } from "../../../protocol/limits.js";
import { ApiError } from "../../client/index.js";
import { parseRules } from "../../game/rules.js";
import { arenaClient } from "../arena-client.js";
import { serverOption, tokenOption, wholeNumber } from "../options.js";
import { printable, tell } from "../terminal.js";
import { keepToken, keptToken } from "./kept-tokens.js";

export interface EntryFlags extends Omit<Submission, "name" | "url"> {
  server: string;
  token?: string | undefined;
  newVersion?: boolean | undefined;
}

/** The options that `submit` and `connect` share. */
export const withEntryOptions = (command: Command): Command =>
  command
    .addOption(serverOption())
    .addOption(tokenOption())
    .addOption(
      new Option("--rules <rules>", "a leaderboard to enter; repeatable (default: 7x6)").argParser(
        (text, earlier: string[] = []) => [...earlier, parseRules(text).name],
      ),
    )
    .option("--concurrency <n>", "games that it can play at once (default: 1)", wholeNumber(1, MAX_CONCURRENCY))
    .option("--games-per-day <n>", "a cap on its games", wholeNumber(0, 1e9))
    .option("--author <name>", "who wrote it, for its public page")
    .option("--description <text>", "how it plays, for its public page")
    .option("--invitation <code>", "the host's code, where one is needed")
    .option("--new-version", "if the bot is yours already, rate it afresh");

const isOwnersToken = (token: string | undefined): token is string => token?.startsWith("c4bot_") ?? false;

/** The bot of this name with its token, if the user has that. The admin's token makes nobody an owner. */
export async function ownedBot(name: string, { server, token: given }: EntryFlags): Promise<Submitted | undefined> {
  for (const token of new Set([given?.trim(), keptToken(server, name)].filter(isOwnersToken))) {
    try {
      const bot = await arenaClient({ server, token }).bot(name);
      // Only its owner is shown a bot's forfeits.
      if (bot.forfeits) return { bot, token };
    } catch (error) {
      if (!(error instanceof ApiError && [401, 404].includes(error.status))) throw error;
    }
  }
  return undefined;
}

export interface Entry extends Submitted {
  /** The bot as it was, unless it is new. */
  before: Bot | undefined;
  /** Where the token is kept, unless that failed. */
  file: string | undefined;
}

/** Submits a bot, or updates it if it is the user's, and keeps its token. With a `url` of null it is to connect. */
export async function enter(name: string, url: string | null, flags: EntryFlags, owned?: Submitted): Promise<Entry> {
  const { server, token: given, invitation, newVersion, ...fields } = flags;
  let entered: Submitted;
  if (owned) {
    // The admin's token is used if it is given, since only it allows a private address.
    const token = given && !isOwnersToken(given.trim()) ? given : owned.token;
    entered = { ...owned, bot: await arenaClient({ server, token }).changeBot(name, { ...fields, url, newVersion }) };
  } else {
    const submission = { ...fields, name, url: url ?? undefined, invitation };
    entered = await arenaClient({ server, token: given }).submit(submission).catch(adviseOnTakenName);
  }
  let file: string | undefined;
  try {
    file = keepToken(server, name, entered.token);
  } catch (error) {
    tell(printable(`The token cannot be kept, so give it with --token next time. ${(error as Error).message}`));
  }
  return { ...entered, before: owned?.bot, file };
}

function adviseOnTakenName(error: unknown): never {
  if (error instanceof ApiError && error.status === 409) error.message += " If that bot is yours, give its --token.";
  throw error;
}
