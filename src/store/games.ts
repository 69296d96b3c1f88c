import type { ExpressionBuilder } from "kysely";
import type { FileFormat } from "../../protocol/limits.js";
import { cursorOf } from "../../protocol/paging.js";
import type { GameRecord } from "../../protocol/record.js";
import { type Filling, Room } from "../notation/room.js";
import { formatGames, recordJson } from "../notation/write.js";
import { chunks } from "./chunks.js";
import { type Purpose, readerOf, selectGames } from "./game-records.js";
import type { Db, Tables } from "./schema.js";

/** A bot by its id, and perhaps one of its versions by number. */
export interface BotFilter {
  id: number;
  version?: number | undefined;
}

export interface GameFilter {
  id?: string | undefined;
  competition?: number | undefined;
  rules?: string | undefined;
  bot?: BotFilter | undefined;
  /** Counts only together with `bot`. */
  opponent?: BotFilter | undefined;
}

/** Games are paged by their sequence number, so that no query stays open while a client reads. */
interface Range {
  after?: number | undefined;
  before?: number | undefined;
  order: "asc" | "desc";
  limit: number;
}

type Games = ExpressionBuilder<Tables, "games">;

function plays(eb: Games, side: "red" | "yellow", bot: BotFilter | undefined) {
  if (!bot) return [];
  const isBot = eb(`${side}Bot`, "=", bot.id);
  if (bot.version === undefined) return [isBot];
  const version = eb
    .selectFrom("versions")
    .select("versions.id")
    .where("bot", "=", bot.id)
    .where("number", "=", bot.version);
  return [isBot, eb(side, "=", version)];
}

function matches(eb: Games, { id, competition, rules }: GameFilter, { after, before }: Range) {
  return [
    id !== undefined && eb("id", "=", id),
    competition !== undefined && eb("competition", "=", competition),
    rules !== undefined && eb("rules", "=", rules),
    after !== undefined && eb("seq", ">", after),
    before !== undefined && eb("seq", "<", before),
  ].filter((condition) => condition !== false);
}

async function findRows(db: Db, filter: GameFilter, range: Range, purpose: Purpose = "record") {
  const { order, limit } = range;
  const page = selectGames(db, purpose).orderBy("seq", order).limit(limit);
  if (!filter.bot) return page.where((eb) => eb.and(matches(eb as Games, filter, range))).execute();
  // One query a colour, since each can then stop early on its own index, which an OR of the two cannot.
  const seqs: number[] = [];
  for (const [side, other] of [
    ["red", "yellow"],
    ["yellow", "red"],
  ] as const) {
    const rows = await db
      .selectFrom("games")
      .select("seq")
      .where((eb) =>
        eb.and([...plays(eb, side, filter.bot), ...plays(eb, other, filter.opponent), ...matches(eb, filter, range)]),
      )
      .orderBy("seq", order)
      .limit(limit)
      .execute();
    seqs.push(...rows.map((row) => row.seq));
  }
  return seqs.length === 0 ? [] : page.where("seq", "in", seqs).execute();
}

type Page = Pick<Range, "before" | "limit">;

/** Newest first. `next` is the `before` of the following page. */
async function findPage(db: Db, filter: GameFilter, { before, limit }: Page) {
  const found = await findRows(db, filter, { before, order: "desc", limit: limit + 1 });
  const { record } = await readerOf(db, found);
  return { rows: found.slice(0, limit), record, next: found.length > limit ? found[limit - 1].seq : undefined };
}

export async function findGames(
  db: Db,
  filter: GameFilter,
  page: Page,
): Promise<{ games: GameRecord[]; next: number | undefined }> {
  const { rows, record, next } = await findPage(db, filter, page);
  return { games: rows.map(record), next };
}

/** Writes the API's page of games into `memory`. As objects, they would take several times as long to cross a thread. */
export async function gamePageJson(
  db: Db,
  filter: GameFilter,
  page: Page,
  memory: SharedArrayBuffer,
): Promise<Filling> {
  const { rows, record, next } = await findPage(db, filter, page);
  const room = new Room(memory);
  room.write('{"games":[');
  for (const [at, row] of rows.entries()) room.write((at ? "," : "") + recordJson(record(row)));
  room.write(`],"next":${JSON.stringify(cursorOf(next))}}`);
  return room.filling;
}

/** Where a download has got to. `before` is fixed by its first page, so that it ends while games go on. */
export interface DownloadCursor {
  after: number;
  before: number;
}

/** So few games at a time are garbage before the collector would have to move them. */
const QUERY_GAMES: Record<Purpose, number> = { centre: 200, transcript: 200, record: 50 };
const FORMAT_GAMES = 10;
const PAGE_BYTES = 400_000;

async function wholeRange(db: Db): Promise<DownloadCursor> {
  const newest = await db
    .selectFrom("games")
    .select((eb) => eb.fn.max("seq").as("seq"))
    .executeTakeFirst();
  return { after: 0, before: (newest?.seq ?? 0) + 1 };
}

/** Writes the next piece of a download into `memory`, oldest game first. */
export async function transcriptPage(
  db: Db,
  filter: GameFilter,
  format: FileFormat,
  memory: SharedArrayBuffer,
  cursor?: DownloadCursor,
): Promise<{ filling: Filling; next: DownloadCursor | undefined }> {
  const purpose = format === "centre" ? format : format === "jsonl" ? "record" : "transcript";
  const room = new Room(memory);
  const { filling } = room;
  if (!cursor) room.write(formatGames([], format));
  let next: DownloadCursor | undefined = cursor ?? (await wholeRange(db));
  while (next && filling.bytes < PAGE_BYTES && !filling.overflow) {
    const rows = await findRows(db, filter, { ...next, order: "asc", limit: QUERY_GAMES[purpose] }, purpose);
    const { record, centre } = await readerOf(db, rows);
    for (const some of chunks(rows, FORMAT_GAMES))
      room.write(
        format === "centre" ? some.map(centre).join("") : formatGames(some.map(record), format, { first: false }),
      );
    next = rows.length < QUERY_GAMES[purpose] ? undefined : { ...next, after: rows[rows.length - 1].seq };
  }
  return { filling, next };
}
