import { HOUSE_BOTS } from "../../bots/house/names.js";
import { nameKey } from "../../protocol/names.js";
import { parseRules } from "../game/rules.js";
import { parseEndpoint } from "../players/endpoints/index.js";
import { queriesOn } from "./queries.js";
import type { Results } from "./results.js";
import { botNamed, currentBots } from "./source.js";
import { publicBot } from "./summary.js";
import { findTournament } from "./tournaments.js";
import { progressOf } from "./versions.js";
import type { Window } from "./window.js";

const ROWS = { leaderboard: 50, bots: 50 };

/** A page number that is out of range gives the nearest page. */
export function windowOf(total: number, size: number, asked: string | undefined): Window {
  const page = Math.max(1, Math.min(Math.ceil(total / size), Number.parseInt(asked ?? "", 10) || 1));
  return { page, from: (page - 1) * size, to: Math.min(total, page * size), total };
}

/** The parameters in a page's address. */
export type PageParameters = Partial<Record<"rules" | "name" | "bot" | "page" | "columns", string>>;

export type HomeData = Awaited<ReturnType<typeof homeData>>;
export type BotsData = ReturnType<typeof botsData>;
export type BotData = Awaited<ReturnType<typeof botData>>;
export type TournamentData = Awaited<ReturnType<typeof tournamentData>>;

/** `query.bot` asks for the page with that bot's row. `own` are the bots of whoever is signed in. */
export async function homeData(
  { source, leaderboards, games }: Results,
  query: PageParameters = {},
  own: string[] = [],
) {
  const rules = parseRules(query.rules || source.defaultRules).name;
  const [standings, latest] = await Promise.all([leaderboards.standings(rules), games.list({ rules, limit: 1 })]);
  const sought = query.bot ? standings.findIndex((row) => row.name === query.bot) : -1;
  const shown = windowOf(
    standings.length,
    ROWS.leaderboard,
    sought < 0 ? query.page : `${Math.floor(sought / ROWS.leaderboard) + 1}`,
  );
  const onPage = new Set(standings.slice(shown.from, shown.to).map((row) => row.name));
  const rated = new Set(standings.map((row) => row.name));
  const entered = currentBots(source).filter((bot) => bot.rules.includes(rules) && bot.disqualifiedAt === null);
  return {
    rules,
    clock: source.clock,
    ladder: source.ladder,
    tabs: [...new Set([...leaderboards.rules, rules])],
    rows: leaderboards.withStatus(rules, standings.slice(0, shown.to)).standings.slice(shown.from),
    marked: query.bot ? [query.bot] : own,
    ownElsewhere: own.filter((name) => rated.has(name) && !onPage.has(name)),
    anchor: standings.find((row) => row.pinned),
    shown,
    newcomers: entered.map((bot) => bot.name).filter((name) => !rated.has(name)),
    latest: latest.games.at(0),
  };
}

/** The bots whose names contain `name`, newest first. */
export function botsData({ source }: Results, { name = "", page }: PageParameters = {}) {
  const key = nameKey(name);
  const found = source.bots().filter((bot) => bot.nameKey.includes(key));
  const shown = windowOf(found.length, ROWS.bots, page);
  const bots = found.reverse().slice(shown.from, shown.to);
  return { name, shown, bots: bots.map((bot) => publicBot(bot, source.statusOf(bot))) };
}

export async function botData({ source, leaderboards, games }: Results, botName: string, query: PageParameters = {}) {
  const { store } = source;
  const stored = botNamed(source, botName);
  const { id, name, version, versionId } = stored;
  const endpoint = parseEndpoint(stored.url);
  const house = endpoint?.kind === "house" ? endpoint.name : undefined;
  const rules = parseRules(query.rules || (stored.rules[0] ?? source.defaultRules)).name;
  const [standings, progress, rivals, form, info] = await Promise.all([
    leaderboards.standings(rules),
    progressOf({ source, leaderboards }, stored, rules),
    store.read.headToHead(versionId, rules, source.clock),
    queriesOn(store, "read").recentForm({ id, name, version }, rules),
    queriesOn(store, "read").infoTotals(versionId, rules),
  ]);
  const rows = leaderboards.withStatus(rules, standings).standings;
  const status = source.statusOf(stored);
  // A retired bot has no row, and keeps its record.
  const last = progress.versions.at(-1)?.standing;
  return {
    bot: publicBot(stored, status),
    house: house && { name: house, description: HOUSE_BOTS[house].description },
    rules,
    tabs: [...new Set([...stored.rules, ...(house ? leaderboards.rules : []), rules])],
    row: rows.find((row) => row.name === name) ?? (last && { ...last, rank: null, status }),
    ranked: rows.filter((row) => row.rank !== null).length,
    progress,
    rivals,
    form,
    // Its games may all be of another version, or under other rules.
    hasGames: form.games.length > 0 || (await games.list({ bot: name, limit: 1 })).games.length > 0,
    info,
    query,
  };
}

export async function tournamentData({ source, tournaments }: Results, id: string, query: PageParameters = {}) {
  const stored = await findTournament(source.store, id);
  const [view, { games }] = await Promise.all([
    tournaments.latest(stored),
    source.store.read.findGames({ competition: stored.id }, { limit: 1 }),
  ]);
  return {
    ...view,
    summary: tournaments.summaryOf(stored),
    bots: stored.plan.entrants.length,
    creator: stored.creator,
    latest: games.at(0),
    query: { page: query.page, columns: query.columns },
  };
}
