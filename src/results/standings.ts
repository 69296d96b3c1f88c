import type { Standing } from "../../protocol/results.js";
import { type RankBy, type StandingsOptions, standingsOf, type UnrankedRow } from "../rating/standings.js";
import type { Tally } from "../rating/tally.js";
import { infoSumsOf } from "../store/info-sums.js";
import { versionLabels } from "../store/labels.js";
import type { AccuracyTotal } from "../store/leaderboards.js";
import type { Db } from "../store/schema.js";
import { type Competitions, totalsOf } from "../store/tallies.js";

/** A standing with the id of the version that it is about. */
export type VersionStanding = Standing & { id: number };

interface Table extends StandingsOptions {
  entrants: UnrankedRow[];
  tallies: Iterable<Tally>;
  rankBy: RankBy;
  /** The accuracy counts of stored games that do not count here. */
  leftOut?: AccuracyTotal[];
}

/** Ranks the entrants, and adds their versions, reply times, accuracy, retries and `info`. */
export async function rank(db: Db, competitions: Competitions, table: Table): Promise<VersionStanding[]> {
  const labelOf = await versionLabels(
    db,
    table.entrants.map(({ id }) => id),
  );
  const totalOf = new Map((await totalsOf(db, competitions)).map((total) => [total.version, total]));
  for (const part of table.leftOut ?? []) {
    const total = totalOf.get(part.version);
    for (const name of ["analysedGames", "keptMoves", "criticalMoves"] as const) if (total) total[name] -= part[name];
  }
  const sumsOf = await infoSumsOf(db, competitions);
  return standingsOf(table.entrants, table.tallies, table.rankBy, table).map((standing) => {
    const total = totalOf.get(standing.id);
    const sums = sumsOf.get(standing.id);
    return {
      ...standing,
      version: labelOf(standing.id).version,
      replyMs: total?.replies ? Math.round((100 * total.replyMs) / total.replies) / 100 : null,
      accuracy: total?.criticalMoves ? Math.round((10_000 * total.keptMoves) / total.criticalMoves) / 10_000 : null,
      accuracyGames: total?.analysedGames ?? 0,
      ...(total?.retries ? { retries: total.retries } : {}),
      ...(sums && { info: sums.meansAndTotals() }),
    };
  });
}
