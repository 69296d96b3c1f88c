import { sql } from "kysely";
import { InputError } from "../../support/errors.js";
import type { Db, Tables } from "../schema.js";
import { explainFault, openSqlite, requireArena } from "../sqlite.js";
import { describeDatabase, unusable } from "./connect.js";
import { tryToLead } from "./leases.js";
import { openPostgres } from "./open.js";
import { Session } from "./session.js";

const PAGE_ROWS = 2000;
const TIMEOUT_MS = 10_000;

/** Every table, each after those that it refers to, with the column that the database numbers. */
const NUMBERED: { [Name in keyof Tables]: keyof Tables[Name] | undefined } = {
  settings: undefined,
  bots: "id",
  versions: "id",
  competitions: "id",
  entries: undefined,
  invitations: "id",
  rounds: undefined,
  games: "seq",
  tallies: undefined,
  totals: undefined,
  forfeits: undefined,
  logs: undefined,
  analyses: undefined,
  ratings: undefined,
  outages: undefined,
};
const TABLES = Object.keys(NUMBERED) as (keyof Tables)[];

export type RowCounts = Record<keyof Tables, number>;

async function copyTable(from: Db, to: Db, name: keyof Tables, onPage: (rows: number) => void): Promise<void> {
  const table = sql.table(name);
  const pageAfter = async (position: number) => {
    const query = sql<{ position: number }>`
      select rowid as position, * from ${table} where rowid > ${position} order by rowid limit ${PAGE_ROWS}`;
    return (await query.execute(from)).rows;
  };
  for (let rows = await pageAfter(0); rows.length > 0; rows = await pageAfter(rows[rows.length - 1].position)) {
    const page = JSON.stringify(rows);
    await sql`insert into ${table} select * from json_populate_recordset(null::${table}, ${page})`.execute(to);
    onPage(rows.length);
  }
  const key = NUMBERED[name];
  if (key)
    await sql`select setval(pg_get_serial_sequence(${name}, ${key}), max(${sql.ref(key)})) from ${table}`.execute(to);
  await sql`analyze ${table}`.execute(to);
}

/** Copies a data folder into an empty database, wholly or not at all. Neither may be in use. */
export async function copyToPostgres(
  folder: string,
  url: string,
  onRows: (rows: RowCounts) => void,
): Promise<RowCounts> {
  const name = describeDatabase(url);
  requireArena(folder);
  const source = await openSqlite(folder, "owner");
  const closers = [source.close];
  try {
    const lock = await Session.open(url, { settings: {}, timeoutMs: TIMEOUT_MS });
    closers.push(async () => lock.close());
    if (!(await tryToLead(lock))) throw new InputError(`An arena is running on ${name}. Copy into an empty database.`);
    const target = await openPostgres({ url, role: "owner" });
    closers.push(target.close);
    return await target.write(async (to) => {
      if (await to.selectFrom("settings").select("key").executeTakeFirst())
        throw new InputError(`There already is an arena in ${name}. Copy into an empty database.`);
      const counts = Object.fromEntries(TABLES.map((table) => [table, 0])) as RowCounts;
      for (const table of TABLES) {
        await copyTable(source.db, to, table, (rows) => {
          counts[table] += rows;
          onRows(counts);
        });
      }
      return counts;
    });
  } catch (error) {
    const isSource = (error as NodeJS.ErrnoException).code?.startsWith("SQLITE_");
    throw isSource ? explainFault(folder, error) : unusable(url, error);
  } finally {
    for (const close of closers.reverse()) await close();
  }
}
