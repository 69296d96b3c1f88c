import { closeSync, existsSync, mkdirSync, openSync } from "node:fs";
import { join } from "node:path";
import Database from "better-sqlite3";
import { Kysely } from "kysely";
import { InputError } from "../game/errors.js";
import { migrate } from "./migrate.js";
import type { OpenDatabase, Tables } from "./schema.js";
import { ArenaSqliteDialect } from "./sqlite-dialect.js";

export const DATABASE_FILE = "c4arena.db";
const LOCK_FILE = "c4arena.lock";
/** The system caches the file too, so more would only be held twice. */
const CACHE_KIB = 2048;
const WAL_LIMIT_BYTES = 64 * 1024 * 1024;

/** `owner` creates, locks and migrates the folder. A `guest` uses a folder that may be in use by its owner. */
export type Role = "owner" | "guest";

/** Holds SQLite's own file lock, which the system releases however the process ends. */
function lock(folder: string): Database.Database {
  const file = new Database(join(folder, LOCK_FILE), { timeout: 200 });
  try {
    file.pragma("journal_mode = memory");
    return file.exec("begin exclusive");
  } catch (error) {
    file.close();
    if ((error as { code?: string }).code !== "SQLITE_BUSY") throw error;
    throw new InputError(`Another c4arena process is using ${folder}. Stop it first, or choose another folder.`);
  }
}

export function requireArena(folder: string): void {
  if (!existsSync(join(folder, DATABASE_FILE)))
    throw new InputError(`There is no arena in ${folder}. Name its folder with --data.`);
}

export async function openSqlite(folder: string, role: Role): Promise<OpenDatabase> {
  const path = join(folder, DATABASE_FILE);
  let held: Database.Database | undefined;
  if (role === "owner") {
    mkdirSync(folder, { recursive: true });
    held = lock(folder);
    // The file holds bots' URLs and secrets. SQLite gives its journal files the same mode.
    if (!existsSync(path)) closeSync(openSync(path, "a", 0o600));
  } else {
    requireArena(folder);
  }
  const database = new Database(path);
  const db = new Kysely<Tables>({ dialect: new ArenaSqliteDialect(database) });
  const close = async (): Promise<void> => {
    database.close();
    held?.close();
  };
  try {
    database.pragma("journal_mode = wal");
    database.pragma("synchronous = full");
    // Without this, macOS leaves a commit in the drive's cache.
    database.pragma("fullfsync = on");
    database.pragma(`cache_size = -${CACHE_KIB}`);
    database.pragma(`journal_size_limit = ${WAL_LIMIT_BYTES}`);
    if (role === "owner") await migrate(db, "sqlite");
  } catch (error) {
    await close();
    if ((error as { code?: string }).code !== "SQLITE_NOTADB") throw error;
    throw new InputError(`${path} is not a c4arena database. Choose another folder.`);
  }
  return { db, write: (change) => db.transaction().execute(change), close };
}
