// Writes this folder's data with release 0.1.0 (commit fc6601f), and records what that release answers about it:
//   npx tsx test/released/make.ts PATH/TO/RELEASE
// The data stands for what users have. Never write it again to make a test pass.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { json, text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";

const cwd = mkdtempSync(join(tmpdir(), "c4arena-release-"));
const start = (...args) =>
  spawn(process.execPath, [join(process.argv[2], "dist/src/cli/main.js"), ...args], {
    cwd,
    stdio: ["ignore", "pipe", "inherit"],
  });
const run = (...args) => text(start(...args).stdout);

async function until(isDone) {
  for (let tries = 0; !(await isDone()); tries++) {
    if (tries > 1200) throw new Error("The release took too long.");
    await sleep(100);
  }
}

/** Plays at random with comments. Its first real move is illegal, and it goes down after `games` games. */
async function startBot(games = Number.POSITIVE_INFINITY) {
  const seen = new Set();
  const server = createServer(async (incoming, response) => {
    const { legalMoves = [{}], gameId, practice, moves = [] } = await json(incoming);
    const isFirst = !practice && seen.size === 0;
    if (!practice) seen.add(gameId);
    if (seen.size > games) return stop();
    const move = legalMoves[Math.floor(Math.random() * legalMoves.length)];
    const comment = moves.length % 5 === 0 ? "Zoë's {idea} 🙂" : undefined;
    response.end(JSON.stringify(isFirst ? { column: 99 } : { ...move, comment }));
  });
  const stop = () => server.close().closeAllConnections();
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  return `http://127.0.0.1:${server.address().port}/move`;
}

async function serve(...flags) {
  const child = start("serve", "--port", "0", "--data", "arena", "--allow-bots", "127.0.0.1/32", ...flags);
  const [url] = /http\S+/.exec((await once(child.stdout, "data"))[0]);
  const admin = tokens.admin ?? (await run("admin-token", "--data", "arena")).trim();
  tokens.admin = admin;
  async function api(path, body, method = body ? "POST" : "GET", token = admin) {
    const headers = { Authorization: `Bearer ${token}`, "Content-Type": "application/json" };
    const response = await fetch(`${url}/api/v1${path}`, { method, headers, body: JSON.stringify(body) });
    if (!response.ok) throw new Error(`${path}: ${await response.text()}`);
    return path.startsWith("/transcripts") ? response.text() : response.json();
  }
  return { url, api, stop: () => child.kill() && once(child, "exit") };
}

const tokens = {};
const secret = `whsec_${Buffer.from("twenty-four bytes of key").toString("base64")}`;
const invitation = "come-and-play";

let arena = await serve("--games-per-day", "8");
async function play(body, token) {
  const { id } = await arena.api("/tournaments", { seed: "released", ...body }, "POST", token);
  await until(async () => (await arena.api(`/tournaments/${id}`)).status !== "running");
  // Each refit of a leaderboard can add a point to a rating's history.
  await sleep(1200);
  return id;
}
await until(async () => (await arena.api("/games")).games.length >= 8);
for (const [name, more] of [["alpha", { secret, rules: ["7x6", "3d"] }], ["beta"], ["gamma"]]) {
  const url = await startBot(name === "beta" ? 2 : undefined);
  tokens[name] = (await arena.api("/bots", { name, url, ...more })).token;
}
await arena.api("/arena", { invitation }, "PATCH");
await play({ bots: ["alpha", "greedy", "gamma"], games: 2 });
await arena.api("/bots/alpha", { newVersion: true }, "PATCH");
for (const opponent of ["greedy", "random", "gamma"]) await play({ bots: ["alpha", opponent], games: 2 });
await play({ bots: ["alpha", "random"], games: 2, rules: "3d" });
await play({ bots: ["alpha", "greedy"], games: 2, rules: "5x4,anti" }, tokens.alpha);
const incomplete = await play({ bots: ["beta", "random"], games: 6, wakeMs: 1000 });
await until(async () => (await arena.api("/games?limit=200")).games.every((game) => game.analysis));
// No later run may call these ports.
for (const name of ["alpha", "beta"]) await arena.api(`/bots/${name}`, { paused: true }, "PATCH");
await arena.api("/bots/gamma", undefined, "DELETE");
await arena.stop();

arena = await serve("--no-ladder", "--no-analysis");
const answers = {};
const { tournaments } = await arena.api("/tournaments");
for (const path of [
  "/bots",
  ...["alpha", "beta", "gamma"].flatMap((name) => [`/bots/${name}`, `/bots/${name}/forfeits`]),
  ...["7x6", "3d"].map((rules) => `/leaderboard?rules=${rules}`),
  ...["7x6", "3d", "5x4,anti"].flatMap((rules) => [`/games?rules=${rules}`, `/transcripts?rules=${rules}`]),
  ...["alpha@1", "alpha@2"].map((bot) => `/transcripts?bot=${bot}&format=simple&rules=7x6`),
  ...tournaments.map(({ id }) => `/tournaments/${id}`),
])
  answers[path] = await arena.api(path);
const page = await (await fetch(`${arena.url}/bots/alpha`)).text();
// The chart's last point is the present rating, and not a stored one.
const history = [...page.matchAll(/<title>(\d+ after \d+ games?, [^<]+)/g)].map((match) => match[1]).slice(0, -1);
const interrupted = { bots: ["mcts", "greedy", "random"], games: 4, rules: "6x5", moveMs: 5000 };
const { id } = await arena.api("/tournaments", interrupted);
await until(async () => (await arena.api(`/games?tournament=${id}`)).games.length > 0);
answers["/arena"] = await arena.api("/arena");
const running = { id, games: (await arena.api(`/games?tournament=${id}`)).games };
await arena.stop();

const flags = ["greedy", "random", "--games", "4", "--wake-time", "1s", "--on-down", "skip", "--out", "results"];
const report = JSON.parse(await run("tournament", `mine=${await startBot(3)}`, ...flags, "--json"));
const results = { flags, report };

const keep = (path, content) => writeFileSync(join(import.meta.dirname, path), content);
for (const folder of ["arena", "results"]) {
  mkdirSync(join(import.meta.dirname, folder), { recursive: true });
  keep(`${folder}/c4arena.db.gz`, gzipSync(readFileSync(join(cwd, folder, "c4arena.db"))));
}
for (const path of ["results/games.c4n", "results/standings.csv"]) keep(path, readFileSync(join(cwd, path)));
const recorded = { tokens, secret, invitation, answers, history, incomplete, running, results };
keep("answers.json.gz", gzipSync(JSON.stringify(recorded, null, 1)));
rmSync(cwd, { recursive: true });
process.exit();
