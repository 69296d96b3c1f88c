import { expect } from "vitest";
import { cli, scratch, startCli } from "../support/cli.js";
import { postgresTest, usePostgres } from "../support/postgres.js";
import { poolerTest, startPooler } from "../support/postgres-pooler.js";
import { PASSWORD, query } from "../support/postgres-server.js";
import { busyTournament, startShared, startWorker, untilWorkers } from "./support.js";

const postgres = usePostgres();

async function resultsFolder() {
  const out = scratch();
  await cli(["tournament", "random", "greedy", "--games", "2", "--analysis-time", "0", "--out", out]);
  return out;
}

async function expectRefusal(commands, url, message) {
  for (const args of commands) {
    const result = await cli([...args, "--database", url]);
    expect(result, args[0]).toMatchObject({ code: 1, stdout: "", stderr: expect.stringMatching(message) });
    expect(result.stderr.trimEnd().split("\n")).toHaveLength(1);
    expect(result.stderr).not.toContain(PASSWORD);
  }
}

const SERVE = ["serve", "--port", "0"];
const everyCommand = async () => [SERVE, ["worker"], ["admin-token"], ["copy", "--data", await resultsFolder()]];
const tablesOf = (url) => query(url, "select tablename from pg_tables where schemaname = 'public'");

postgresTest.for(["LATIN1", "SQL_ASCII"])("a %s database is refused before anything is written", async (encoding) => {
  const url = await postgres.newDatabase(`encoding '${encoding}' template template0`);
  await expectRefusal(await everyCommand(), url, new RegExp(`encoding is ${encoding}.*--encoding UTF8`));
  expect(await tablesOf(url)).toEqual([]);
});

postgresTest("a read-only database is named as such, and waited for as after a failover", async () => {
  const url = await postgres.newDatabase();
  const name = new URL(url).pathname.slice(1);
  await query(url, `alter database ${name} set default_transaction_read_only = on`);
  const serve = startCli([...SERVE, "--database", url]);
  await serve.waitFor(/Play is paused. The storage is read-only/);
  await query(url.replace(/arena_\d+$/, "postgres"), `alter database ${name} reset all`);
  await serve.waitFor(/The arena is open/);
});

postgresTest("no command writes to a later version's database", async () => {
  const url = await postgres.newDatabase();
  const data = await resultsFolder();
  await cli(["copy", "--data", data, "--database", url]);
  await query(url, "insert into kysely_migration values ('999-later', '2999-01-01')");
  const settings = await query(url, "select * from settings order by key");
  await expectRefusal([SERVE, ["admin-token"], ["copy", "--data", data]], url, /written by a later version/);
  expect(await query(url, "select * from settings order by key")).toEqual(settings);
  expect(await query(url, "select id from leases")).toEqual([]);
});

poolerTest("a pooler in transaction mode is refused by every command", async () => {
  const database = await postgres.newDatabase();
  const url = await startPooler(database, { pool_mode: "transaction" });
  await expectRefusal(await everyCommand(), url, /pooler in transaction or statement mode.*session mode/);
  expect(await tablesOf(database)).toEqual([]);
});

poolerTest.for([
  { pool_mode: "statement" },
  { pool_mode: "transaction", default_pool_size: 1 },
  { pool_mode: "transaction", default_pool_size: 2, server_round_robin: 1 },
  { pool_mode: "transaction", server_round_robin: 1 },
])("a warm pooler with %j is refused", async (settings) => {
  const url = await startPooler(await postgres.newDatabase(), settings);
  await Promise.all([1, 2, 3, 4].map(() => query(url, "select pg_sleep(0.1)")));
  await expectRefusal([SERVE], url, /pooler in transaction or statement mode/);
});

poolerTest("through a pooler in session mode, one serve leads and the other takes over", async () => {
  const url = await startPooler(await postgres.newDatabase(), { pool_mode: "session" });
  const leader = await startShared(url);
  const standby = await startShared(url);
  expect(standby.output.stdout).toContain("Standing by");
  await startWorker(url);
  await untilWorkers(leader, 1);
  const { expectWhole } = await busyTournament(leader, { games: 80, thinkMs: 5 });
  leader.child.kill("SIGTERM");
  await standby.waitFor(/The arena is open/);
  await expectWhole(standby);
});
