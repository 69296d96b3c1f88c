import type { Kysely } from "kysely";

/** Marks a bot that was submitted without a URL, until it has connected and passed a practice request. */
export async function up(db: Kysely<unknown>): Promise<void> {
  await db.schema
    .alterTable("bots")
    .addColumn("unproven", "integer", (column) => column.notNull().defaultTo(0))
    .execute();
}
