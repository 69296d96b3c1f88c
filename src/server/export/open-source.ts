import { existsSync } from "node:fs";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { queriesOn } from "../../results/queries.js";
import { backUp } from "../../store/backup.js";
import { openStore } from "../../store/open-store.js";
import type { Store } from "../../store/queries.js";
import { DATABASE_FILE } from "../../store/sqlite.js";
import { InputError, UsageError } from "../../support/errors.js";
import type { Place } from "./options.js";

async function using<Value>(store: Store, read: (store: Store) => Promise<Value>): Promise<Value> {
  try {
    return await read(store);
  } finally {
    await store.close();
  }
}

/** Upgrading a folder would keep the release that wrote it from opening it, so a copy is upgraded instead. */
async function readUpgraded<Value>(folder: string, read: (store: Store) => Promise<Value>): Promise<Value> {
  const copy = await mkdtemp(join(tmpdir(), "c4arena-export-"));
  try {
    await backUp(folder, copy);
    return await using(await openStore({ folder: copy, role: "owner" }), read);
  } finally {
    await rm(copy, { recursive: true, force: true });
  }
}

/** Opens a store for as long as `read` takes, and changes nothing in it. */
export async function readFrom<Value>(
  { folder, database }: Place,
  read: (store: Store) => Promise<Value>,
): Promise<Value> {
  if (!folder === !database) throw new UsageError("Name either a folder or a PostgreSQL database to export from.");
  if (folder && !existsSync(join(folder, DATABASE_FILE)))
    throw new InputError(
      `${folder} has no ${DATABASE_FILE}. Name a tournament's results folder, or an arena's data folder.`,
    );
  const place = folder ? { folder } : { url: database as string };
  return using(await openStore({ ...place, role: "guest" }), async (store) => {
    if (!(await queriesOn(store).isOutdated())) return read(store);
    if (folder) return readUpgraded(folder, read);
    throw new InputError("An earlier release wrote this database. Start c4arena serve on it once, which upgrades it.");
  });
}
