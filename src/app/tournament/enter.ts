import { isDeepStrictEqual } from "node:util";
import { nameKey } from "../../../protocol/names.js";
import { UsageError } from "../../game/errors.js";
import { counted } from "../../numbers.js";
import type { StoredBot } from "../../store/bots.js";
import type { StoredTournament } from "../../store/competitions.js";
import type { Plan } from "../../store/plan.js";
import type { Store } from "../../store/queries.js";
import type { Contestant } from "../contestants.js";
import type { Draft, TournamentSettings } from "./plan.js";

export interface Entry {
  settings: TournamentSettings;
  draft: Draft;
  contestants: Contestant[];
  folder: string;
  onNotice(message: string): void;
}

const showOpenings = (openings: Plan["openings"]): string =>
  typeof openings === "string" ? openings : `a list of ${openings.length}`;

/** Games played on other terms could not stand in one table. */
function refuseOtherTerms(stored: StoredTournament, { settings, draft, folder }: Entry): void {
  const { rules, clock, plan } = stored;
  const differences = [
    draft.rules !== rules && `the rules ${rules}`,
    draft.clock.moveMs !== clock.moveMs && `a move time of ${clock.moveMs}ms`,
    draft.clock.bankMs !== clock.bankMs && `a bank of ${clock.bankMs}ms`,
    settings.openings !== undefined &&
      !isDeepStrictEqual(draft.plan.openings, plan.openings) &&
      `other openings (${showOpenings(plan.openings)})`,
    settings.seed !== undefined && draft.plan.seed !== plan.seed && `the seed ${plan.seed}`,
  ].filter(Boolean);
  if (differences.length > 0) {
    throw new UsageError(
      `The tournament in ${folder} has ${differences.join(" and ")}. Give the same to resume it, or choose another folder.`,
    );
  }
}

/** A bot is its name, so a known name keeps its games whatever else has changed. */
async function enrol(store: Store, known: StoredBot[], { contestants, draft, onNotice }: Entry): Promise<StoredBot[]> {
  const byName = new Map(known.map((bot) => [bot.nameKey, bot]));
  const enrolled = contestants.map(({ name, url, concurrency, secret }) => {
    const fields = { url, concurrency, secret, trusted: true, rules: [draft.rules] };
    const bot = byName.get(nameKey(name));
    if (!bot) return store.write.addBot(name, fields);
    if (bot.url !== url) onNotice(`${bot.name} has a new URL. Its earlier games still count.`);
    if (bot.concurrency !== concurrency) onNotice(`The concurrency of ${bot.name} is now ${concurrency}.`);
    return store.write.changeBot(bot.id, fields);
  });
  return Promise.all(enrolled);
}

/** Stores a new tournament in a results folder, or brings the one that is there in line with the entry. */
export async function enterTournament(
  store: Store,
  entry: Entry,
): Promise<{ tournament: StoredTournament; bots: StoredBot[] }> {
  const { settings, draft, folder, onNotice } = entry;
  if ((await store.read.getSetting("purpose")) === "arena") {
    throw new UsageError(`${folder} holds an arena. Choose another folder, or use --server to play in that arena.`);
  }
  await store.write.setSetting("purpose", "tournament");
  // The oldest, since `serve` may have added others. One that never got to a game binds nobody.
  const stored = (await store.read.findTournaments()).findLast(({ games }) => games > 0);
  if (stored) refuseOtherTerms(stored, entry);
  const known = await store.read.listBots();
  const bots = await enrol(store, known, entry);
  const entrants = bots.map((bot) => bot.versionId);
  if (!stored) {
    const plan = { ...draft.plan, entrants, withdrawn: [] };
    await store.write.dropEmptyTournaments();
    return { tournament: await store.write.addTournament({ ...draft, plan, creator: null }), bots };
  }

  const withdrawn = stored.plan.entrants.filter((id) => !entrants.includes(id));
  for (const { name } of known.filter((bot) => withdrawn.includes(bot.versionId))) {
    onNotice(`${name} is not in this run. Its games still count, and it plays no more.`);
  }
  let gamesPerPairing =
    settings.games ?? (settings.sprt ? null : (stored.plan.gamesPerPairing ?? draft.plan.gamesPerPairing));
  if (gamesPerPairing !== null && gamesPerPairing < 2 * stored.lastPair) {
    gamesPerPairing = 2 * stored.lastPair;
    onNotice(`Stored games are kept, so each pairing plays ${gamesPerPairing} games.`);
  }
  const { openings, seed } = stored.plan;
  const plan = { ...draft.plan, openings, seed, gamesPerPairing, entrants: [...entrants, ...withdrawn], withdrawn };
  await store.write.changeTournament(stored.id, { status: "running", plan });
  onNotice(`Resuming the tournament in ${folder}, which has ${counted(stored.games, "game")}.`);
  return { tournament: { ...stored, plan }, bots };
}
