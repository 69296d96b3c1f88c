import { type Kysely, sql } from "kysely";

/** Stores the client that submitted each bot, and whether other owners may challenge it. */
export async function up(db: Kysely<unknown>): Promise<void> {
  await db.schema.alterTable("bots").addColumn("client", "text").execute();
  await db.schema
    .alterTable("bots")
    .addColumn("challenges", "integer", (column) => column.notNull().defaultTo(1))
    .execute();
  // Nobody knows where the earlier bots came from, so each is a client of its own.
  await sql`update bots set client = 'bot ' || id where "tokenHash" is not null`.execute(db);
}
