import type { DatabaseSyncInstance } from "@photostructure/sqlite";
import {
  CompiledQuery,
  type DatabaseConnection,
  type Driver,
  type QueryCompiler,
  SqliteAdapter,
  type SqliteDatabase,
  SqliteDialect,
  SqliteDriver,
  type SqliteStatement,
} from "kysely";
import { memoize } from "../support/memoize.js";
import { RecurringQueryCompiler, runsOf } from "./sqlite-compiler.js";

/** The driver leaves SQLite's code off the error of a statement that returns rows, so it is found by the message. */
const CODES = {
  "database or disk is full": "SQLITE_FULL",
  "database disk image is malformed": "SQLITE_CORRUPT",
  "malformed database schema": "SQLITE_CORRUPT",
  "file is not a database": "SQLITE_NOTADB",
  "attempt to write a readonly database": "SQLITE_READONLY",
  "unable to open database": "SQLITE_CANTOPEN",
  "disk I/O error": "SQLITE_IOERR",
  "database is locked": "SQLITE_BUSY",
};

/** Calls the driver, and gives a storage failure SQLite's code for it. */
export function withErrorCode<Result>(call: () => Result): Result {
  try {
    return call();
  } catch (error) {
    const failure = error as NodeJS.ErrnoException;
    const known = Object.entries(CODES).find(([message]) => failure.message.includes(message));
    if (known) failure.code = known[1];
    throw failure;
  }
}

/** Rows are read as arrays and named here, which is faster than the objects that the driver makes. */
function prepare(database: DatabaseSyncInstance, text: string): SqliteStatement {
  const statement = withErrorCode(() => database.prepare(text, { returnArrays: true }));
  const names = statement.columns().map((column) => column.name);
  const named = (values: unknown[]): object => {
    const row: Record<string, unknown> = {};
    for (let at = 0; at < names.length; at++) row[names[at]] = values[at];
    return row;
  };
  // The driver refuses `undefined`, which PostgreSQL's takes as null.
  const bound = (parameters: readonly unknown[]) => parameters.map((value) => value ?? null);
  const all = (parameters: readonly unknown[]) =>
    withErrorCode(() => runsOf(parameters).flatMap((run) => statement.all(...bound(run)))).map(named);
  const run = (parameters: readonly unknown[]) =>
    withErrorCode(() => runsOf(parameters).map((each) => statement.run(...bound(each)))).reduce((earlier, last) => ({
      ...last,
      changes: Number(earlier.changes) + Number(last.changes),
    }));
  return { reader: names.length > 0, all, run, iterate: (parameters) => all(parameters).values() };
}

/** Gives the driver the shape that Kysely expects. */
function adapt(database: DatabaseSyncInstance): SqliteDatabase {
  return { close: () => database.close(), prepare: memoize((text: string) => prepare(database, text), String) };
}

class WritersDriver extends SqliteDriver {
  constructor(private readonly database: DatabaseSyncInstance) {
    super({ database: adapt(database) });
  }

  /** A transaction that reads first and locks later fails at once if another process has written in between. */
  override async beginTransaction(connection: DatabaseConnection): Promise<void> {
    await connection.executeQuery(CompiledQuery.raw("begin immediate"));
  }

  /** On a full disk SQLite rolls back by itself, and a second rollback would fail and hide that cause. */
  override async rollbackTransaction(connection: DatabaseConnection): Promise<void> {
    if (this.database.isTransaction) await super.rollbackTransaction(connection);
  }
}

/** SQLite can change tables in a transaction. Saying so makes Kysely migrate in one, which survives `kill -9`. */
class TransactionalAdapter extends SqliteAdapter {
  override get supportsTransactionalDdl(): boolean {
    return true;
  }
}

/** Kysely's dialect for a driver with the API of `node:sqlite`, with transactions fit for writing and migrating. */
export class ArenaSqliteDialect extends SqliteDialect {
  constructor(private readonly database: DatabaseSyncInstance) {
    super({ database: adapt(database) });
  }

  override createDriver(): Driver {
    return new WritersDriver(this.database);
  }

  override createQueryCompiler(): QueryCompiler {
    return new RecurringQueryCompiler();
  }

  override createAdapter(): SqliteAdapter {
    return new TransactionalAdapter();
  }
}
