import type { Clock } from "../../protocol/record.js";
import type { Standing } from "../../protocol/results.js";
import { type RankBy, type StandingsOptions, standingsOf, type UnrankedRow } from "../rating/standings.js";
import type { Tally } from "../rating/tally.js";
import { versionLabels } from "../store/labels.js";
import { ratedCompetitions } from "../store/leaderboards.js";
import type { Db } from "../store/schema.js";
import { type Competitions, playersIn, talliesOf, totalsOf } from "../store/tallies.js";

/** A leaderboard rating that rests on fewer distinct games than this is provisional. */
export const PROVISIONAL_GAMES = 20;

/** A standing with the id of the version that it is about. */
export type VersionStanding = Standing & { id: number };

interface Table extends StandingsOptions {
  entrants: Omit<UnrankedRow, "name">[];
  tallies: Iterable<Tally>;
  rankBy: RankBy;
}

/** Ranks the entrants, and adds their names, reply times and accuracy. */
export async function rank(db: Db, competitions: Competitions, table: Table): Promise<VersionStanding[]> {
  const labelOf = await versionLabels(
    db,
    table.entrants.map(({ id }) => id),
  );
  const totalOf = new Map((await totalsOf(db, competitions)).map((total) => [total.version, total]));
  const entrants = table.entrants.map((entrant) => ({ ...entrant, name: labelOf(entrant.id).name }));
  return standingsOf(entrants, table.tallies, table.rankBy, table).map((standing) => {
    const total = totalOf.get(standing.id);
    return {
      ...standing,
      version: labelOf(standing.id).version,
      replyMs: total?.replies ? Math.round((100 * total.replyMs) / total.replies) / 100 : null,
      accuracy: total?.criticalMoves ? Math.round((10_000 * total.keptMoves) / total.criticalMoves) / 10_000 : null,
      accuracyGames: total?.analysedGames ?? 0,
    };
  });
}

/** Those of the given versions that have rated games under these rules, best first. */
export async function leaderboard(db: Db, rules: string, clock: Clock, versions: number[]): Promise<VersionStanding[]> {
  const competitions = ratedCompetitions(db, rules, clock);
  const players = await playersIn(db, competitions);
  const tallies = await talliesOf(db, competitions, players);
  const played = new Set(players);
  const entrants = versions.filter((id) => played.has(id)).map((id) => ({ id }));
  return rank(db, competitions, { entrants, tallies, rankBy: "rating", provisionalBelow: PROVISIONAL_GAMES });
}
