import { cpSync, mkdirSync, readdirSync, readFileSync, statSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { storageFault } from "../../src/store/errors.js";
import { folderTest, startArena } from "../support/arena.js";
import { deadUrl } from "../support/bots.js";
import { cli, scratch } from "../support/cli.js";
import { querySqlite } from "../support/sqlite.js";

const tournament = (out) => ["tournament", "random", "greedy", "--games", "4", "--analysis-time", "0", "--out", out];
const contents = (folder) => readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), "base64")]);

async function resultsFolder() {
  const folder = scratch();
  expect((await cli(tournament(folder))).code).toBe(0);
  return folder;
}

const DAMAGED = /c4arena\.db\. The database is damaged\. Restore it from a backup\./;
const FOREIGN = /c4arena\.db is not a c4arena database/;

function replaceWith(path, ...statements) {
  truncateSync(path);
  for (const statement of statements) querySqlite(path, statement);
}

const CASES = {
  "cut in half": [(path) => truncateSync(path, 4096 * Math.floor(statSync(path).size / 8192)), DAMAGED],
  "cut within its first page": [(path) => truncateSync(path, 1000), DAMAGED],
  "cut within its last page": [(path) => truncateSync(path, statSync(path).size - 100), DAMAGED],
  "cut to one byte": [(path) => truncateSync(path, 1), DAMAGED],
  "not SQLite": [(path) => writeFileSync(path, "text\n".repeat(999)), FOREIGN],
  "another program's": [(path) => replaceWith(path, "create table games (title)"), FOREIGN],
  "another Kysely program's": [
    (path) =>
      replaceWith(path, "create table kysely_migration as select '001-shop' as name", "create table orders (item)"),
    FOREIGN,
  ],
  "a later version's": [
    (path) => querySqlite(path, "insert into kysely_migration values ('999-later', '2999-01-01')"),
    /written by a later version of c4arena/,
  ],
};

test.for(Object.keys(CASES))(
  "a database that is %s gets one message from each command, and is untouched",
  async (name) => {
    const [spoil, message] = CASES[name];
    const folder = await resultsFolder();
    spoil(join(folder, "c4arena.db"));
    const before = contents(folder);
    const database = `${(await deadUrl()).replace("http", "postgres")}/arena`;
    for (const args of [
      tournament(folder),
      ["serve", "--port", "0", "--data", folder],
      ["admin-token", "--data", folder],
      ["backup", join(scratch(), "copy"), "--data", folder],
      ["copy", "--data", folder, "--database", database],
    ]) {
      const result = await cli(args);
      expect(result, args[0]).toMatchObject({ code: 1, stdout: "", stderr: expect.stringMatching(message) });
      expect(result.stderr.trimEnd().split("\n"), args[0]).toHaveLength(1);
      expect(contents(folder), args[0]).toEqual(before);
    }
  },
);

test("damage that shows only once the tables are read is named too", async () => {
  const original = await resultsFolder();
  const path = join(original, "c4arena.db");
  const bytes = readFileSync(path);
  const [{ rootpage }] = querySqlite(path, "select rootpage from sqlite_schema where name = 'bots'");
  writeFileSync(path, bytes.fill(0xff, 4096 * (rootpage - 1), 4096 * rootpage));
  for (const command of [
    tournament,
    (folder) => ["serve", "--port", "0", "--data", folder],
    (folder) => ["backup", join(folder, "copy"), "--data", folder],
  ]) {
    const folder = scratch();
    cpSync(original, folder, { recursive: true });
    const result = await cli(command(folder));
    expect(result).toMatchObject({ code: 1, stderr: expect.stringContaining("The database is damaged.") });
    expect(result.stderr).not.toMatch(/^\s+at |disk full/m);
  }
});

test("an empty database holds no arena for the commands that need one", async () => {
  const folder = scratch();
  writeFileSync(join(folder, "c4arena.db"), "");
  for (const args of [["admin-token"], ["backup", join(folder, "copy")]])
    expect((await cli([...args, "--data", folder])).stderr).toContain("There is no arena in");
  expect(contents(folder)).toEqual([["c4arena.db", ""]]);
});

folderTest("a lock file full of garbage is emptied, and still keeps a second process out", async () => {
  const data = await resultsFolder();
  const spoil = () => writeFileSync(join(data, "c4arena.lock"), "garbage\n".repeat(999));
  spoil();
  const arena = await startArena({ data });
  expect((await arena.anyone.games()).games).toHaveLength(4);
  spoil();
  expect((await cli(tournament(data))).stderr).toContain("Another c4arena process is using");
});

test("a folder in the database's place is refused without a stack", async () => {
  const folder = scratch();
  mkdirSync(join(folder, "c4arena.db"));
  expect((await cli(tournament(folder))).stderr).toMatch(/^error: Cannot use .*cannot be opened.*\n$/);
});

test.for([
  ["SQLITE_FULL", /disk is full/],
  ["53100", /disk is full/],
  ["SQLITE_IOERR", /failed to read or write/],
  ["SQLITE_CORRUPT", /damaged/],
  ["SQLITE_READONLY", /read-only/],
])("the storage failure %s has its own cause", ([code, cause]) => {
  expect(storageFault({ code })).toMatch(cause);
});

test("other errors are no storage failures", () => {
  for (const error of [undefined, null, "full", new Error("full"), { code: "23505" }, { code: 13 }])
    expect(storageFault(error)).toBeUndefined();
});
