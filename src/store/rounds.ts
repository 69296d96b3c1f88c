import type { PairedRound } from "../formats/stage.js";
import type { Db } from "./schema.js";

/** Stores a round, or replaces it. Its first pair number names it. */
export async function storeRound(db: Db, competition: number, round: PairedRound): Promise<void> {
  const paired = JSON.stringify(round);
  await db
    .insertInto("rounds")
    .values({ competition, firstPair: round.firstPair, paired })
    .onConflict((conflict) => conflict.columns(["competition", "firstPair"]).doUpdateSet({ paired }))
    .execute();
}

/** A tournament's stored rounds in order, from those that begin after a pair number. */
export async function roundsOf(db: Db, competition: number, afterPair = 0): Promise<PairedRound[]> {
  const rows = await db
    .selectFrom("rounds")
    .select("paired")
    .where("competition", "=", competition)
    .where("firstPair", ">", afterPair)
    .orderBy("firstPair")
    .execute();
  return rows.map(({ paired }) => JSON.parse(paired));
}
