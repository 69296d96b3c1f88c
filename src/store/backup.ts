import { existsSync } from "node:fs";
import { mkdir, open, rename, rm } from "node:fs/promises";
import { join, resolve } from "node:path";
import { sql } from "kysely";
import { InputError } from "../support/errors.js";
import { storageFault } from "./errors.js";
import { DATABASE_FILE, openSqlite } from "./sqlite.js";

/** Copies a consistent snapshot of a data folder, which may be in use, into a new data folder. */
export async function backUp(from: string, to: string): Promise<void> {
  const target = join(to, DATABASE_FILE);
  // If a crash left a write-ahead log there, SQLite would apply it to the copy and ruin it.
  if (existsSync(target) || existsSync(`${target}-wal`))
    throw new InputError(`${to} already holds a database, or part of one. Name a new folder.`);
  const { db, close } = await openSqlite(from, "guest");
  const part = resolve(`${target}.part`);
  try {
    await mkdir(to, { recursive: true });
    const file = await open(part, "w", 0o600);
    try {
      await sql`vacuum into ${part}`.execute(db);
      await file.sync();
    } finally {
      // Windows may refuse to rename or remove a file that is open.
      await file.close();
    }
    await rename(part, target);
  } catch (error) {
    if (existsSync(part)) await rm(part);
    throw new InputError(`The backup of ${from} to ${to} failed. ${storageFault(error) ?? (error as Error).message}`);
  } finally {
    await close();
  }
}
