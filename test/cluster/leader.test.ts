import { expect } from "vitest";
import { MIGRATIONS } from "../../src/store/migrate.js";
import { eventually } from "../support/arena.js";
import { cli } from "../support/cli.js";
import { postgresTest as test, usePostgres } from "../support/postgres.js";
import { PASSWORD, query } from "../support/postgres-server.js";
import { busyTournament, startShared, startWorker, untilWorkers } from "./support.js";

const postgres = usePostgres();
const health = async ({ url }) => (await (await fetch(`${url}/healthz`)).json()).status;

test("of two serves that start together one leads, and the other takes over from it", async () => {
  const database = await postgres.newDatabase();
  const both = await Promise.all([startShared(database), startShared(database)]);
  const states = await Promise.all(both.map(health));
  expect(states.toSorted()).toEqual(["ok", "standby"]);
  const [leader, standby] = states[0] === "ok" ? both : both.toReversed();
  await expect(standby.anyone.bots()).rejects.toMatchObject({ status: 503, message: /standing by/ });

  const { expectWhole } = await busyTournament(leader, { games: 120 });
  leader.child.kill("SIGTERM");
  expect((await leader.done).code).toBe(0);
  await standby.waitFor(/The arena is open/);
  await expectWhole(standby);
  expect(await query(database, "select name from kysely_migration")).toHaveLength(Object.keys(MIGRATIONS).length);
});

test("a frozen leader loses the arena, and when it thaws it starts no request and stands by", async () => {
  const database = await postgres.newDatabase();
  const leader = await startShared(database);
  const standby = await startShared(database);
  const { expectWhole, expectQuietThaw } = await busyTournament(leader, { games: 80, thinkMs: 5 });
  leader.child.kill("SIGSTOP");
  await standby.waitFor(/The arena is open/);
  await expectWhole(standby);
  await expectQuietThaw(leader, () => leader.waitFor(/Standing by/));
  await expectWhole(standby);
});

test("a tournament on workers outlasts kill -9 of serve and a crash of PostgreSQL", async () => {
  const database = await postgres.newDatabase();
  const first = await startShared(database);
  const workers = await Promise.all([startWorker(database), startWorker(database)]);
  await untilWorkers(first, 2);
  const { untilMore, expectWhole } = await busyTournament(first, { games: 300, thinkMs: 5 });
  first.child.kill("SIGKILL");
  await first.done;
  const arena = await startShared(database);
  await untilMore(arena);

  const shown = (await arena.anyone.games()).games[0];
  const server = await postgres.server();
  await server.stop("SIGQUIT");
  await eventually(async () => expect(await health(arena)).toBe(503));
  await server.start();
  await expectWhole(arena);
  expect(await arena.anyone.game(shown.id)).toEqual(shown);
  await untilWorkers(arena, 2);
  for (const { output } of [arena, ...workers]) {
    expect(output.stdout + output.stderr).not.toMatch(new RegExp(`${PASSWORD}|private-path`));
  }
});

test("a database that cannot be used is named, with the cause and without its password", async () => {
  const database = await postgres.newDatabase();
  const cases = [
    [["serve", "--port", "0"], `${database}_missing`, 1, /"arena_\d+_missing" at 127.*createdb/],
    [["worker"], database.replace(PASSWORD, `${PASSWORD}x`), 1, /password authentication failed/],
    [["worker"], database.replace(PASSWORD, `12/${PASSWORD}`), 2, /%2F/],
    [["admin-token"], database.replace("postgres", "mysql"), 2, /postgres:\/\/USER/],
    [["admin-token"], database, 1, /There is no arena in .*Start c4arena serve/],
    [["copy"], "", 2, /--database URL, or in C4ARENA_DATABASE/],
    [["backup", "unused"], database, 2, /pg_dump/],
  ];
  for (const [args, url, code, message] of cases) {
    const result = await cli(args, { env: { C4ARENA_DATABASE: url } });
    expect(result).toMatchObject({ code, stdout: "", stderr: expect.stringMatching(message) });
    expect(result.stderr).not.toContain(PASSWORD);
  }
});
