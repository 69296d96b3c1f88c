import { sql } from "kysely";
import { addGames, type FinishedGame } from "../add-games.js";
import type { Db } from "../schema.js";
import { LEADER_CHANNEL } from "./names.js";
import type { Session } from "./session.js";

/**
 * Stores a worker's games together with its word to the leader, which gains their `receipts`. So the leader
 * hears of a game exactly if it is stored, whatever becomes of the worker.
 */
export async function addNews(db: Db, news: { games: FinishedGame[] }): Promise<void> {
  const body = JSON.stringify({ ...news, receipts: await addGames(db, news.games) });
  await sql`insert into news (body) values (${body}) returning pg_notify(${LEADER_CHANNEL}, 'news')`.execute(db);
}

/** Removes and returns what workers have sent, oldest first. */
export async function takeNews<News>(session: Session): Promise<News[]> {
  const rows = await session.query<{ seq: number; body: string }>("delete from news returning seq, body");
  return rows.sort((one, other) => one.seq - other.seq).map(({ body }) => JSON.parse(body));
}
