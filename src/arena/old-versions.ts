import { splitVersion } from "../../protocol/names.js";
import type { Plan } from "../../protocol/plan.js";
import { parseEndpoint } from "../players/endpoints/index.js";
import { whyUnplayable } from "../results/versions.js";
import type { Entrant } from "../scheduler/batch.js";
import type { StoredVersion } from "../store/versions.js";
import { quote } from "../support/quote.js";
import type { Context } from "./context.js";
import { Refusal } from "./refusal.js";
import type { Roster, RosterBot } from "./roster.js";

type Parts = Pick<Context, "roster" | "store">;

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
export async function entryNamed({ roster, store }: Parts, text: string): Promise<Entry> {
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

/** The old versions that a tournament names. They go by their bot's pause and caps, at the place that they last had. */
export class OldVersions {
  private readonly found = new Map<
    number,
    { version: StoredVersion; versions: StoredVersion[]; place: Pick<RosterBot, "entrant" | "endpoint"> }
  >();

  constructor(private readonly parts: Parts) {}

  async load({ oldVersions = [] }: Plan): Promise<void> {
    for (const id of oldVersions) {
      const versions = await this.parts.store.read.versionsBeside(id);
      const version = versions.find((each) => each.id === id) as StoredVersion;
      const bot = this.parts.roster.withId(version.bot) as RosterBot;
      const entrant: Entrant = { ...bot.entrant, ...version.place, id, name: `${bot.name}@${version.number}` };
      const place = { entrant, endpoint: parseEndpoint(entrant.url) };
      if (!obstacleTo(this.parts.roster, version, versions, bot)) this.found.set(id, { version, versions, place });
    }
  }

  /** The bot as it is now, with the old version as its entrant. Undefined once a newer version has its URL. */
  botOf(versionId: number): RosterBot | undefined {
    const old = this.found.get(versionId);
    const bot = old && this.parts.roster.withId(old.version.bot);
    return bot && !whyUnplayable(old.version, old.versions, bot) ? { ...bot, ...old.place } : undefined;
  }
}
