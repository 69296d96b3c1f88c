import { setTimeout as sleep } from "node:timers/promises";
import { expect } from "vitest";
import { eventually } from "../support/arena.js";
import { anyLegal, inGames, rawReply, readRequests, startBot, startRawBot } from "../support/bots.js";
import { startCli } from "../support/cli.js";
import { postgresTest as test, usePostgres } from "../support/postgres.js";
import { PASSWORD, query } from "../support/postgres-server.js";
import { busyTournament, metric, SMALL, startShared, startWorker, untilWorkers } from "./support.js";

const postgres = usePostgres();

async function startCluster(count, options = {}, ...workerArgs) {
  const database = await postgres.newDatabase();
  const arena = await startShared(database, options);
  const workers = await Promise.all(Array.from({ length: count }, () => startWorker(database, ...workerArgs)));
  await untilWorkers(arena, count);
  return { database, arena, workers };
}

test("a killed worker's games and a frozen one's are played by the others, once each", async () => {
  const { database, arena, workers } = await startCluster(3);
  const { expectWhole, expectQuietThaw } = await busyTournament(arena, { games: 300, concurrency: 6, thinkMs: 5 });
  workers[0].child.kill("SIGKILL");
  workers[1].child.kill("SIGSTOP");
  await untilWorkers(arena, 1);
  await expectWhole(arena);

  await expectQuietThaw(workers[1], () => untilWorkers(arena, 2));
  await expectWhole(arena);
  await eventually(async () => expect(await query(database, "select id from c4arena_jobs.jobs")).toEqual([]));
  for (const { output } of [arena, ...workers]) {
    expect(output.stdout + output.stderr).not.toMatch(new RegExp(`${PASSWORD}|private-path`));
  }
});

test("a worker that thaws without its lease does not ask a silent bot again", async () => {
  const { arena, workers } = await startCluster(1);
  let frozenGame;
  const bot = await startBot(
    inGames((request) => {
      frozenGame ??= workers[0].child.kill("SIGSTOP") && request.gameId;
      return request.gameId === frozenGame ? undefined : anyLegal(request);
    }),
  );
  await arena.admin.submit({ name: "alpha", url: bot.url });
  const { id } = await arena.admin.startTournament({ bots: ["alpha", "random"], games: 2, ...SMALL });
  // With its only worker gone, serve plays.
  expect(await arena.anyone.waitForTournament(id)).toMatchObject({
    games: 2,
    standings: [{ forfeits: 0 }, { forfeits: 0 }],
  });
  for (const socket of bot.sockets) socket.destroy();
  workers[0].child.kill("SIGCONT");
  await untilWorkers(arena, 1);
  expect(bot.seen.requests.filter(({ gameId }) => gameId === frozenGame)).toHaveLength(1);
  expect((await arena.anyone.games()).games.map((game) => game.id)).not.toContain(frozenGame);
});

test("a job that runs twice plays its games once", async () => {
  const { database, arena } = await startCluster(1);
  await query(
    database,
    `create function twice() returns trigger language plpgsql as $$ begin
       insert into c4arena_jobs._private_jobs (task_id, payload) values (new.task_id, new.payload); return null;
     end $$`,
  );
  await query(
    database,
    `create trigger twice after insert on c4arena_jobs._private_jobs
     for each row when (pg_trigger_depth() = 0) execute function twice()`,
  );
  const { bots, expectWhole } = await busyTournament(arena, { games: 20, thinkMs: 0 });
  await expectWhole(arena);
  const asked = bots[0].seen.requests.filter(({ practice }) => !practice);
  expect(new Set(asked.map(({ gameId }) => gameId)).size).toBe(20);
});

test("workers take turns at a bot that serves one socket at a time", async () => {
  const { arena } = await startCluster(2, {}, "--concurrency", "1");
  let turn = Promise.resolve();
  const single = await startRawBot((socket) => {
    const closed = new Promise((resolve) => socket.on("close", resolve));
    turn = turn.then(() => {
      readRequests(socket, (request) => socket.write(rawReply(anyLegal(request))));
      return closed;
    });
  });
  await arena.admin.submit({ name: "alpha", url: single.url });
  const { id } = await arena.admin.startTournament({ bots: ["alpha", "random", "greedy"], games: 20, ...SMALL });
  const { games, standings } = await arena.anyone.waitForTournament(id);
  expect([games, ...standings.map(({ forfeits }) => forfeits)]).toEqual([60, 0, 0, 0]);
  await eventually(() => expect(single.sockets.size).toBe(0));
});

test("--allow-bots, evidence, live events, SPRT and analysis work from a worker", async () => {
  const { arena, workers } = await startCluster(2, { args: ["--allow-bots", "127.0.0.1"], analysis: true });
  const bot = await startBot((request) => ({ ...anyLegal(request), comment: "nul \0 and half \ud83d" }));
  const garbled = await startBot((_, response) => void response.end("\0"));

  // Practice requests come from the workers too.
  for (const { child } of workers) child.kill("SIGSTOP");
  const submitted = arena.anyone.submit({ name: "alpha", url: bot.url });
  await sleep(300);
  expect(bot.seen.requests).toEqual([]);
  for (const { child } of workers) child.kill("SIGCONT");
  await submitted;
  const refusal = (url) => arena.anyone.submit({ name: "beta", url }).catch(({ problem }) => problem.evidence);
  expect(await refusal(garbled.url)).toMatchObject({ code: "not-json" });

  const stream = (await fetch(`${arena.url}/api/v1/events`)).body.pipeThrough(new TextDecoderStream());
  const { id } = await arena.admin.startTournament({ bots: ["greedy", "alpha"], sprt: [0, 100], ...SMALL });
  let events = "";
  for await (const piece of stream) {
    events += piece;
    if (["move", "result", "standings"].every((type) => events.includes(`event: ${type}\n`))) break;
  }
  const { sprt, games } = await arena.anyone.waitForTournament(id);
  expect(sprt.verdict).toBe("passed");
  await eventually(async () =>
    expect((await arena.anyone.leaderboard("5x4")).standings.map((row) => row.accuracyGames)).toEqual([games, games]),
  );
});

test("a cancelled tournament stops on its worker, and SIGTERM hands a worker's games back at once", async () => {
  const { arena, workers } = await startCluster(2, { args: ["--lease", "10m"] });
  const { id, untilMore, expectWhole } = await busyTournament(arena, { games: 200, thinkMs: 5 });
  await arena.admin.cancelTournament(id);
  await eventually(async () => expect(await metric(arena, "games_in_play")).toBe(0));
  expect((await arena.anyone.tournament(id)).games).toBeLessThan(200);
  await arena.admin.resumeTournament(id);
  await untilMore(arena);
  workers[0].child.kill("SIGTERM");
  expect((await workers[0].done).code).toBe(0);
  await expectWhole(arena);
});

test("a worker waits for its arena, and guards addresses as that does", async () => {
  const database = await postgres.newDatabase();
  const worker = startCli(["worker", "--database", database]);
  await worker.waitFor(/Waiting for c4arena serve/);
  const arena = await startShared(database);
  await untilWorkers(arena, 1);
  const { url, seen } = await startBot();
  await expect(arena.anyone.submit({ name: "alpha", url })).rejects.toMatchObject({
    problem: { evidence: { code: "address-refused" } },
  });
  expect(seen.connections).toBe(0);
});
