import type { Kysely } from "kysely";

/** Numbers the class list that last named each invitation, so that namesakes in two lists stay apart. */
export async function up(db: Kysely<unknown>): Promise<void> {
  await db.schema
    .alterTable("invitations")
    .addColumn("list", "integer", (column) => column.notNull().defaultTo(0))
    .execute();
}
