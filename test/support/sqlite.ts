import { execFileSync } from "node:child_process";

const PROGRAM = `
  const database = new (require("@photostructure/sqlite").DatabaseSync)(process.argv[1], { timeout: 5000 });
  console.log(JSON.stringify(database.prepare(process.argv[2]).all()));
  database.close();`;

/** Runs a statement in another process, since the driver would keep the file open here until a garbage collection. */
export const querySqlite = (path, sql) =>
  JSON.parse(
    execFileSync(process.execPath, ["-e", PROGRAM, path, sql], { cwd: import.meta.dirname, maxBuffer: 2 ** 28 }),
  );
