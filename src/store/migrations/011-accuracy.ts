import { type Kysely, sql } from "kysely";
import type { GameRecord } from "../../../protocol/record.js";
import { moveRecordsOf } from "../../referee/played-game.js";
import { accuracyOf } from "../../solver/accuracy.js";
import { unpackAnalysis } from "../packed-analysis.js";

const COLUMNS = ["analysedGames", "redKept", "redCritical", "yellowKept", "yellowCritical"];
const PAGE_GAMES = 2000;

interface Analysed extends Record<"seq" | "competition" | "red" | "yellow" | "opening" | "complete", number> {
  rules: string;
  cells: string;
  moves: string;
}

/** What a game adds to each of `COLUMNS`. */
function countsOf({ rules, opening, cells, complete, moves: packed }: Analysed): number[] {
  const moves = moveRecordsOf(rules, { cells: JSON.parse(cells), opening, timesMs: [], notes: [] });
  const record = { rules, opening, moves } as GameRecord;
  unpackAnalysis(record, packed);
  const { red, yellow } = accuracyOf(record);
  const isCovered = complete === 1 || red.critical + yellow.critical > 0;
  return [Number(isCovered), red.kept, red.critical, yellow.kept, yellow.critical];
}

async function addToTallies(db: Kysely<unknown>, games: Analysed[]): Promise<void> {
  const pairings = new Map<string, { game: Analysed; counts: number[] }>();
  for (const game of games) {
    const key = `${game.competition} ${game.red} ${game.yellow}`;
    const before = pairings.get(key)?.counts;
    pairings.set(key, { game, counts: countsOf(game).map((count, at) => count + (before?.[at] ?? 0)) });
  }
  for (const { game, counts } of pairings.values()) {
    const sums = COLUMNS.map((name, at) => sql`${sql.ref(name)} = ${sql.ref(name)} + ${counts[at]}`);
    await sql`update tallies set ${sql.join(sums)}
      where competition = ${game.competition} and red = ${game.red} and yellow = ${game.yellow}`.execute(db);
  }
}

/** Counts accuracy by pairing too, so that a leaderboard can leave out the games against a disqualified bot. */
export async function up(db: Kysely<unknown>): Promise<void> {
  for (const name of COLUMNS)
    await sql`alter table tallies add column ${sql.ref(name)} integer not null default 0`.execute(db);
  for (let after = 0; ; ) {
    const { rows } = await sql<Analysed>`
      select seq, competition, red, yellow, rules, opening, cells, complete, moves
      from analyses join games on games.seq = analyses.game
      where analyses.game > ${after} order by analyses.game limit ${PAGE_GAMES}`.execute(db);
    if (rows.length === 0) return;
    await addToTallies(db, rows);
    after = rows[rows.length - 1].seq;
  }
}
