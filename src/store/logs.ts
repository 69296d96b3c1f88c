import { MAX_STORED_LOG_BYTES } from "../../protocol/limits.js";
import type { Colour } from "../game/types.js";
import type { GameLog, LogEntry } from "../referee/notebook.js";
import { chunks } from "./chunks.js";
import type { Db } from "./schema.js";

/** What a row takes beside its entries, its indexes included. */
const ROW_BYTES = 128;

export interface NewLog extends GameLog {
  /** The game's sequence number. */
  game: number;
}

/** Stores a bot's new logs, given oldest first, and drops its oldest until the rest fit within the limit. */
export async function addLogs(db: Db, bot: number, logs: NewLog[]): Promise<void> {
  const latest = await db
    .selectFrom("logs")
    .select(["start", "bytes"])
    .where("bot", "=", bot)
    .orderBy("start", "desc")
    .limit(1)
    .executeTakeFirst();
  let end = latest ? latest.start + latest.bytes : 0;
  const rows = logs.map((log) => {
    const row = { ...log, bot, start: end, bytes: log.bytes + ROW_BYTES };
    end += row.bytes;
    return row;
  });
  const keptFrom = end - MAX_STORED_LOG_BYTES;
  await db.deleteFrom("logs").where("bot", "=", bot).where("start", "<", keptFrom).execute();
  const kept = rows.flatMap((row) => (row.start < keptFrom ? [] : { ...row, entries: JSON.stringify(row.entries) }));
  for (const chunk of chunks(kept)) await db.insertInto("logs").values(chunk).execute();
}

/** The logs that are still kept of a game: those of these bots, or of both players. */
export async function findLogs(
  db: Db,
  game: string,
  bots: number[] | "both",
): Promise<{ colour: Colour; entries: LogEntry[] }[]> {
  const query = db
    .selectFrom("logs")
    .innerJoin("games", "games.seq", "logs.game")
    .select(["colour", "entries"])
    .where("games.id", "=", game);
  const rows = await (bots === "both" ? query : query.where("bot", "in", bots)).execute();
  return rows.map(({ colour, entries }) => ({ colour, entries: JSON.parse(entries) }));
}
