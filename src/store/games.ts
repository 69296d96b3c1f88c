import type { ExpressionBuilder } from "kysely";
import type { GameRecord } from "../../protocol/record.js";
import { recordReader, selectGames } from "./game-records.js";
import { type Db, SIDES, type Tables } from "./schema.js";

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

export async function findRows(db: Db, filter: GameFilter, range: Range, withTimes = true) {
  const { order, limit } = range;
  const page = selectGames(db, withTimes).orderBy("seq", order).limit(limit);
  if (!filter.bot) return page.where((eb) => eb.and(matches(eb as Games, filter, range))).execute();
  // Each colour gets its own query, which can stop early on its index. An OR of the two could not.
  const seqs: number[] = [];
  for (const [side, other] of SIDES) {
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

export type Page = Pick<Range, "before" | "limit">;

/** A page of games, newest first. `next` is the `before` of the following page. */
export async function findGames(
  db: Db,
  filter: GameFilter,
  { before, limit }: Page,
): Promise<{ games: GameRecord[]; next: number | undefined }> {
  const rows = await findRows(db, filter, { before, order: "desc", limit: limit + 1 });
  const games = rows.slice(0, limit).map(await recordReader(db, rows));
  return { games, next: rows.length > limit ? rows[limit - 1].seq : undefined };
}

/** The sequence number of the newest game, or 0 if there is none. */
export async function lastSeq(db: Db): Promise<number> {
  const newest = await db
    .selectFrom("games")
    .select((eb) => eb.fn.max("seq").as("seq"))
    .executeTakeFirst();
  return newest?.seq ?? 0;
}
