import { type Kysely, sql } from "kysely";

/** Stores whether a competition is rated. So far that was true of all that no bot's owner had started. */
export async function up(db: Kysely<unknown>): Promise<void> {
  await db.schema
    .alterTable("competitions")
    .addColumn("rated", "integer", (column) => column.notNull().defaultTo(0))
    .execute();
  await sql`update competitions set rated = 1 where creator is null`.execute(db);
}
