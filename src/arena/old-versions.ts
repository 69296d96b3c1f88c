import { splitVersion } from "../../protocol/names.js";
import { whyUnplayable } from "../results/versions.js";
import type { StoredVersion } from "../store/versions.js";
import { quote } from "../support/quote.js";
import type { Context } from "./context.js";
import { Refusal } from "./refusal.js";
import type { Roster, RosterBot } from "./roster.js";

/** A version of a bot, with the name that it has in a tournament. */
export interface Entry {
  bot: RosterBot;
  versionId: number;
  name: string;
}

/** What lives at a URL that another bot has entered since is no longer the old version. */
function obstacleTo(
  roster: Roster,
  version: StoredVersion,
  versions: StoredVersion[],
  bot: RosterBot,
): string | undefined {
  const isAnothers = roster.current.some((other) => other.id !== bot.id && other.url === version.place?.url);
  return whyUnplayable(version, versions, bot) ?? (isAnothers ? "Another bot has its URL now." : undefined);
}

/** Finds the bot that `alpha` or `alpha@1` names. */
export async function entryNamed({ roster, store }: Pick<Context, "roster" | "store">, text: string): Promise<Entry> {
  const { name, number } = splitVersion(text.trim());
  const bot = roster.named(name);
  if (number === undefined || number === bot.version) return { bot, versionId: bot.versionId, name: bot.name };
  const versions = await store.read.versionsBeside(bot.versionId);
  const version = versions.find((each) => each.number === number);
  if (!version) throw new Refusal(404, `${quote(bot.name)} has no version ${number}. Its latest is ${bot.version}.`);
  const label = `${bot.name}@${number}`;
  const obstacle = obstacleTo(roster, version, versions, bot);
  if (obstacle)
    throw new Refusal(
      409,
      `${quote(label)} cannot play. ${obstacle} To keep a version playable, give the next one a URL of its own.`,
    );
  return { bot, versionId: version.id, name: label };
}
