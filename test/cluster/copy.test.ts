import { join } from "node:path";
import { DatabaseSync } from "@photostructure/sqlite";
import { expect } from "vitest";
import { eventually, startArena, textOf } from "../support/arena.js";
import { anyLegal, inGames, startBot } from "../support/bots.js";
import { cli } from "../support/cli.js";
import { postgresTest as test, usePostgres } from "../support/postgres.js";
import { query } from "../support/postgres-server.js";
import { querySqlite } from "../support/sqlite.js";
import { SMALL, startShared } from "./support.js";

const postgres = usePostgres();
const sorted = (rows) => rows.map((row) => JSON.stringify(row)).sort();

test("copy moves every row of an arena, and its tokens and its numbering go on", async () => {
  const old = await startArena({ args: ["--allow-bots", "127.0.0.1"], analysis: true });
  const bot = await startBot(
    inGames((request) =>
      request.moves.length > 9
        ? { column: 99 }
        : { ...anyLegal(request), comment: "é \0 \\u0000", log: "é \0", info: { "\0": 1 } },
    ),
  );
  const { token } = await old.anyone.submit({ name: "Älpha", url: bot.url });
  const play = async ({ admin }) =>
    admin.waitForTournament(
      (await admin.startTournament({ bots: ["Älpha", "random"], format: "swiss", games: 20, ...SMALL })).id,
    );
  await play(old);
  await old.admin.invite({ labels: ["Zoë"] });
  await old.admin.changeArena({ invitation: null });
  await eventually(async () => expect((await old.anyone.leaderboard("5x4")).standings[0].accuracyGames).toBe(20));
  const adminToken = (await cli(["admin-token", "--data", old.data])).stdout;
  const viewOf = ({ anyone }) =>
    Promise.all([textOf(anyone.transcripts({ format: "jsonl" })), anyone.leaderboard("5x4"), anyone.bots()]);
  const before = await viewOf(old);

  const database = await postgres.newDatabase();
  const copy = () => cli(["copy", "--data", old.data, "--database", database]);
  expect(await copy()).toMatchObject({ code: 1, stderr: expect.stringContaining("Stop it first") });
  old.child.kill("SIGTERM");
  await old.done;
  querySqlite(join(old.data, "c4arena.db"), `insert into outages values (6, '7x6', ${Date.now()}) returning bot`);
  expect(await copy()).toMatchObject({ code: 0, stderr: expect.stringContaining("6 bots and 20 games") });
  expect(await copy()).toMatchObject({ code: 1, stderr: expect.stringContaining("already is an arena") });

  const file = new DatabaseSync(join(old.data, "c4arena.db"), { readOnly: true });
  const tables = file.prepare("select name from sqlite_schema where type = 'table' and name not like 'kysely%'");
  for (const { name } of tables.all()) {
    const rows = sorted(file.prepare(`select * from ${name}`).all());
    expect(rows, name).not.toEqual([]);
    expect(sorted(await query(database, `select * from ${name}`)), name).toEqual(rows);
  }
  file.close();

  const moved = await startShared(database, { args: ["--allow-bots", "127.0.0.1"] });
  expect(await viewOf(moved)).toEqual(before);
  expect((await moved.as(token).bot("Älpha")).url).toContain(bot.url);
  await moved.as(adminToken).submit({ name: "beta", url: bot.url });
  expect(await play(moved)).toMatchObject({ status: "finished", games: 20 });
  expect(await copy()).toMatchObject({ code: 1, stderr: expect.stringContaining("An arena is running") });
  await moved.as((await cli(["admin-token", "--database", database])).stdout).changeBot("beta", { paused: true });
});
