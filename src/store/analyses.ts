import { type SqlBool, sql } from "kysely";
import type { GameRecord } from "../../protocol/record.js";
import { emptyTally, type Tally } from "../rating/tally.js";
import { adding, entry, totalOf } from "./add-games.js";
import { chunks } from "./chunks.js";
import { recordReader, selectGames } from "./game-records.js";
import { packAnalysis } from "./packed-analysis.js";
import { type Db, type PairingAccuracy, SIDES, type Tables } from "./schema.js";

/** This is literal SQL, because SQLite does not use a partial index when the value is a parameter. */
const UNANALYSED = sql<SqlBool>`analysed = 0`;

/** One of `parts` equal parts of all games, counted from 0. */
export interface Share {
  part: number;
  parts: number;
}

/** Games that await analysis, newest first. */
export async function unanalysedGames(db: Db, limit: number, share?: Share): Promise<GameRecord[]> {
  let query = selectGames(db, false).where(UNANALYSED);
  if (share && share.parts > 1) query = query.where(sql<SqlBool>`seq % ${share.parts} = ${share.part}`);
  const rows = await query.orderBy("seq", "desc").limit(limit).execute();
  return rows.map(await recordReader(db, rows));
}

export async function countUnanalysed(db: Db): Promise<number> {
  const row = await db
    .selectFrom("games")
    .select((eb) => eb.fn.countAll<number>().as("games"))
    .where(UNANALYSED)
    .executeTakeFirstOrThrow();
  return row.games;
}

export interface AnalysedGame {
  record: GameRecord;
  /** For Red and for Yellow: the moves that could have worsened the result, and those of them that did not. */
  accuracy: readonly { kept: number; critical: number }[];
}

const NO_ACCURACY: PairingAccuracy = { analysedGames: 0, redKept: 0, redCritical: 0, yellowKept: 0, yellowCritical: 0 };

async function addChunk(db: Db, games: AnalysedGame[]): Promise<void> {
  const byId = new Map(games.map((game) => [game.record.id as string, game]));
  const marked = await db
    .updateTable("games")
    .set({ analysed: 1 })
    .where("id", "in", [...byId.keys()])
    // With `analysed = 0`, the planner might scan the index of all unanalysed games.
    .where("analysed", "<>", 1)
    .returning(["id", "seq", "competition", "red", "yellow"])
    .execute();
  const analyses: Tables["analyses"][] = [];
  const totals = new Map<string, Tables["totals"]>();
  const tallies = new Map<string, Tally & PairingAccuracy & { competition: number }>();
  for (const { id, seq, competition, red, yellow } of marked) {
    const { record, accuracy } = byId.get(id) as AnalysedGame;
    const complete = record.analysis === "complete" ? 1 : 0;
    analyses.push({ game: seq, complete, moves: packAnalysis(record) });
    if (!complete && accuracy.every(({ critical }) => critical === 0)) continue;
    const tally = entry(tallies, `${competition} ${red} ${yellow}`, () => ({
      competition,
      ...emptyTally(red, yellow),
      ...NO_ACCURACY,
    }));
    tally.analysedGames++;
    for (const [side, version] of [red, yellow].entries()) {
      const [colour] = SIDES[side];
      tally[`${colour}Kept`] += accuracy[side].kept;
      tally[`${colour}Critical`] += accuracy[side].critical;
      const total = totalOf(totals, competition, version, 0);
      total.analysedGames++;
      total.keptMoves += accuracy[side].kept;
      total.criticalMoves += accuracy[side].critical;
    }
  }
  if (analyses.length > 0) await db.insertInto("analyses").values(analyses).execute();
  if (totals.size === 0) return;
  const sums = adding("totals", ["analysedGames", "keptMoves", "criticalMoves"]);
  await db
    .insertInto("totals")
    .values([...totals.values()])
    .onConflict((conflict) => conflict.columns(["competition", "version"]).doUpdateSet(sums))
    .execute();
  const counts = adding("tallies", Object.keys(NO_ACCURACY));
  await db
    .insertInto("tallies")
    .values([...tallies.values()])
    .onConflict((conflict) => conflict.columns(["competition", "red", "yellow"]).doUpdateSet(counts))
    .execute();
}

/** Stores analyses with the accuracy that they show. A game's second analysis is ignored. */
export async function addAnalyses(db: Db, games: AnalysedGame[]): Promise<void> {
  for (const chunk of chunks(games)) await addChunk(db, chunk);
}
