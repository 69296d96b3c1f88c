import type { Evidence } from "../../protocol/evidence.js";
import { versionNames } from "./labels.js";
import type { Db } from "./schema.js";

/** One bot's forfeits of one kind, with the first as the example. */
export interface ForfeitGroup {
  name: string;
  count: number;
  game: string;
  evidence: Evidence;
}

export async function forfeitGroups(db: Db, competition: number): Promise<ForfeitGroup[]> {
  const groups = db
    .selectFrom("forfeits")
    .select((eb) => [eb.fn.min("game").as("first"), eb.fn.countAll<number>().as("count")])
    .where("competition", "=", competition)
    .groupBy(["version", "code"]);
  const rows = await db
    .selectFrom(groups.as("kinds"))
    .innerJoin("forfeits", "forfeits.game", "kinds.first")
    .innerJoin("games", "games.seq", "kinds.first")
    .innerJoin("bots", "bots.id", "forfeits.bot")
    .select(["name", "count", "games.id as game", "evidence"])
    .orderBy("forfeits.version")
    .orderBy("first")
    .execute();
  return rows.map((row) => ({ ...row, evidence: JSON.parse(row.evidence) }));
}

export interface StoredForfeit {
  seq: number;
  game: string;
  date: string;
  opponent: string;
  evidence: Evidence;
}

/** A bot's forfeits, newest first. */
export async function findForfeits(db: Db, bot: number, limit: number, before?: number): Promise<StoredForfeit[]> {
  const rows = await db
    .selectFrom("forfeits")
    .innerJoin("games", "games.seq", "forfeits.game")
    .select(["seq", "games.id", "endedAt", "evidence", "version", "red", "yellow"])
    .where("bot", "=", bot)
    .where("game", "<", before ?? Number.MAX_SAFE_INTEGER)
    .orderBy("game", "desc")
    .limit(limit)
    .execute();
  const opponents = await versionNames(
    db,
    rows.map(({ version, red, yellow }) => (version === red ? yellow : red)),
  );
  return rows.map(({ seq, id, endedAt, evidence }, at) => ({
    seq,
    opponent: opponents[at],
    game: id,
    date: new Date(endedAt).toISOString(),
    evidence: JSON.parse(evidence),
  }));
}
