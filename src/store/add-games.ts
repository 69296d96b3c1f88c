import { hash } from "node:crypto";
import { type Insertable, sql } from "kysely";
import { parseRules } from "../game/rules.js";
import { isForfeit } from "../game/types.js";
import { variantOf } from "../game/variant.js";
import { emptyTally } from "../rating/tally.js";
import type { PlayedGame } from "../referee/played-game.js";
import { chunks } from "./chunks.js";
import { addInfoSums, InfoSums } from "./info-sums.js";
import { addLogs, type NewLog } from "./logs.js";
import { type Db, type Tables, today } from "./schema.js";

export type Slot = Pick<Tables["games"], "competition" | "red" | "yellow" | "pair">;

export interface FinishedGame
  extends PlayedGame,
    Slot,
    Pick<Tables["games"], "redBot" | "yellowBot" | "rules" | "endedAt"> {}

/** What became of a game: it is `new`, a `repeat` of an earlier one, or `dropped` because its slot was filled. */
export type Receipt = "new" | "repeat" | "dropped";

type GameRow = Insertable<Tables["games"]>;
type Added = { game: FinishedGame; seq: number; repeat: number };

function rowOf(game: FinishedGame): GameRow {
  const { id, competition, red, yellow, pair, redBot, yellowBot, rules, result, termination, opening, endedAt } = game;
  const cells = JSON.stringify(game.cells);
  const digest = hash("sha1", `${competition} ${red} ${yellow} ${result} ${termination} ${cells}`);
  return {
    id,
    competition,
    red,
    yellow,
    pair,
    redBot,
    yellowBot,
    rules,
    result,
    termination,
    opening,
    cells,
    timesMs: JSON.stringify(game.timesMs),
    notes: game.notes.length > 0 ? JSON.stringify(game.notes) : null,
    infos: game.infos ? JSON.stringify(game.infos) : null,
    fingerprint: Number.parseInt(digest.slice(0, 13), 16),
    repeat: 0,
    analysed: 0,
    endedAt,
  };
}

async function insert(db: Db, games: FinishedGame[]): Promise<Added[]> {
  const rows = games.map(rowOf);
  const fingerprints = rows.map((row) => row.fingerprint);
  const earlier = await db
    .selectFrom("games")
    .select("fingerprint")
    .distinct()
    .where("fingerprint", "in", fingerprints)
    .execute();
  const seen = new Set(earlier.map((row) => row.fingerprint));
  for (const row of rows) {
    if (seen.has(row.fingerprint)) row.repeat = 1;
    seen.add(row.fingerprint);
  }
  const { numInsertedOrUpdatedRows: count } = await db
    .insertInto("games")
    .values(rows)
    .onConflict((conflict) => conflict.doNothing())
    .executeTakeFirstOrThrow();
  // There is one writer at a time, so the new games are the last. With `returning`, SQLite inserts at a third of the speed.
  const inserted = await db
    .selectFrom("games")
    .select(["id", "seq"])
    .orderBy("seq", "desc")
    .limit(Number(count))
    .execute();
  const seqs = new Map(inserted.map(({ id, seq }) => [id, seq]));
  return games.flatMap((game, at) => {
    const seq = seqs.get(game.id);
    return seq === undefined ? [] : { game, seq, repeat: rows[at].repeat };
  });
}

export function entry<Key, Row>(rows: Map<Key, Row>, key: Key, create: () => Row): Row {
  if (!rows.has(key)) rows.set(key, create());
  return rows.get(key) as Row;
}

/** For an upsert: adds the new row's value to each of these columns. */
export const adding = (table: string, names: string[]) =>
  Object.fromEntries(names.map((name) => [name, sql`${sql.ref(`${table}.${name}`)} + ${sql.ref(`excluded.${name}`)}`]));

async function addTallies(db: Db, added: Added[]): Promise<void> {
  const tallies = new Map<string, Insertable<Tables["tallies"]>>();
  for (const { game, repeat } of added) {
    const { competition, red, yellow, result } = game;
    const tally = entry(tallies, `${competition} ${red} ${yellow}`, () => ({
      competition,
      ...emptyTally(red, yellow),
    }));
    tally[result === "1-0" ? "redWins" : result === "0-1" ? "yellowWins" : "draws"]++;
    if (isForfeit(game.termination)) tally[result === "1-0" ? "yellowForfeits" : "redForfeits"]++;
    tally.repeats += repeat;
  }
  const counts = adding("tallies", ["redWins", "draws", "yellowWins", "redForfeits", "yellowForfeits", "repeats"]);
  await db
    .insertInto("tallies")
    .values([...tallies.values()])
    .onConflict((conflict) => conflict.columns(["competition", "red", "yellow"]).doUpdateSet(counts))
    .execute();
}

const NO_TOTALS = {
  replies: 0,
  replyMs: 0,
  analysedGames: 0,
  keptMoves: 0,
  criticalMoves: 0,
  retries: 0,
  info: null,
  dayGames: 0,
};

/** What is to be added to a version's totals in a competition. */
export const totalOf = (totals: Map<string, Tables["totals"]>, competition: number, version: number, day: number) =>
  entry(totals, `${competition} ${version}`, () => ({ competition, version, day, ...NO_TOTALS }));

async function addTotals(db: Db, added: Added[]): Promise<void> {
  const day = today();
  const totals = new Map<string, Tables["totals"]>();
  const infoSums = new Map<Tables["totals"], InfoSums>();
  for (const { game } of added) {
    const { competition, opening, timesMs } = game;
    const { turns } = variantOf(parseRules(game.rules));
    const sides = [game.red, game.yellow].map((version) => totalOf(totals, competition, version, day));
    for (const side of sides) side.dayGames++;
    for (let reply = 0; reply < timesMs.length; reply++) {
      const side = sides[turns.playerAt(opening + reply) - 1];
      side.replies++;
      side.replyMs += timesMs[reply];
    }
    for (const { stone, retries = 0 } of game.notes) sides[turns.playerAt(stone) - 1].retries += retries;
    for (const [stone, info] of game.infos ?? []) {
      const sums = entry(infoSums, sides[turns.playerAt(stone) - 1], () => new InfoSums());
      for (const name in info) sums.add(name, 1, info[name]);
    }
    if (game.evidence?.termination === "timeout") {
      const loser = sides[game.result === "0-1" ? 0 : 1];
      loser.replies++;
      loser.replyMs += game.evidence.elapsedMs;
    }
  }
  const dayGames = sql<number>`excluded."dayGames" + case when totals.day = excluded.day then totals."dayGames" else 0 end`;
  await db
    .insertInto("totals")
    .values([...totals.values()])
    .onConflict((conflict) =>
      conflict
        .columns(["competition", "version"])
        .doUpdateSet({ ...adding("totals", ["replies", "replyMs", "retries"]), day, dayGames }),
    )
    .execute();
  for (const [{ competition, version }, sums] of infoSums) await addInfoSums(db, { competition, version }, sums);
}

async function addGameLogs(db: Db, added: Added[]): Promise<void> {
  const byBot = new Map<number, NewLog[]>();
  for (const { game, seq } of added) {
    for (const log of game.logs ?? [])
      entry(byBot, log.colour === 1 ? game.redBot : game.yellowBot, (): NewLog[] => []).push({ ...log, game: seq });
  }
  for (const [bot, logs] of byBot) await addLogs(db, bot, logs);
}

async function addForfeits(db: Db, added: Added[]): Promise<void> {
  const rows = added.flatMap(({ game, seq }) => {
    const { competition, evidence } = game;
    if (!evidence) return [];
    const [bot, version] = game.result === "0-1" ? [game.redBot, game.red] : [game.yellowBot, game.yellow];
    return { game: seq, competition, bot, version, code: evidence.code, evidence: JSON.stringify(evidence) };
  });
  if (rows.length > 0) await db.insertInto("forfeits").values(rows).execute();
}

async function countInCompetitions(db: Db, added: Added[]): Promise<void> {
  for (const id of new Set(added.map(({ game }) => game.competition))) {
    const pairs = added.filter(({ game }) => game.competition === id).map(({ game }) => game.pair);
    const last = Math.max(...pairs);
    await db
      .updateTable("competitions")
      .set((eb) => ({
        games: eb("games", "+", pairs.length),
        // Without `eb.val`, the number would be written into the SQL, and the statement could not be reused.
        lastPair: eb.case().when("lastPair", "<", last).then(eb.val(last)).else(eb.ref("lastPair")).end(),
      }))
      .where("id", "=", id)
      .execute();
  }
}

/** Stores games with everything that is counted from them. Storing a game twice changes nothing. */
export async function addGames(db: Db, games: FinishedGame[]): Promise<Receipt[]> {
  const receipts = new Map<string, Receipt>();
  for (const chunk of chunks(games)) {
    const added = await insert(db, chunk);
    if (added.length === 0) continue;
    for (const count of [addTallies, addTotals, addForfeits, addGameLogs, countInCompetitions]) await count(db, added);
    for (const { game, repeat } of added) receipts.set(game.id, repeat ? "repeat" : "new");
  }
  return games.map((game) => receipts.get(game.id) ?? "dropped");
}
