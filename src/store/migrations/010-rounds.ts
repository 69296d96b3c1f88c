import type { Kysely } from "kysely";

/** Stores each round of a Swiss, a knockout or a playoff as it was paired. */
export async function up(db: Kysely<unknown>): Promise<void> {
  await db.schema
    .createTable("rounds")
    .addColumn("competition", "integer", (column) => column.notNull().references("competitions.id").onDelete("cascade"))
    .addColumn("firstPair", "bigint", (column) => column.notNull())
    .addColumn("paired", "text", (column) => column.notNull())
    .addPrimaryKeyConstraint("rounds_place", ["competition", "firstPair"])
    .execute();
}
