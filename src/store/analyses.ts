import { type SqlBool, sql } from "kysely";
import type { GameRecord } from "../../protocol/record.js";
import { packAnalysis, recordsOf, selectGames } from "./game-records.js";
import type { Db } from "./schema.js";

/** Written out, since SQLite uses a partial index only for a literal. */
const UNANALYSED = sql<SqlBool>`analysed = 0`;

/** Games that await analysis, newest first. */
export async function unanalysedGames(db: Db, limit: number): Promise<GameRecord[]> {
  return recordsOf(db, await selectGames(db).where(UNANALYSED).orderBy("seq", "desc").limit(limit).execute(), false);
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

/** Stores analyses with the accuracy that they show. A game's second analysis is ignored. */
export async function addAnalyses(db: Db, games: AnalysedGame[]): Promise<void> {
  for (const { record, accuracy } of games) {
    const game = await db
      .updateTable("games")
      .set({ analysed: 1 })
      .where((eb) => eb.and({ id: record.id, analysed: 0 }))
      .returning(["seq", "competition", "red", "yellow"])
      .executeTakeFirst();
    if (!game) continue;
    const complete = record.analysis === "complete" ? 1 : 0;
    await db
      .insertInto("analyses")
      .values({ game: game.seq, complete, moves: packAnalysis(record) })
      .execute();
    const covered = complete || accuracy.some(({ critical }) => critical > 0);
    for (const [side, version] of covered ? [game.red, game.yellow].entries() : []) {
      await db
        .updateTable("totals")
        .set((eb) => ({
          analysedGames: eb("analysedGames", "+", 1),
          keptMoves: eb("keptMoves", "+", accuracy[side].kept),
          criticalMoves: eb("criticalMoves", "+", accuracy[side].critical),
        }))
        .where((eb) => eb.and({ competition: game.competition, version }))
        .execute();
    }
  }
}
