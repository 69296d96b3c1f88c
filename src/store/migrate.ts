import { type Kysely, Migrator, sql } from "kysely";
import { InputError } from "../support/errors.js";
import * as arena from "./migrations/001-arena.js";
import * as turns from "./migrations/002-turns.js";
import * as rated from "./migrations/003-rated.js";
import * as dropTurns from "./migrations/004-drop-turns.js";
import * as ratings from "./migrations/005-ratings.js";
import * as fairness from "./migrations/006-fairness.js";
import * as sockets from "./migrations/007-sockets.js";
import * as thoughts from "./migrations/008-thoughts.js";
import * as contests from "./migrations/009-contests.js";
import * as rounds from "./migrations/010-rounds.js";
import * as accuracy from "./migrations/011-accuracy.js";
import * as classLists from "./migrations/012-class-lists.js";
import type { Db } from "./schema.js";

/** A released migration never changes: a change to the tables is a new entry. */
export const MIGRATIONS: Record<string, (db: Kysely<unknown>, engine: arena.Engine) => Promise<void>> = {
  "001-arena": arena.up,
  "002-turns": turns.up,
  "003-rated": rated.up,
  "004-drop-turns": dropTurns.up,
  "005-ratings": ratings.up,
  "006-fairness": fairness.up,
  "007-sockets": sockets.up,
  "008-thoughts": thoughts.up,
  "009-contests": contests.up,
  "010-rounds": rounds.up,
  "011-accuracy": accuracy.up,
  "012-class-lists": classLists.up,
};

const laterVersion = (): InputError =>
  new InputError("This database was written by a later version of c4arena. Upgrade c4arena to open it.");

/** Refuses a database of a later version, and returns how many of c4arena's migrations it has had. It only reads. */
export async function checkMigrations(db: Db): Promise<number> {
  const { rows } = await sql<{ name: string }>`select name from kysely_migration`.execute(db);
  const known = rows.filter(({ name }) => Object.hasOwn(MIGRATIONS, name)).length;
  // If none is known, the table is another program's.
  if (known > 0 && known < rows.length) throw laterVersion();
  return known;
}

/** Brings the tables up to date, in one transaction. */
export async function migrate(db: Db, engine: arena.Engine, steps = MIGRATIONS): Promise<void> {
  const migrations = Object.entries(steps).map(([name, up]) => [name, { up: (on: never) => up(on, engine) }]);
  const provider = { getMigrations: async () => Object.fromEntries(migrations) };
  const { error } = await new Migrator({ db, provider }).migrateToLatest();
  if (error instanceof Error && /previously executed migration .* is missing/.test(error.message)) throw laterVersion();
  if (error) throw error;
}
