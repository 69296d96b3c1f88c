import { chunks } from "./chunks.js";
import type { Db, Tables } from "./schema.js";

export type Outage = Tables["outages"];

export const listOutages = (db: Db): Promise<Outage[]> => db.selectFrom("outages").selectAll().execute();

export async function replaceOutages(db: Db, outages: Outage[]): Promise<void> {
  await db.deleteFrom("outages").execute();
  for (const chunk of chunks(outages)) await db.insertInto("outages").values(chunk).execute();
}
