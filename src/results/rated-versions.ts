import type { Clock } from "../../protocol/record.js";
import { fitRatings } from "../rating/fit.js";
import type { Match } from "../rating/match.js";
import { versionLabels } from "../store/labels.js";
import { disqualifiedAccuracy, disqualifiedVersions, ratedCompetitions } from "../store/leaderboards.js";
import type { Db } from "../store/schema.js";
import { playersIn, talliesOf } from "../store/tallies.js";
import { rank, type VersionStanding } from "./standings.js";

/** A leaderboard rating that rests on fewer distinct games than this is provisional. */
export const PROVISIONAL_GAMES = 20;

/** The house bot that pins every leaderboard on which it has played. */
export const ANCHOR = { name: "greedy", url: "house:greedy", rating: 1500 };

/** How a bot's latest version compares with the last one before it that has a rating. */
export interface Gain extends Match {
  /** That version's number. */
  over: number;
}

export interface RatedVersions {
  /** The listed versions, best first. */
  standings: VersionStanding[];
  /** Replaced and retired versions, on the same scale. */
  former: VersionStanding[];
  /** By the id of the listed version. */
  gains: Map<number, Gain>;
  /** The versions that have played on the ladder. */
  laddered: Set<number>;
}

async function anchorAmong(db: Db, played: Set<number>): Promise<number | undefined> {
  const versions = await db
    .selectFrom("versions")
    .innerJoin("bots", "bots.id", "versions.bot")
    .select("versions.id")
    .where("url", "=", ANCHOR.url)
    .orderBy("bots.id")
    .orderBy("number", "desc")
    .execute();
  return versions.find(({ id }) => played.has(id))?.id;
}

/** Rates every version that has rated games under these rules. `listed` holds those that may have a row. */
export async function leaderboard(db: Db, rules: string, clock: Clock, listed: number[]): Promise<RatedVersions> {
  const competitions = ratedCompetitions(db, rules, clock);
  const disqualified = new Set((await disqualifiedVersions(db).execute()).map(({ id }) => id));
  const players = (await playersIn(db, competitions)).filter((id) => !disqualified.has(id));
  const tallies = await talliesOf(db, competitions, players);
  const played = new Set<number>();
  for (const { red, yellow } of tallies) played.add(red).add(yellow);
  const ids = players.filter((id) => played.has(id));
  const anchor = await anchorAmong(db, played);
  const fit = fitRatings(ids, tallies, {
    anchor: anchor === undefined ? undefined : { id: anchor, rating: ANCHOR.rating },
    centred: listed,
  });
  const labelOf = await versionLabels(db, ids);
  const entrants = ids.map((id) => ({ id, name: labelOf(id).name }));
  const leftOut = disqualified.size > 0 ? await disqualifiedAccuracy(db, competitions) : [];
  const table = { entrants, tallies, fit, leftOut, provisionalBelow: PROVISIONAL_GAMES };
  const rows = await rank(db, competitions, { ...table, rankBy: "rating" });

  const isListed = new Set(listed);
  const standings = rows.filter(({ id }) => isListed.has(id));
  const former = rows.filter(({ id }) => !isListed.has(id)).sort((one, other) => one.version - other.version);
  const previous = new Map(former.map(({ name, id }) => [name, id]));
  const couples = standings.flatMap(({ id, name }) =>
    previous.has(name) ? [[id, previous.get(name) as number] as const] : [],
  );
  const gains = fit.leads(couples).map((lead, at): [number, Gain] => {
    const [latest, before] = couples[at];
    return [latest, { ...lead, over: labelOf(before).version }];
  });
  const laddered = new Set(await playersIn(db, competitions.where("kind", "=", "ladder")));
  return { standings, former, gains: new Map(gains), laddered };
}
