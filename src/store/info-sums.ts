import { MAX_TOTALLED_NAMES } from "../../protocol/limits.js";
import type { Standing } from "../../protocol/results.js";
import type { Db } from "./schema.js";
import type { Competitions } from "./tallies.js";

type Sum = [replies: number, total: number];

/** Sums of fractions gather rounding errors, which this many digits leave out. */
const tidy = (number: number): number => (Number.isInteger(number) ? number : Number(number.toPrecision(12)));

/** For each name in a bot's `info`: how many replies had it, and what they add up to. */
export class InfoSums extends Map<string, Sum> {
  add(name: string, replies: number, total: number): void {
    const sum = this.get(name);
    if (sum) {
      sum[0] += replies;
      sum[1] += total;
    } else if (this.size < MAX_TOTALLED_NAMES) this.set(name, [replies, total]);
  }

  addAll(sums: Iterable<[string, Sum]>): this {
    for (const [name, [replies, total]] of sums) this.add(name, replies, total);
    return this;
  }

  meansAndTotals(): Standing["info"] {
    return Object.fromEntries(
      [...this].map(([name, [replies, total]]) => [name, { mean: tidy(total / replies), total: tidy(total) }]),
    );
  }
}

/** Adds to a version's sums. Its row must be there already. */
export async function addInfoSums(
  db: Db,
  row: { competition: number; version: number },
  sums: InfoSums,
): Promise<void> {
  const stored = await db
    .selectFrom("totals")
    .select("info")
    .where((eb) => eb.and(row))
    .executeTakeFirstOrThrow();
  const info = JSON.stringify([...new InfoSums(JSON.parse(stored.info ?? "[]")).addAll(sums)]);
  await db
    .updateTable("totals")
    .set({ info })
    .where((eb) => eb.and(row))
    .execute();
}

/** Each version's sums over the competitions, or those of only one. */
export async function infoSumsOf(db: Db, competitions: Competitions, only?: number): Promise<Map<number, InfoSums>> {
  const rows = await db
    .selectFrom("totals")
    .select(["version", "info"])
    .where("competition", "in", competitions)
    .where("info", "is not", null)
    .$if(only !== undefined, (query) => query.where("version", "=", only as number))
    .orderBy("competition")
    .execute();
  const sums = new Map<number, InfoSums>();
  for (const { version, info } of rows)
    sums.set(version, (sums.get(version) ?? new InfoSums()).addAll(JSON.parse(info as string)));
  return sums;
}
