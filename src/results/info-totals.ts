import type { Standing } from "../../protocol/results.js";
import { infoSumsOf } from "../store/info-sums.js";
import type { Db } from "../store/schema.js";
import { competitionIds } from "../store/tallies.js";

/** A version's `info` over all its games under some rules. Unrated games count too, since they had their cost. */
export async function infoTotals(db: Db, version: number, rules: string): Promise<Standing["info"]> {
  const sums = await infoSumsOf(db, competitionIds(db).where("rules", "=", rules), version);
  return sums.get(version)?.meansAndTotals();
}
