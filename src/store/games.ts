import { type ExpressionBuilder, sql } from "kysely";
import type { GameQuery } from "../../protocol/api.js";
import { ARENA_LIMITS } from "../../protocol/arena-limits.js";
import type { Clock, GameRecord } from "../../protocol/record.js";
import { recordReader, selectGames } from "./game-records.js";
import { ratedAt } from "./leaderboards.js";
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
  /** The ladder's clock, to find only rated games. Counts only together with `bot`. */
  ratedAt?: Clock | undefined;
  /** How the game ended for `bot`. */
  result?: GameQuery["result"];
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

function endsAs(eb: Games, side: "red" | "yellow", { bot, result }: GameFilter) {
  if (!bot || !result) return [];
  const redWins = (result === "win") === (side === "red");
  const isResult = eb("result", "=", result === "draw" ? "1/2-1/2" : redWins ? "1-0" : "0-1");
  if (result !== "forfeit") return [isResult];
  return [isResult, eb("seq", "in", eb.selectFrom("forfeits").select("game").where("bot", "=", bot.id))];
}

/**
 * SQLite would read a whole ladder by its index on competitions or rules to find one bot's games. These expressions
 * have the columns' values and no index, which leaves it the bot's.
 */
const UNINDEXED = { competition: sql<number>`competition + 0`, rules: sql<string>`(rules || '')` };

function matches(eb: Games, { id, competition, rules, bot }: GameFilter, { after, before }: Range) {
  return [
    id !== undefined && eb("id", "=", id),
    competition !== undefined && eb(bot ? UNINDEXED.competition : "competition", "=", competition),
    rules !== undefined && eb(bot ? UNINDEXED.rules : "rules", "=", rules),
    after !== undefined && eb("seq", ">", after),
    before !== undefined && eb("seq", "<", before),
  ].filter((condition) => condition !== false);
}

/** About how large a game is as JSON, where a stone takes some 25 times as much as its cell does here. */
const SIZE =
  sql<number>`25 * octet_length(cells) + coalesce(octet_length(notes), 0) + coalesce(octet_length(infos), 0)`.as(
    "size",
  );

/** The sequence numbers and sizes of the first games in the range, and of one more. */
async function findSizes(db: Db, filter: GameFilter, range: Range): Promise<{ seq: number; size: number }[]> {
  const { order, limit } = range;
  const page = db
    .selectFrom("games")
    .select(["seq", SIZE])
    .orderBy("seq", order)
    .limit(limit + 1);
  if (!filter.bot) return page.where((eb) => eb.and(matches(eb, filter, range))).execute();
  // Each colour gets its own query, which can stop early on its index. An OR of the two could not.
  const wanted = filter.ratedAt ? page.where(UNINDEXED.competition, "in", ratedAt(db, filter.ratedAt)) : page;
  const found = [];
  for (const [side, other] of SIDES) {
    const bots = (eb: Games) => [
      ...plays(eb, side, filter.bot),
      ...plays(eb, other, filter.opponent),
      ...endsAs(eb, side, filter),
    ];
    found.push(...(await wanted.where((eb) => eb.and([...bots(eb), ...matches(eb, filter, range)])).execute()));
  }
  return found.sort((one, other) => (order === "asc" ? one.seq - other.seq : other.seq - one.seq));
}

/** Reads up to `limit` games, but none beyond the one that reaches `bytes`. */
export async function findRows(db: Db, filter: GameFilter, range: Range & { bytes: number }, withTimes = true) {
  const found = await findSizes(db, filter, range);
  const seqs: number[] = [];
  let bytes = 0;
  for (const { seq, size } of found) {
    bytes += size;
    if (seqs.push(seq) === range.limit || bytes >= range.bytes) break;
  }
  if (seqs.length === 0) return { rows: [], hasMore: false };
  const page = selectGames(db, withTimes).orderBy("seq", range.order);
  const taken = { ...range, after: Math.min(...seqs) - 1, before: Math.max(...seqs) + 1 };
  const query = filter.bot
    ? page.where("seq", "in", seqs)
    : page.where((eb) => eb.and(matches(eb as Games, filter, taken)));
  return { rows: await query.execute(), hasMore: found.length > seqs.length };
}

export type Page = Pick<Range, "before" | "limit">;

/** A page of games, newest first, which ends early if they are large. `next` is the `before` of the following page. */
export async function findGames(
  db: Db,
  filter: GameFilter,
  { before, limit }: Page,
): Promise<{ games: GameRecord[]; next: number | undefined }> {
  const { rows, hasMore } = await findRows(db, filter, { before, order: "desc", limit, bytes: ARENA_LIMITS.pageBytes });
  return { games: rows.map(await recordReader(db, rows)), next: hasMore ? rows.at(-1)?.seq : undefined };
}

/** The game that a ladder's pair lacks. `red` and `yellow` are versions. */
export type ReturnGame = Pick<Tables["games"], "pair" | "red" | "yellow">;

const RECENT_GAMES = 1000;

/** The return games that a ladder's latest pairs lack, as after a stop. */
export async function returnGames(db: Db, competition: number): Promise<ReturnGame[]> {
  // Twice as many are read, because a recent game's twin may be a little older.
  const games = await db
    .selectFrom("games")
    .select(["pair", "red", "yellow"])
    .where("competition", "=", competition)
    .orderBy("seq", "desc")
    .limit(2 * RECENT_GAMES)
    .execute();
  const played = new Set(games.map(({ pair, red }) => `${pair} ${red}`));
  return games
    .slice(0, RECENT_GAMES)
    .flatMap(({ pair, red, yellow }) => (played.has(`${pair} ${yellow}`) ? [] : { pair, red: yellow, yellow: red }));
}

/** The sequence number of the newest game, or 0 if there is none. */
export async function lastSeq(db: Db): Promise<number> {
  const newest = await db
    .selectFrom("games")
    .select((eb) => eb.fn.max("seq").as("seq"))
    .executeTakeFirst();
  return newest?.seq ?? 0;
}

export const hasGame = async (db: Db, id: string): Promise<boolean> =>
  (await db.selectFrom("games").select("seq").where("id", "=", id).executeTakeFirst()) !== undefined;
