import { DEFAULT_RULES } from "../game/rules.js";
import { clockOf } from "../referee/clock.js";
import type { Store } from "../store/queries.js";
import { Games } from "./games.js";
import { Leaderboards } from "./leaderboards.js";
import { LONG_OUTAGE_MS, type Source } from "./source.js";
import { Reports } from "./tournaments.js";

/** Everything that can be read from a store. It never writes, and needs no running arena. */
export interface Results {
  source: Source;
  leaderboards: Leaderboards;
  tournaments: Reports;
  games: Games;
  /** Ends the background work. The store stays open. */
  close(): Promise<unknown>;
}

/** The default rules and clock. In a tournament's results folder they are that tournament's. */
export async function defaultsOf(store: Store): Promise<Pick<Source, "clock" | "defaultRules">> {
  const isResultsFolder = (await store.read.getSetting("purpose")) === "tournament";
  const first = isResultsFolder ? (await store.read.findTournaments()).at(-1) : undefined;
  return { clock: first?.clock ?? clockOf({}), defaultRules: first?.rules ?? DEFAULT_RULES };
}

async function storedSource(store: Store): Promise<Source> {
  const bots = await store.read.listBots();
  const outages = (await store.read.listOutages()).filter(({ since }) => Date.now() - since >= LONG_OUTAGE_MS);
  return {
    ...(await defaultsOf(store)),
    store,
    ladder: false,
    bots: () => bots,
    statusOf: ({ state }) => (state === "active" ? "online" : state),
    isLongOffline: ({ id }, rules) => outages.some((outage) => outage.bot === id && outage.rules === rules),
    missingIn: () => ({ down: [] }),
    onFault: (error, message) => process.emitWarning(`${message} ${error}`),
  };
}

/**
 * Opens the results in a store. A running arena passes `live`, so that they follow its bots and tournaments.
 *
 * @example
 * const results = await openResults(await openStore({ folder: "week-1", role: "guest" }));
 * const standings = await results.leaderboards.standings("7x6");
 */
export async function openResults(store: Store, live?: Omit<Source, "store">): Promise<Results> {
  const source = live ? { ...live, store } : await storedSource(store);
  const leaderboards = new Leaderboards(source, await store.read.ratedRules());
  const tournaments = new Reports(source);
  const close = () => Promise.all([leaderboards.stop(), tournaments.stop()]);
  return { source, leaderboards, tournaments, games: new Games(source), close };
}
