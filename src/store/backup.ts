import { closeSync, existsSync, fsyncSync, mkdirSync, openSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { sql } from "kysely";
import { InputError } from "../game/errors.js";
import { DATABASE_FILE, openSqlite } from "./sqlite.js";

/** Copies one moment of a data folder, which may be in use, into a new data folder. */
export async function backUp(from: string, to: string): Promise<void> {
  const target = join(to, DATABASE_FILE);
  // SQLite would play a log that a crash left there into the copy, and so ruin it.
  if (existsSync(target) || existsSync(`${target}-wal`))
    throw new InputError(`${to} already holds a database, or part of one. Name a new folder.`);
  const { db, close } = await openSqlite(from, "guest");
  const part = `${target}.part`;
  try {
    mkdirSync(to, { recursive: true });
    const file = openSync(part, "w", 0o600);
    await sql`vacuum into ${part}`.execute(db);
    fsyncSync(file);
    closeSync(file);
    renameSync(part, target);
  } catch (error) {
    rmSync(part, { force: true });
    throw new InputError(`The backup to ${to} failed: ${(error as Error).message}.`);
  } finally {
    await close();
  }
}
