import type { Kysely } from "kysely";
import type { Engine } from "./001-arena.js";

/** Adds start times, frozen entries, invitations, and what is said about a bot. */
export async function up(db: Kysely<unknown>, engine: Engine): Promise<void> {
  for (const column of ["author", "description", "invitation", "label"])
    await db.schema.alterTable("bots").addColumn(column, "text").execute();
  const competitions = db.schema.alterTable("competitions");
  await competitions.addColumn("startAt", "bigint").execute();
  await competitions.addColumn("startedAt", "bigint").execute();
  await competitions.addColumn("open", "integer", (column) => column.notNull().defaultTo(0)).execute();
  await competitions.addColumn("cancelledBy", "text").execute();
  await db.schema
    .createTable("entries")
    .addColumn("competition", "integer", (column) => column.notNull().references("competitions.id").onDelete("cascade"))
    .addColumn("version", "integer", (column) => column.notNull())
    .addColumn("bot", "integer", (column) => column.notNull())
    .addColumn("place", "text", (column) => column.notNull())
    .addColumn("repointedAt", "bigint")
    .addPrimaryKeyConstraint("entries_key", ["competition", "version"])
    .execute();
  await db.schema.createIndex("entries_bot").on("entries").column("bot").execute();
  await db.schema
    .createTable("invitations")
    .addColumn("id", engine === "sqlite" ? "integer" : "bigserial", (column) => column.primaryKey())
    .addColumn("code", "text", (column) => column.notNull().unique())
    .addColumn("label", "text", (column) => column.notNull())
    .addColumn("cells", "text", (column) => column.notNull())
    .execute();
}
