import { afterAll, test } from "vitest";
import { POSTGRES_BIN, startPostgres } from "./postgres-server.js";

const MISSING = "PostgreSQL is not installed, so its tests are skipped. On Debian: apt-get install postgresql";

if (!POSTGRES_BIN) {
  if (process.env.CI) throw new Error("PostgreSQL is not installed, and CI must run its tests.");
  process.stderr.write(`${MISSING}\n`);
}

export const postgresTest = test.skipIf(!POSTGRES_BIN);

/** One cluster for the calling test file, started when it is first needed. */
export function usePostgres(options = () => ({})) {
  let starting;
  const server = () => {
    starting ??= startPostgres(options());
    return starting;
  };
  const newDatabase = async (clauses) => (await server()).newDatabase(clauses);
  const known = new Map();
  afterAll(async () => (await starting)?.remove());
  return {
    server,
    newDatabase,
    databaseFor: (key) => known.get(key) ?? known.set(key, newDatabase()).get(key),
  };
}
