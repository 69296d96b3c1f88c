import type { Clock } from "../../protocol/record.js";
import { chunks } from "./chunks.js";
import { versionLabels } from "./labels.js";
import { type Db, SIDES, type Tables, today } from "./schema.js";
import { type Competitions, competitionIds } from "./tallies.js";

export type AccuracyTotal = Pick<Tables["totals"], "version" | "analysedGames" | "keptMoves" | "criticalMoves">;

/** The competitions that count for any leaderboard: the ladders, and rated tournaments at the ladder's clock. */
export const ratedAt = (db: Db, { moveMs, bankMs }: Clock): Competitions =>
  competitionIds(db)
    .where("rated", "=", 1)
    .where((eb) => eb("kind", "=", "ladder").or(eb.and({ moveMs, bankMs })));

export const ratedCompetitions = (db: Db, rules: string, clock: Clock): Competitions =>
  ratedAt(db, clock).where("rules", "=", rules);

/** The ids of all versions of the disqualified bots, as a query. Their games are in no rating. */
export const disqualifiedVersions = (db: Db) =>
  db
    .selectFrom("versions")
    .innerJoin("bots", "bots.id", "versions.bot")
    .select("versions.id")
    .where("disqualifiedAt", "is not", null);

/** The part of each version's accuracy counts that comes from games against disqualified bots. A version may have two rows. */
export async function disqualifiedAccuracy(db: Db, competitions: Competitions): Promise<AccuracyTotal[]> {
  const parts: AccuracyTotal[][] = [];
  for (const [side, other] of SIDES) {
    const query = db
      .selectFrom("tallies")
      .select(({ fn }) => [
        `${side} as version` as const,
        fn.sum<number>("analysedGames").as("analysedGames"),
        fn.sum<number>(`${side}Kept`).as("keptMoves"),
        fn.sum<number>(`${side}Critical`).as("criticalMoves"),
      ])
      .where("competition", "in", competitions)
      .where(other, "in", disqualifiedVersions(db))
      .groupBy(side);
    parts.push(await query.execute());
  }
  return parts.flat();
}

/** The rules sets that have a rated tournament with games. */
export async function ratedRules(db: Db): Promise<string[]> {
  const rows = await db
    .selectFrom("competitions")
    .select("rules")
    .distinct()
    .where("kind", "=", "tournament")
    .where("rated", "=", 1)
    .where("games", ">", 0)
    .execute();
  // PostgreSQL's order would depend on the server's locale.
  return rows.map((row) => row.rules).sort();
}

export interface HeadToHead {
  opponent: string;
  version: number;
  wins: number;
  draws: number;
  losses: number;
}

/** A version's rated games against each opponent, the lowest score first. */
export async function headToHead(db: Db, version: number, rules: string, clock: Clock): Promise<HeadToHead[]> {
  const records = new Map<number, Omit<HeadToHead, "opponent" | "version">>();
  for (const [side, other] of SIDES) {
    const rows = await db
      .selectFrom("tallies")
      .select([`${other} as opponent`, `${side}Wins as wins`, "draws", `${other}Wins as losses`])
      .where("competition", "in", ratedCompetitions(db, rules, clock))
      .where(side, "=", version)
      .where("red", "not in", disqualifiedVersions(db))
      .where("yellow", "not in", disqualifiedVersions(db))
      .execute();
    for (const { opponent, wins, draws, losses } of rows) {
      const sum = records.get(opponent) ?? { wins: 0, draws: 0, losses: 0 };
      records.set(opponent, { wins: sum.wins + wins, draws: sum.draws + draws, losses: sum.losses + losses });
    }
  }
  const labelOf = await versionLabels(db, records.keys());
  const games = ({ wins, draws, losses }: HeadToHead): number => wins + draws + losses;
  const score = (rival: HeadToHead): number => (rival.wins + rival.draws / 2) / games(rival);
  return [...records]
    .map(([id, record]) => ({ opponent: labelOf(id).name, version: labelOf(id).version, ...record }))
    .sort((one, other) => score(one) - score(other) || games(other) - games(one));
}

export type RatingPoint = Tables["ratings"];

export async function addRatingPoints(db: Db, points: RatingPoint[]): Promise<void> {
  for (const chunk of chunks(points)) {
    await db
      .insertInto("ratings")
      .values(chunk)
      .onConflict((conflict) => conflict.doNothing())
      .execute();
  }
}

/** The points of these versions, oldest first. */
export function ratingHistory(db: Db, versions: number[], rules: string): Promise<RatingPoint[]> {
  return db
    .selectFrom("ratings")
    .selectAll()
    .where("version", "in", versions)
    .where("rules", "=", rules)
    .orderBy("at")
    .orderBy("games")
    .execute();
}

/** How many games each bot has played today (UTC), in each kind of competition. */
export function gamesToday(db: Db): Promise<{ bot: number; kind: "ladder" | "tournament"; games: number }[]> {
  return db
    .selectFrom("totals")
    .innerJoin("versions", "versions.id", "totals.version")
    .innerJoin("competitions", "competitions.id", "totals.competition")
    .select(({ fn }) => ["bot", "kind", fn.sum<number>("dayGames").as("games")])
    .where("day", "=", today())
    .groupBy(["bot", "kind"])
    .execute();
}
