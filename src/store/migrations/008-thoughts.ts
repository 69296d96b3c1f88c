import { type Kysely, sql } from "kysely";

/** Stores the `info` and `log` of replies, and counts retries. A bot's games can be found by their result. */
export async function up(db: Kysely<unknown>): Promise<void> {
  const statements = [
    sql`alter table games add column infos text`,
    sql`alter table totals add column info text`,
    sql`alter table totals add column retries bigint not null default 0`,
    sql`create table logs (
      game bigint not null, colour integer not null, bot integer not null,
      start bigint not null, bytes integer not null, entries text not null, primary key (game, colour)
    )`,
    sql`create index logs_bot on logs (bot, start, bytes)`,
    sql`drop index "games_redBot"`,
    sql`drop index "games_yellowBot"`,
    sql`create index "games_redBot" on games ("redBot", seq, red, yellow, "yellowBot", competition, rules, result)`,
    sql`create index "games_yellowBot" on games ("yellowBot", seq, red, yellow, "redBot", competition, rules, result)`,
  ];
  for (const statement of statements) await statement.execute(db);
}
