import { DatabaseSync } from "@photostructure/sqlite";
import { Kysely, sql } from "kysely";
import { expect, onTestFinished, test, vi } from "vitest";
import { addGames } from "../../src/store/add-games.js";
import { migrate } from "../../src/store/migrate.js";
import { getSetting, setSetting } from "../../src/store/settings.js";
import { openSqlite } from "../../src/store/sqlite.js";
import { ArenaSqliteDialect } from "../../src/store/sqlite-dialect.js";
import { scratch } from "../support/cli.js";

test("a write that SQLite rolls back by itself fails with its own cause, and the next one works", async () => {
  const { db, write, close } = await openSqlite(scratch(), "owner");
  onTestFinished(close);
  await sql`pragma max_page_count = 1`.execute(db);
  await expect(write((on) => setSetting(on, "purpose", "x".repeat(1e6)))).rejects.toMatchObject({
    code: "SQLITE_FULL",
  });
  await write((on) => setSetting(on, "purpose", "arena"));
  expect(await getSetting(db, "purpose")).toBe("arena");
});

test("a write holds the lock from its start, so another process cannot commit between its reads and its changes", async () => {
  const folder = scratch();
  const owner = await openSqlite(folder, "owner");
  const guest = await openSqlite(folder, "guest");
  onTestFinished(() => guest.close().then(owner.close));
  await sql`pragma busy_timeout = 0`.execute(guest.db);
  await owner.write(async (on) => {
    await getSetting(on, "purpose");
    await expect(setSetting(guest.db, "adminTokenHash", "x")).rejects.toMatchObject({ code: "SQLITE_BUSY" });
    await setSetting(on, "purpose", "arena");
  });
  expect(await getSetting(guest.db, "purpose")).toBe("arena");
});

async function watchedDatabase() {
  const database = new DatabaseSync(":memory:");
  const prepare = vi.fn(database.prepare.bind(database));
  const db = new Kysely({ dialect: new ArenaSqliteDialect({ prepare }) });
  await migrate(db, "sqlite");
  return { db, prepare };
}

test("commits of any size reuse a few statements, since new ones would pile up outside the heap", async () => {
  const { db, prepare } = await watchedDatabase();
  const play = { cells: [3], opening: 0, timesMs: [1], notes: [], result: "1-0", termination: "resignation" };
  let pair = 0;
  const game = (_, at) => {
    const players = { competition: 1, red: at + 2, yellow: 1, redBot: at + 2, yellowBot: 1, rules: "7x6", endedAt: 0 };
    return { ...players, ...play, id: String(++pair), pair };
  };
  const commit = (length) => db.transaction().execute((on) => addGames(on, Array.from({ length }, game)));
  for (let games = 1; games <= 64; games *= 2) await commit(games);
  prepare.mockClear();
  for (let games = 1; games <= 64; games++) expect(await commit(games)).toEqual(Array(games).fill("repeat"));
  expect(prepare).not.toHaveBeenCalled();
});

test("several rows and lists of any length give what one statement would", async () => {
  const { db } = await watchedDatabase();
  const rows = ["a", "b", "c", "d", "e"].map((key) => ({ key, value: key }));
  const insert = (some) => db.insertInto("settings").values(some);
  expect((await insert(rows.slice(0, 3)).executeTakeFirst()).numInsertedOrUpdatedRows).toBe(3n);
  const upsert = insert(rows.slice(2)).onConflict((conflict) => conflict.column("key").doUpdateSet({ value: "met" }));
  expect(await upsert.returningAll().execute()).toEqual([{ key: "c", value: "met" }, ...rows.slice(3)]);
  for (let length = 0; length <= rows.length; length++) {
    const keys = rows.map(({ key }) => key);
    const found = (operator) =>
      db.selectFrom("settings").select("key").where("key", operator, keys.slice(0, length)).orderBy("key").execute();
    expect((await found("in")).map(({ key }) => key)).toEqual(keys.slice(0, length));
    expect((await found("not in")).map(({ key }) => key)).toEqual(keys.slice(length));
  }
});
