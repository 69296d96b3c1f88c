import { Kysely, PostgresDialect, sql } from "kysely";
import { InputError } from "../../support/errors.js";
import { checkMigrations, migrate } from "../migrate.js";
import type { OpenDatabase, Tables } from "../schema.js";
import { connect, connectToSuitable, describeDatabase, isOutage, openPool, unusable } from "./connect.js";
import { LEASED_SESSION, WRITE_LOCK } from "./names.js";

/** A process that freezes in a transaction holds up every other writer for this long. */
const IDLE_TRANSACTION_MS = 5000;

export interface PostgresPlace {
  url: string;
  /** An `owner` migrates, and must hold the leader's lock. A `guest` needs the tables to be there. */
  role: "owner" | "guest";
  /** Nothing is written once this lease has ended. */
  lease?: string | undefined;
}

/** Checks that a lease is valid. It locks its row and its leader's, so neither can end during the transaction. */
const fence = (lease: string) => sql`
  select 1 from leases own join leases leader on leader.id = own.leader
  where own.id = ${lease} and own.until > clock_timestamp() for key share`;

export async function openPostgres({ url, role, lease }: PostgresPlace): Promise<OpenDatabase> {
  const settings = {
    application_name: lease ? LEASED_SESSION + lease : "c4arena",
    idle_in_transaction_session_timeout: lease ? IDLE_TRANSACTION_MS : 0,
    // Compiling a report's query takes longer than running it.
    jit: "off",
  };
  // Whoever has a lease has checked the database already.
  const first = await (lease ? connect(url) : connectToSuitable(url)).catch((error) => {
    throw role === "guest" && !lease ? unusable(url, error) : error;
  });
  await first.end();
  const db = new Kysely<Tables>({ dialect: new PostgresDialect({ pool: openPool(url, { size: 1, settings }) }) });
  try {
    if (role === "owner") await migrate(db, "postgres");
    else if (!lease) {
      await sql`select from leases limit 0`.execute(db);
      await checkMigrations(db);
    }
  } catch (error) {
    await db.destroy();
    if ((error as { code?: string }).code !== "42P01") throw role === "owner" ? error : unusable(url, error);
    throw new InputError(`There is no arena in ${describeDatabase(url)}. Start c4arena serve on it first.`);
  }
  return {
    db,
    // There is one writer at a time, as in SQLite. Games are then numbered in the order of their commits, which paging
    // relies on. It also means that duplicate games are always detected, and that transactions cannot deadlock.
    write: (change) =>
      db.transaction().execute(async (on) => {
        await sql`select pg_advisory_xact_lock(${sql.raw(WRITE_LOCK)})`.execute(on);
        if (lease && (await fence(lease).execute(on)).rows.length === 0) throw new LeaseEnded("The lease has ended.");
        return change(on);
      }),
    isLost: (error) => error instanceof LeaseEnded || isOutage(error),
    close: () => db.destroy(),
  };
}

class LeaseEnded extends Error {}
