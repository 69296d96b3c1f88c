import type { Database } from "better-sqlite3";
import {
  CompiledQuery,
  type DatabaseConnection,
  type Driver,
  SqliteAdapter,
  SqliteDialect,
  SqliteDriver,
  type SqliteStatement,
} from "kysely";
import { remembering } from "../game/remembering.js";

/** A statement's memory is freed only by a full collection, so they are kept. Longer ones seldom come twice. */
const MAX_KEPT_CHARACTERS = 1000;

/** Rows read as arrays and named here take a third less time than the objects that better-sqlite3 makes. */
function prepare(database: Database, text: string): SqliteStatement {
  const statement = database.prepare(text);
  if (!statement.reader) return statement;
  const names = statement.columns().map((column) => column.name);
  const named = (values: unknown): object => {
    const row: Record<string, unknown> = {};
    for (let at = 0; at < names.length; at++) row[names[at]] = (values as unknown[])[at];
    return row;
  };
  return {
    reader: true,
    all: (parameters) => statement.raw().all(parameters).map(named),
    run: (parameters) => statement.run(parameters),
    iterate: (parameters) => statement.raw(false).iterate(parameters),
  };
}

class WritersDriver extends SqliteDriver {
  private readonly database: Database;

  constructor(database: Database) {
    const prepared = remembering((text: string) => prepare(database, text), String);
    super({
      database: {
        close: () => database.close(),
        prepare: (text) => (text.length > MAX_KEPT_CHARACTERS ? prepare(database, text) : prepared(text)),
      },
    });
    this.database = database;
  }

  /** A transaction that reads first and locks later fails at once if another process has written in between. */
  override async beginTransaction(connection: DatabaseConnection): Promise<void> {
    await connection.executeQuery(CompiledQuery.raw("begin immediate"));
  }

  /** On a full disk SQLite rolls back by itself, and a second rollback would fail and hide that cause. */
  override async rollbackTransaction(connection: DatabaseConnection): Promise<void> {
    if (this.database.inTransaction) await super.rollbackTransaction(connection);
  }
}

/** SQLite can change tables in a transaction. Saying so makes Kysely migrate in one, which survives `kill -9`. */
class TransactionalAdapter extends SqliteAdapter {
  override get supportsTransactionalDdl(): boolean {
    return true;
  }
}

/** Kysely's dialect for better-sqlite3, with transactions that are fit for writing and migrating. */
export class ArenaSqliteDialect extends SqliteDialect {
  private readonly database: Database;

  constructor(database: Database) {
    super({ database });
    this.database = database;
  }

  override createDriver(): Driver {
    return new WritersDriver(this.database);
  }

  override createAdapter(): SqliteAdapter {
    return new TransactionalAdapter();
  }
}
