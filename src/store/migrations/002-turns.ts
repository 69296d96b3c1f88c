import type { Kysely } from "kysely";

/** Earlier analyses keep a null here, and their turns are written out when they are asked for. */
export const up = (db: Kysely<unknown>): Promise<void> =>
  db.schema.alterTable("analyses").addColumn("turns", "text").execute();
