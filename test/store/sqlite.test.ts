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

test("a commit like an earlier one prepares no new statement, which would pile up outside the heap", async () => {
  const database = new DatabaseSync(":memory:");
  const prepare = vi.fn(database.prepare.bind(database));
  const db = new Kysely({ dialect: new ArenaSqliteDialect({ prepare }) });
  await migrate(db, "sqlite");
  const write = (change) => db.transaction().execute(change);
  const players = { competition: 1, red: 1, yellow: 2, redBot: 1, yellowBot: 2, rules: "7x6", endedAt: 0 };
  const play = { cells: [3], opening: 0, timesMs: [1], notes: [], result: "1-0", termination: "resignation" };
  const commit = (pair) => write((on) => addGames(on, [{ ...players, ...play, id: String(pair), pair }]));
  await commit(1);
  prepare.mockClear();
  expect(await commit(2)).toEqual(["repeat"]);
  expect(prepare).not.toHaveBeenCalled();
});
