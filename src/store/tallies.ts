import type { Tally } from "../rating/tally.js";
import { chunks } from "./chunks.js";
import type { Db } from "./schema.js";

/** The ids of some competitions, as a query. */
export type Competitions = ReturnType<typeof competitionIds>;

export const competitionIds = (db: Db) => db.selectFrom("competitions").select("competitions.id");

const COUNTS = ["redWins", "draws", "yellowWins", "redForfeits", "yellowForfeits", "repeats"] as const;
const WORDS = 2 + COUNTS.length;
/** Rows are read in small batches, so that the garbage collector finds them dead and need not copy them. */
const REDS_PER_QUERY = 16;

/** Tallies as plain integers. A large ladder has a million, which as objects would take five times the memory. */
export class PackedTallies implements Iterable<Tally> {
  private readonly pages: Int32Array[] = [];

  add(tallies: Tally[]): void {
    const page = new Int32Array(WORDS * tallies.length);
    tallies.forEach(({ red, yellow, redWins, draws, yellowWins, redForfeits, yellowForfeits, repeats }, at) => {
      page.set([red, yellow, redWins, draws, yellowWins, redForfeits, yellowForfeits, repeats], WORDS * at);
    });
    this.pages.push(page);
  }

  *[Symbol.iterator](): Generator<Tally> {
    for (const page of this.pages) {
      for (let at = 0; at < page.length; ) {
        yield {
          red: page[at++],
          yellow: page[at++],
          redWins: page[at++],
          draws: page[at++],
          yellowWins: page[at++],
          redForfeits: page[at++],
          yellowForfeits: page[at++],
          repeats: page[at++],
        };
      }
    }
  }
}

/** The versions that have games in these competitions, in ascending order. */
export async function playersIn(db: Db, competitions: Competitions): Promise<number[]> {
  const rows = await db
    .selectFrom("totals")
    .select("version")
    .distinct()
    .where("competition", "in", competitions)
    .orderBy("version")
    .execute();
  return rows.map((row) => row.version);
}

/** The tally of each ordered pairing of `players`, summed over the competitions. `players` is in ascending order. */
export async function talliesOf(db: Db, competitions: Competitions, players: number[]): Promise<PackedTallies> {
  const wanted = new Set(players);
  const query = db
    .selectFrom("tallies")
    .select(({ fn }) => ["red", "yellow", ...COUNTS.map((name) => fn.sum<number>(name).as(name))])
    .where("competition", "in", competitions)
    .groupBy(["red", "yellow"]);
  const tallies = new PackedTallies();
  for (const reds of chunks(players, REDS_PER_QUERY)) {
    const rows = await query.where((eb) => eb.between("red", reds[0], reds[reds.length - 1])).execute();
    tallies.add(rows.filter(({ red, yellow }) => wanted.has(red) && wanted.has(yellow)));
  }
  return tallies;
}

/** Each version's reply times and accuracy counts, summed over the competitions. */
export function totalsOf(db: Db, competitions: Competitions) {
  return db
    .selectFrom("totals")
    .select(({ fn }) => [
      "version",
      fn.sum<number>("replies").as("replies"),
      fn.sum<number>("replyMs").as("replyMs"),
      fn.sum<number>("analysedGames").as("analysedGames"),
      fn.sum<number>("keptMoves").as("keptMoves"),
      fn.sum<number>("criticalMoves").as("criticalMoves"),
      fn.sum<number>("retries").as("retries"),
    ])
    .where("competition", "in", competitions)
    .groupBy("version")
    .execute();
}
