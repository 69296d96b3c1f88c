import type { Kysely } from "kysely";

/** A transcript's turns are now always written from the game's stones and analysis, so the stored copy goes. */
export const up = (db: Kysely<unknown>): Promise<void> =>
  db.schema.alterTable("analyses").dropColumn("turns").execute();
