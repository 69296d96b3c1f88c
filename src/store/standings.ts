import type { Standing } from "../../protocol/results.js";
import { type RankBy, type StandingsOptions, standingsOf, type UnrankedRow } from "../rating/standings.js";
import type { Tally } from "../rating/tally.js";
import { versionLabels } from "./labels.js";
import type { Db } from "./schema.js";
import type { Competitions } from "./tallies.js";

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
  const totals = await db
    .selectFrom("totals")
    .select(({ fn }) => [
      "version",
      fn.sum<number>("replies").as("replies"),
      fn.sum<number>("replyMs").as("replyMs"),
      fn.sum<number>("analysedGames").as("analysedGames"),
      fn.sum<number>("keptMoves").as("keptMoves"),
      fn.sum<number>("criticalMoves").as("criticalMoves"),
    ])
    .where("competition", "in", competitions)
    .groupBy("version")
    .execute();
  const totalOf = new Map(totals.map((total) => [total.version, total]));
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
