// Bots that connect: npm run bench -- sockets [start | proxy | crowd [BOTS] | speed [GAMES]] [postgres]
// With "postgres" the arena is on PostgreSQL and has a worker. "proxy" needs Debian's nginx.
import { spawn } from "node:child_process";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { packagePath } from "../../src/support/package-path.js";
import { startPostgres } from "../support/postgres-server.js";
import { dialIn } from "./instant-socket.js";
import { memoryMb, newFolder, startInstantBots, startServe, startWorker, timeCommand, whole } from "./processes.js";
import { startTlsProxy } from "./tls-proxy.js";

const words = process.argv.slice(2);
const size = Number(words.find(Number));
const postgres = words.includes("postgres") && (await startPostgres());
const secondsSince = (startedAt) => (performance.now() - startedAt) / 1000;

function verdict(passed, figures) {
  console.log(`${passed ? "pass" : "MISS"}: ${figures}`);
  if (!passed) process.exitCode = 1;
}

/** Whether `check` comes true in time. */
async function within(seconds, check) {
  for (const startedAt = performance.now(); secondsSince(startedAt) < seconds; await sleep(200))
    if (await check().catch(() => false)) return true;
  return false;
}

async function openArena(flags = []) {
  const [data, database] = [newFolder(), postgres && (await postgres.newDatabase())];
  const all = database ? [...flags, "--database", database] : flags;
  let arena = await startServe(data, all);
  const worker = database && (await startWorker(database));
  return {
    ...arena,
    async restart() {
      await arena.stop();
      arena = await startServe(data, [...all, "--port", new URL(arena.url).port]);
    },
    async stop() {
      await arena.stop();
      if (worker) worker.kill();
    },
  };
}

function startConnect(args, env = {}) {
  const command = [packagePath("dist/src/cli/main.js"), "connect", ...args];
  const child = spawn(process.execPath, command, {
    env: { ...process.env, XDG_CONFIG_HOME: newFolder(), ...env },
    stdio: "ignore",
  });
  process.on("exit", () => child.kill());
  return child;
}

const isOnline = async ({ admin }, name) => (await admin.bot(name)).status === "online";

async function start() {
  const arena = await openArena();
  const folder = join(newFolder(), "my-bot");
  const startedAt = performance.now();
  await timeCommand(["init", folder]);
  const bot = startConnect(["my-bot", join(folder, "bot.ts"), "--server", arena.url]);
  const isRanked = async () =>
    (await arena.admin.leaderboard()).standings.some(({ name, rank }) => name === "my-bot" && rank);
  verdict(
    await within(30, isRanked),
    `init and connect gave a ranked bot in ${secondsSince(startedAt).toFixed(1)} s (at most 30)`,
  );
  bot.kill();
  await arena.stop();
}

async function proxy() {
  const arena = await openArena(["--no-ladder", "--no-analysis"]);
  const front = await startTlsProxy(arena.url);
  const bot = startConnect(["mine", "minimax", "--server", front.url, "--concurrency", "2"], {
    NODE_EXTRA_CA_CERTS: front.certificate,
  });
  await within(30, () => isOnline(arena, "mine"));
  const { id } = await arena.admin.startTournament({ bots: ["mine", "random"], games: 100_000, openings: "random" });
  const report = () => arena.admin.tournament(id);
  const events = {
    "its start": async () => {},
    "a 1 s cut": () => front.cut(1000),
    "a restart of nginx": front.restart,
    "a restart of the arena": arena.restart,
  };
  for (const [event, cause] of Object.entries(events)) {
    await cause();
    const [before, startedAt] = [(await report()).games, performance.now()];
    const playsOn = await within(30, async () => (await report()).games >= before + 6);
    const { forfeits } = await arena.admin.forfeits("mine");
    verdict(
      playsOn && forfeits.length === 0,
      `after ${event}, 6 more games took ${secondsSince(startedAt).toFixed(1)} s; ${forfeits.length} forfeits`,
    );
  }
  bot.kill();
  await arena.stop();
}

async function crowd() {
  const arena = await openArena();
  const names = Array.from({ length: size || 500 }, (_, at) => `bot-${at}`);
  const leaving = new AbortController();
  const startedAt = performance.now();
  for (const name of names) dialIn(arena.url, await arena.admin.submit({ name }), AbortSignal.any([leaving.signal]));
  let rows = [];
  const allPlay = await within(300, async () => {
    rows = (await arena.admin.leaderboard()).standings.filter(({ name }) => name.startsWith("bot-"));
    return rows.filter(({ status, games }) => status === "online" && games >= 2).length === names.length;
  });
  const sum = (field) => rows.reduce((total, row) => total + row[field], 0);
  const open = /^c4arena_connected_bots (\d+)/m.exec(await (await fetch(`${arena.url}/metrics`)).text())[1];
  verdict(
    allPlay && sum("forfeits") === 0 && Number(open) === names.length,
    `${open} bots connected, ${rows.length} ranked after ${secondsSince(startedAt).toFixed(1)} s, ${whole(sum("games"))} results, ${sum("forfeits")} forfeits; peak memory ${whole(memoryMb(arena.pid))} MB`,
  );
  leaving.abort();
  await arena.stop();
}

async function speed() {
  const [arena, url] = await Promise.all([openArena(["--no-ladder", "--no-analysis"]), startInstantBots()]);
  const { admin } = arena;
  const leaving = new AbortController();
  const games = size || 4000;
  const relays = [];
  const ways = {
    url: (name) => admin.submit({ name, url: `${url}/${name}`, concurrency: 16 }),
    socket: async (name) => dialIn(arena.url, await admin.submit({ name, concurrency: 16 }), leaving.signal),
    "connect and url": (name) => relays.push(startConnect([name, url, "--server", arena.url, "--concurrency", "16"])),
  };
  let atUrl;
  for (const [way, enter] of Object.entries(ways)) {
    const bots = [`${way} a`, `${way} b`];
    for (const name of bots) {
      await enter(name);
      await within(30, () => isOnline(arena, name));
    }
    const play = async (games) =>
      admin.waitForTournament((await admin.startTournament({ bots, games, openings: "random" })).id);
    await play(200);
    const startedAt = performance.now();
    const played = await play(games);
    const rate = played.games / secondsSince(startedAt);
    atUrl ??= rate;
    verdict(played.games === games, `${way}: ${whole(rate)} games/s, ${(rate / atUrl).toFixed(2)} times a URL's`);
  }
  leaving.abort();
  for (const relay of relays) relay.kill();
  await arena.stop();
}

const PARTS = { start, proxy, crowd, speed };
const named = words.filter((word) => word in PARTS);
for (const name of named.length > 0 ? named : Object.keys(PARTS)) await PARTS[name]();
if (postgres) await postgres.remove();
process.exit();
