// An arena on PostgreSQL. Arguments: a section (survive, scale, speed, costs or big), then its sizes. Linux only.
import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { SeatWatch } from "../cluster/seat-watch.js";
import { query, startPostgres } from "../support/postgres-server.js";
import { provideBigArena } from "./big-arena.js";
import {
  median,
  memoryMb,
  newFolder,
  startInstantBots,
  startServe,
  startWorker,
  timeCommand,
  whole,
} from "./processes.js";

const [section, ...sizes] = process.argv.slice(2);
const QUIET = ["--no-ladder", "--no-analysis"];
const secondsSince = (moment) => (performance.now() - moment) / 1000;
const postgres = await startPostgres({ durable: true });

async function until(check) {
  const startedAt = performance.now();
  while (!(await check().catch(() => false))) {
    assert(secondsSince(startedAt) < 1200, "It never happened.");
    await sleep(100);
  }
  return secondsSince(startedAt);
}

/** Random bots at every path, which think for a while and watch their seats. */
async function startThinkers(thinkMs) {
  const watches = new Map();
  const server = createServer(async (incoming, response) => {
    const request = await json(incoming).catch(() => undefined);
    if (!request) return;
    if (!watches.has(incoming.url)) watches.set(incoming.url, new SeatWatch());
    watches.get(incoming.url).see(request);
    await sleep(thinkMs);
    response.end(JSON.stringify(request.legalMoves[Math.floor(Math.random() * request.legalMoves.length)]));
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  return { url: `http://127.0.0.1:${server.address().port}`, watches };
}

/** With no `workers` it is on SQLite. */
async function startCluster({ workers: count, workerFlags = [], flags = QUIET, database = undefined }) {
  const url = count && (database ?? (await postgres.newDatabase()));
  const serve = () => startServe(newFolder(), url ? [...flags, "--database", url] : flags);
  const cluster = { url, serve, arena: await serve() };
  cluster.workers = await Promise.all(Array.from({ length: count ?? 0 }, () => startWorker(url, workerFlags)));
  cluster.stop = async () => {
    for (const worker of cluster.workers) worker.kill();
    await cluster.arena.stop();
  };
  return cluster;
}

async function enter({ arena }, url, { bots, concurrency }) {
  const names = Array.from({ length: bots }, (_, at) => `bot-${at}`);
  for (const name of names) await arena.admin.submit({ name, url: `${url}/${name}`, concurrency });
  return names;
}

/** Games a second. */
async function play({ arena: { admin } }, bots, games) {
  const startedAt = performance.now();
  const { id } = await admin.startTournament({ bots, games, openings: "random" });
  await until(async () => (await admin.tournaments({ limit: 1 })).tournaments[0].status !== "running");
  const seconds = secondsSince(startedAt);
  const result = await admin.tournament(id);
  assert(result.status === "finished" && result.standings.every(({ forfeits }) => forfeits === 0));
  return result.games / seconds;
}

async function survive(total = 20_000) {
  const field = { bots: 5, concurrency: 8 };
  const { url, watches } = await startThinkers(8);
  const cluster = await startCluster({ workers: 3 });
  const bots = await enter(cluster, url, field);
  const { id } = await cluster.arena.admin.startTournament({ bots, games: total / 10, openings: "random" });
  const state = () => cluster.arena.admin.tournament(id);
  const leases = async () => (await query(cluster.url, "select id from leases where id <> leader")).length;
  const reach = (share) => until(async () => (await state()).games >= share * total);
  const after = async (what, waiting) =>
    console.log(`${what} after ${(await waiting).toFixed(1)} s, at ${whole((await state()).games)} games`);
  const resumed = async () => {
    const [{ games }] = await query(cluster.url, "select count(*) as games from games");
    return reach((games + 200) / total);
  };

  await reach(0.05);
  cluster.workers[0].kill("SIGKILL");
  await after(
    "kill -9 of a worker: its games were handed on",
    until(async () => (await leases()) === 2),
  );
  cluster.workers[0] = await startWorker(cluster.url);
  await reach(0.15);
  cluster.workers[1].kill("SIGSTOP");
  const thawing = sleep(90_000);
  await after(
    "a stopped worker: its games were handed on",
    until(async () => (await leases()) === 2),
  );
  await thawing;
  cluster.workers[1].kill("SIGCONT");
  await after(
    "continued after 90 s: it joined again",
    until(async () => (await leases()) === 3),
  );
  await resumed();
  await cluster.arena.stop("SIGKILL");
  cluster.arena = await cluster.serve();
  await after("kill -9 and restart of serve: 200 more games", resumed());
  await postgres.stop();
  await postgres.start();
  await after("restart of PostgreSQL: 200 more games", resumed());
  assert.equal((await state()).status, "running");

  await until(async () => (await state()).status !== "running");
  const { status, games, standings } = await state();
  const [stored] = await query(
    cluster.url,
    "select count(*) as rows, count(distinct (red, yellow, pair)) as slots from games",
  );
  const forfeits = standings.reduce((sum, row) => sum + row.forfeits, 0);
  const mostAtOnce = Math.max(...[...watches.values()].map((watch) => watch.mostAtOnce));
  console.log({ status, games, ...stored, forfeits, mostAtOnce, allowed: field.concurrency });
  assert.deepEqual([status, games, stored.rows, stored.slots, forfeits], ["finished", total, total, total, 0]);
  assert(mostAtOnce <= field.concurrency);
  await cluster.stop();
}

async function scale(games = 1600, atOnce = 8) {
  const { url } = await startThinkers(20);
  const speeds = [];
  for (const workers of [1, 4]) {
    const cluster = await startCluster({ workers, workerFlags: ["--concurrency", String(atOnce)] });
    speeds.push(await play(cluster, await enter(cluster, url, { bots: 2, concurrency: 4 * atOnce }), games));
    // On a busy machine the replies themselves slow down, which is no fault of the workers.
    const text = 'select sum(replies) as replies, sum("replyMs") as ms from totals';
    const [{ replies, ms }] = await query(cluster.url, text);
    const waitingShare = (ms / 1000 / (games / speeds.at(-1)) / (workers * atOnce)).toFixed(2);
    console.log(
      `${workers} × ${atOnce} games at once: ${speeds.at(-1).toFixed(1)} games/s;`,
      `${(ms / replies).toFixed(1)} ms a reply, which is ${waitingShare} of the seats' time`,
    );
    await cluster.stop();
  }
  console.log(`four workers are ${(speeds[1] / speeds[0]).toFixed(2)} times as fast as one`);
}

const SHAPES = [
  { bots: 2, concurrency: 16, games: 20_000 },
  { bots: 2, concurrency: 1, games: 6000 },
  { bots: 20, concurrency: 1, games: 50 },
  { bots: 100, concurrency: 1, games: 2 },
];
const nameOf = ({ bots, concurrency, games }) => `${bots} bots, concurrency ${concurrency}, ${whole(games)} a pairing`;

async function speed(rounds = 3) {
  const url = await startInstantBots();
  for (const shape of SHAPES) {
    const runs = [];
    for (let round = 0; round < rounds; round++) {
      const speeds = [];
      for (const workers of [undefined, 1]) {
        const cluster = await startCluster({ workers });
        speeds.push(await play(cluster, await enter(cluster, url, shape), shape.games));
        await cluster.stop();
      }
      runs.push([...speeds, speeds[1] / speeds[0]]);
    }
    const [sqlite, shared, ratio] = [0, 1, 2].map((at) => median(runs.map((run) => run[at])));
    console.log(
      `${nameOf(shape)}: SQLite ${whole(sqlite)} games/s, one worker ${whole(shared)}, ratio ${ratio.toFixed(2)}`,
    );
  }
}

/** The CPU time of a process and all that it has started, in the usual ticks of 10 ms. */
function cpuMs(pid) {
  try {
    const fields = readFileSync(`/proc/${pid}/stat`, "utf8").split(") ")[1].split(" ").slice(11, 15);
    const children = readFileSync(`/proc/${pid}/task/${pid}/children`, "utf8").split(" ").filter(Boolean);
    return [...fields.map((ticks) => 10 * ticks), ...children.map(cpuMs)].reduce((sum, ms) => sum + ms);
  } catch {
    return 0;
  }
}

/** Prints what each game that `run` adds has cost. */
async function perGame(what, { url, arena, workers }, run) {
  const text = "select sum(games) as games, pg_current_wal_lsn() - '0/0' as wal from competitions";
  const read = async () => ({
    ...(await query(url, text))[0],
    cpu: [workers[0].pid, arena.pid, postgres.pid].map(cpuMs),
    at: performance.now(),
  });
  const before = await read();
  await run();
  const after = await read();
  const games = after.games - before.games;
  const [worker, serve, database] = after.cpu.map((ms, at) => ((ms - before.cpu[at]) / games).toFixed(2));
  console.log(
    `${what}: ${whole(games)} games in ${whole(secondsSince(before.at))} s; CPU ms a game: worker ${worker},`,
    `serve ${serve}, PostgreSQL ${database}; ${whole((after.wal - before.wal) / games)} bytes of WAL`,
  );
}

async function printSizes(url, tables) {
  for (const table of tables) {
    const [{ rows, bytes }] = await query(
      url,
      `select count(*) as rows, pg_total_relation_size($1) as bytes from ${table}`,
      table,
    );
    console.log(`${table}: ${whole(rows)} rows of ${whole(bytes / rows)} bytes, with indexes`);
  }
}

async function costs(analysed = 1000) {
  const url = await startInstantBots();
  for (const shape of [SHAPES[0], SHAPES[3]]) {
    const cluster = await startCluster({ workers: 1 });
    const bots = await enter(cluster, url, shape);
    await perGame(nameOf(shape), cluster, () => play(cluster, bots, shape.games));
    await cluster.stop();
  }
  const cluster = await startCluster({ workers: 1, flags: ["--no-ladder"] });
  const bots = await enter(cluster, url, SHAPES[0]);
  await perGame("with analysis", cluster, async () => {
    await play(cluster, bots, analysed);
    await until(async () => (await query(cluster.url, "select from games where analysed = 0 limit 1")).length === 0);
  });
  await printSizes(cluster.url, ["games", "analyses"]);
  await cluster.stop();
}

async function big(bots = 10_000, games = 1_000_000) {
  const data = newFolder();
  await provideBigArena(data, { bots, games, url: await startInstantBots() });
  const database = await postgres.newDatabase();
  const { seconds } = await timeCommand(["copy", "--data", data, "--database", database]);
  console.log(`copy: ${whole(games / seconds)} games/s`);
  await printSizes(database, ["games", "tallies"]);
  const cluster = await startCluster({ workers: 1, database, flags: ["--no-analysis"] });
  await cluster.arena.admin.leaderboard();
  console.log(`first leaderboard: ${secondsSince(cluster.arena.startedAt).toFixed(1)} s after the start`);
  await perGame(`a ladder of ${whole(bots)} bots`, cluster, () => sleep(60_000));
  console.log(
    `peak MB: serve ${whole(memoryMb(cluster.arena.pid))}, worker ${whole(memoryMb(cluster.workers[0].pid))}`,
  );
  await cluster.stop();
}

const sections = { survive, scale, speed, costs, big };
try {
  assert(section in sections, `Name a section: ${Object.keys(sections).join(", ")}.`);
  await sections[section](...sizes.map(Number));
} finally {
  await postgres.remove();
}
process.exit();
