import { closeSync, existsSync, mkdirSync, openSync, statSync, truncateSync } from "node:fs";
import { join, resolve } from "node:path";
import { DatabaseSync, type DatabaseSyncInstance } from "@photostructure/sqlite";
import { Kysely, sql } from "kysely";
import { InputError } from "../support/errors.js";
import { storageFault } from "./errors.js";
import { checkMigrations, migrate } from "./migrate.js";
import type { Db, OpenDatabase, Tables } from "./schema.js";
import { ArenaSqliteDialect, withErrorCode } from "./sqlite-dialect.js";

export const DATABASE_FILE = "c4arena.db";
const LOCK_FILE = "c4arena.lock";
const LOCK_WAIT_MS = 200;
const BUSY_WAIT_MS = 5000;
/** The operating system caches the file too, so a larger cache would only hold it twice. */
const CACHE_KIB = 2048;
const WAL_LIMIT_BYTES = 64 * 1024 * 1024;
/** SQLite's default, which every c4arena database has. */
const PAGE_BYTES = 4096;

// Without `fullfsync`, macOS leaves a commit in the drive's cache.
const PRAGMAS = `
  pragma journal_mode = wal;
  pragma synchronous = full;
  pragma fullfsync = on;
  pragma cache_size = -${CACHE_KIB};
  pragma journal_size_limit = ${WAL_LIMIT_BYTES};`;

/** `owner` creates, locks and migrates the folder. A `guest` uses a folder that may be in use by its owner. */
export type Role = "owner" | "guest";

const sizeOf = (path: string): number => statSync(path, { throwIfNoEntry: false })?.size ?? 0;

/** The path is made absolute, since SQLite reads one that starts with `file:` as a URL. */
const connect = (path: string, timeout: number): DatabaseSyncInstance =>
  withErrorCode(() => new DatabaseSync(resolve(path), { timeout }));

/** Holds SQLite's own file lock, which the system releases however the process ends. */
function lock(folder: string): DatabaseSyncInstance {
  const path = join(folder, LOCK_FILE);
  const file = connect(path, LOCK_WAIT_MS);
  try {
    withErrorCode(() => file.exec("pragma journal_mode = memory; begin exclusive"));
    return file;
  } catch (error) {
    file.close();
    if ((error as NodeJS.ErrnoException).code === "SQLITE_BUSY")
      throw new InputError(`Another c4arena process is using ${folder}. Stop it first, or choose another folder.`);
    if (sizeOf(path) === 0) throw error;
    // The lock file should always be empty, so whatever is in it can be thrown away.
    truncateSync(path);
    return lock(folder);
  }
}

const noArena = (folder: string): InputError =>
  new InputError(`There is no arena in ${folder}. Name its folder with --data.`);

const foreign = (path: string): InputError =>
  new InputError(`${path} is not a c4arena database. Choose another folder.`);

/** Turns a storage failure into a message for the user. Any other error is returned as it is. */
export function explainFault(folder: string, error: unknown): unknown {
  const fault = storageFault(error);
  return fault ? new InputError(`Cannot use ${join(folder, DATABASE_FILE)}. ${fault}`) : error;
}

export function requireArena(folder: string): void {
  if (sizeOf(join(folder, DATABASE_FILE)) === 0) throw noArena(folder);
}

/** Returns true if the file has c4arena's tables and false if it has none. Any other file is refused, unchanged. */
async function hasTables(db: Db, path: string): Promise<boolean> {
  const { rows } = await sql<{ name: string }>`select name from sqlite_schema where type = 'table'`.execute(db);
  const names = rows.map((row) => row.name);
  const migrated = names.includes("kysely_migration") && (await checkMigrations(db)) > 0;
  if (!migrated && names.some((name) => !name.startsWith("kysely_"))) throw foreign(path);
  // SQLite would read a page that is cut short as zeros. That is safe only if the write-ahead log may hold the page.
  if (sizeOf(path) % PAGE_BYTES !== 0 && sizeOf(`${path}-wal`) === 0)
    throw Object.assign(new Error("The file ends within a page."), { code: "SQLITE_CORRUPT" });
  return migrated;
}

/** The driver lets go of the file only when its statements have been collected, or this thread ends. */
export async function openSqlite(folder: string, role: Role): Promise<OpenDatabase> {
  const path = join(folder, DATABASE_FILE);
  const connections: DatabaseSyncInstance[] = [];
  const close = async (): Promise<void> => {
    for (const connection of connections.splice(0)) connection.close();
  };
  try {
    if (role === "guest") requireArena(folder);
    else if (!existsSync(path)) {
      mkdirSync(folder, { recursive: true });
      // The file holds bots' URLs and secrets. SQLite gives its journal files the same mode.
      closeSync(openSync(path, "a", 0o600));
    }
    const database = connect(path, BUSY_WAIT_MS);
    connections.push(database);
    const db = new Kysely<Tables>({ dialect: new ArenaSqliteDialect(database) });
    if (!(await hasTables(db, path)) && role === "guest") throw noArena(folder);
    if (role === "owner") connections.push(lock(folder));
    withErrorCode(() => database.exec(PRAGMAS));
    if (role === "owner") await migrate(db, "sqlite");
    return { db, write: (change) => db.transaction().execute(change), close };
  } catch (error) {
    await close();
    if ((error as NodeJS.ErrnoException).code === "SQLITE_NOTADB") throw foreign(path);
    throw explainFault(folder, error);
  }
}
