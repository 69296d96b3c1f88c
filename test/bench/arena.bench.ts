// An arena through its API. Arguments: a section (big, api or kills), then for `big` [BOTS] [GAMES] [FORMAT…].
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { statSync } from "node:fs";
import { devNull } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { request } from "undici";
import { FILE_FORMATS } from "../../protocol/limits.js";
import { provideBigArena } from "./big-arena.js";
import { median, memoryMb, newFolder, startInstantBots, startServe, timeCommand, whole } from "./processes.js";

const [section, bots = "1000", games = "1000000", ...formats] = process.argv.slice(2);
const url = await startInstantBots();
const secondsSince = (moment) => (performance.now() - moment) / 1000;

async function p95(path) {
  const times = [];
  for (let sent = 0; sent < 300; sent++) {
    const startedAt = performance.now();
    const { statusCode, body } = await request(path(sent));
    await body.arrayBuffer();
    assert.equal(statusCode, 200);
    times.push(performance.now() - startedAt);
    await sleep(20);
  }
  return `${times.sort((one, other) => one - other)[284].toFixed(1)} ms`;
}

async function metric(server, name) {
  const text = await (await fetch(`${server}/metrics`)).text();
  return text.split("\n").reduce((sum, line) => sum + (line.startsWith(name) ? Number(line.split(" ").at(-1)) : 0), 0);
}

/** Returns the size. curl reads it, since a client in Node would take a third of a core from the arena. */
async function download(address) {
  const { stdout } = await promisify(execFile)("curl", ["-fsS", "-o", devNull, "-w", "%{size_download}", address]);
  return Number(stdout);
}

async function big() {
  const data = newFolder();
  await provideBigArena(data, { bots: Number(bots), games: Number(games), url });
  console.log(`on disk: ${whole(statSync(join(data, "c4arena.db")).size / Number(games))} bytes a game`);
  const arena = await startServe(data, ["--max-bots", "100000"]);
  const api = `${arena.url}/api/v1`;
  await fetch(`${arena.url}/healthz`);
  console.log(`start: ${secondsSince(arena.startedAt).toFixed(2)} s`);
  await arena.admin.leaderboard();
  console.log(`first leaderboard: ${secondsSince(arena.startedAt).toFixed(2)} s after the start`);
  const anywhere = () => Math.ceil(Math.random() * Number(games));
  console.log(`leaderboard p95: ${await p95(() => `${api}/leaderboard`)}`);
  console.log(`page of games p95: ${await p95(() => `${api}/games?cursor=${anywhere()}`)}`);
  console.log(
    `page of one bot's games p95: ${await p95((at) => `${api}/games?bot=bot-${at % Number(bots)}&cursor=${anywhere()}`)}`,
  );

  for (const format of formats.length > 0 ? formats : FILE_FORMATS) {
    const startedAt = performance.now();
    const bytes = await download(`${api}/transcripts?format=${format}`);
    const rate = whole(Number(games) / secondsSince(startedAt));
    console.log(
      `download as ${format}: ${rate} games/s, ${whole(bytes / 2 ** 20)} MB; peak memory ${whole(memoryMb(arena.pid))} MB`,
    );
  }
  const [played, timeouts] = await Promise.all(
    ["", '{termination="timeout"}'].map((label) => metric(arena.url, `c4arena_games_total${label}`)),
  );
  console.log(`the ladder played ${whole(played)} games, with ${timeouts} timeouts`);
  const submittedAt = performance.now();
  await arena.admin.submit({ name: "newcomer", url: `${url}/newcomer` });
  while (!(await arena.admin.leaderboard()).standings.some(({ name }) => name === "newcomer")) await sleep(200);
  console.log(`a new bot has a rank after ${secondsSince(submittedAt).toFixed(1)} s`);
  await arena.stop();
}

async function enteredArena(data) {
  const arena = await startServe(data, ["--no-ladder", "--no-analysis"]);
  for (const name of ["a", "b"]) await arena.admin.submit({ name, url: `${url}/${name}`, concurrency: 16 });
  return arena;
}

async function api() {
  const ratios = [];
  for (let round = 0; round < 3; round++) {
    const flags = ["--games", "10000", "--concurrency", "16", "--analysis-time", "0", "--out", newFolder()];
    const { seconds } = await timeCommand(["tournament", `${url}/a`, `${url}/b`, ...flags]);
    const { admin, stop } = await enteredArena(newFolder());
    const startedAt = performance.now();
    await admin.waitForTournament((await admin.startTournament({ bots: ["a", "b"], games: 10_000 })).id);
    ratios.push(seconds / secondsSince(startedAt));
    await stop();
  }
  console.log(
    `a tournament through the API: ${median(ratios).toFixed(2)} of the command's speed (${ratios.map((ratio) => ratio.toFixed(2)).join(" ")})`,
  );
}

async function kills() {
  const data = newFolder();
  let arena = await enteredArena(data);
  const { id } = await arena.admin.startTournament({ bots: ["a", "b"], games: 1_000_000 });
  const shown = new Set();
  for (let kill = 0; kill < 20; kill++) {
    for (const until = performance.now() + 500 + 1000 * Math.random(); performance.now() < until; ) {
      for (const game of (await arena.admin.games({ limit: 200 })).games) shown.add(game.id);
    }
    await arena.stop("SIGKILL");
    arena = await startServe(data, ["--no-ladder", "--no-analysis"]);
  }
  await arena.admin.cancelTournament(id);
  await sleep(1000);
  let text = "";
  for await (const piece of await arena.admin.transcripts({ format: "csv" })) text += piece;
  const rows = text
    .trim()
    .split("\n")
    .slice(1)
    .map((line) => line.split(","));
  const stored = new Set(rows.map(([game]) => game));
  const doubled = rows.length - new Set(rows.map((row) => row.slice(3, 6).join())).size;
  const { games: counted, standings } = await arena.admin.tournament(id);
  console.log(
    `20 kills: ${whole(rows.length)} games stored and ${whole(counted)} counted; of ${whole(shown.size)} shown,`,
    `${[...shown].filter((game) => !stored.has(game)).length} lost; ${doubled} doubled; ${standings[0].forfeits + standings[1].forfeits} forfeits`,
  );
  await arena.stop();
}

for (const [name, run] of Object.entries({ big, api, kills })) if (!section || section === name) await run();
