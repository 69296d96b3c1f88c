import { sql } from "kysely";
import { addGames, type FinishedGame } from "../add-games.js";
import type { Db } from "../schema.js";
import { LEADER_CHANNEL } from "./names.js";
import type { Session } from "./session.js";

// The reports are kept in the table `news`, which has that name because a released migration made it.

/**
 * Stores a worker's games and its report to the leader in one transaction, and adds the games' `receipts` to the
 * report. The leader therefore hears of a game exactly if it is stored, whatever happens to the worker.
 */
export async function addWorkerReport(db: Db, report: { games: FinishedGame[] }): Promise<void> {
  const receipts = await addGames(db, report.games);
  // The leader needs only the size of a log.
  const games = report.games.map((game) =>
    game.logs ? { ...game, logs: game.logs.map((log) => ({ ...log, entries: [] })) } : game,
  );
  const body = JSON.stringify({ ...report, games, receipts });
  await sql`insert into news (body) values (${body}) returning pg_notify(${LEADER_CHANNEL}, 'reports')`.execute(db);
}

/** Removes and returns what workers have sent, oldest first. */
export async function takeWorkerReports<Report>(session: Session): Promise<Report[]> {
  const rows = await session.query<{ seq: number; body: string }>("delete from news returning seq, body");
  return rows.sort((one, other) => one.seq - other.seq).map(({ body }) => JSON.parse(body));
}
