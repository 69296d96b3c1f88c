// How fast each page answers in a large arena. Arguments: [BOTS] [GAMES].
import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { gunzipSync } from "node:zlib";
import { request } from "undici";
import { provideBigArena } from "./big-arena.js";
import { ADMIN_TOKEN, newFolder, startInstantBots, startServe } from "./processes.js";

const [bots = 1000, stored = 1_000_000] = process.argv.slice(2).map(Number);
const REQUESTS = 60;
const TOURNAMENT_BOTS = 100;
const TARGET_MS = 50;

const data = newFolder();
const botUrl = await startInstantBots();
await provideBigArena(data, { url: botUrl, bots, games: stored });
const arena = await startServe(data, ["--no-ladder", "--no-analysis"]);
const { standings } = await arena.admin.leaderboard();

const names = Array.from({ length: TOURNAMENT_BOTS }, (_, at) => `entrant-${at}`);
const submitted = [];
for (const name of names) submitted.push(await arena.admin.submit({ name, url: `${botUrl}/${name}` }));
const tournaments = [];
for (const request of [
  { bots: names },
  { bots: names.slice(0, 24) },
  { bots: names, format: "swiss", playoff: 8 },
  { bots: names, format: "knockout" },
]) {
  const { id } = await arena.admin.startTournament({ ...request, games: 2, openings: "random" });
  while ((await arena.admin.tournament(id)).status === "running") await sleep(1000);
  tournaments.push(id);
}
const startAt = new Date(Date.now() + 86_400_000).toISOString();
const scheduled = await arena.admin.startTournament({ bots: names, open: true, startAt });
await arena.admin.invite({ labels: names });
const { games } = await arena.admin.games({ limit: REQUESTS, cursor: String(stored >> 1) });
const anyBot = (at) => encodeURIComponent(standings[(at * 37) % standings.length].name);

const ADMIN_PAGES = /^\/admin|^\/bots\/bot-.*manage/;

async function get(path) {
  const token = ADMIN_PAGES.test(path) ? ADMIN_TOKEN : submitted[0].token;
  const headers = { "accept-encoding": "gzip", cookie: `c4arena=${token}` };
  const startedAt = performance.now();
  const { statusCode, body } = await request(arena.url + path, { headers });
  const sent = Buffer.from(await body.arrayBuffer());
  assert.equal(statusCode, 200, path);
  return { elapsedMs: performance.now() - startedAt, sent };
}

const PAGES = {
  leaderboard: (at) => `/?page=${1 + (at % 20)}`,
  "leaderboard, at a bot's row": (at) => `/?bot=${anyBot(at)}`,
  bots: (at) => `/bots?page=${1 + (at % 20)}`,
  "a bot": (at) => `/bots/${anyBot(at)}`,
  "a bot, under rules it never played": (at) => `/bots/${anyBot(at)}?rules=3d`,
  "managing a bot": () => `/bots/${names[0]}/manage`,
  "managing a bot with many games": (at) => `/bots/bot-${at % bots}/manage`,
  "a new bot's welcome": () => `/bots/${names[0]}/welcome`,
  "a new token": () => `/bots/${names[0]}/token`,
  games: (at) => `/games?cursor=${Math.ceil(((at + 1) * stored) / REQUESTS)}`,
  "games of a pairing": (at) => `/games?bot=${anyBot(at)}@1&opponent=${anyBot(at + 1)}@1&rules=7x6`,
  "rated games of a pairing": (at) => `/games?bot=${anyBot(at)}@1&opponent=${anyBot(at + 1)}@1&rules=7x6&rated=true`,
  "a bot's forfeited games": (at) => `/games?bot=${anyBot(at)}&result=forfeit`,
  "games of a crosstable's cell": (at) =>
    `/games?tournament=${tournaments[0]}&bot=${names[at]}&opponent=${names[at + 1]}`,
  "a game": (at) => `/games/${games[at % games.length].id}`,
  tournaments: () => "/tournaments",
  [`a tournament of ${TOURNAMENT_BOTS}`]: (at) => `/tournaments/${tournaments[0]}?page=${1 + (at % 4)}`,
  "a tournament of 24": () => `/tournaments/${tournaments[1]}`,
  "a Swiss with a playoff": () => `/tournaments/${tournaments[2]}`,
  "a knockout": () => `/tournaments/${tournaments[3]}`,
  "a scheduled tournament": () => `/tournaments/${scheduled.id}`,
  "the show": (at) => `/tournaments/${tournaments[2 + (at % 2)]}/show`,
  "new tournament": () => "/tournaments/new",
  submit: () => "/submit",
  "sign in": () => "/sign-in",
  admin: () => "/admin",
  "the form for a paste": () => "/analysis",
  "a pasted game": () => "/analysis?text=4453",
  play: () => "/play",
  "write a bot": () => "/write-a-bot",
  "API reference": () => "/reference",
};

const tenths = (number) => Math.round(number * 10) / 10;
const table = {};
for (const [name, pathAt] of Object.entries(PAGES)) {
  const answers = [];
  for (let at = 0; at < REQUESTS; at++) answers.push(await sleep(10).then(() => get(pathAt(at))));
  const times = answers.map(({ elapsedMs }) => elapsedMs).sort((one, other) => one - other);
  const { sent } = answers[REQUESTS - 1];
  let scriptBytes = 0;
  for (const [source] of String(gunzipSync(sent)).matchAll(/\/assets\/[^"]+\.js/g))
    scriptBytes += gunzipSync((await get(source)).sent).length;
  table[name] = {
    "first ms": tenths(answers[0].elapsedMs),
    "median ms": tenths(times[REQUESTS >> 1]),
    "p95 ms": tenths(times[Math.ceil(REQUESTS * 0.95) - 1]),
    "page KB, gzip": tenths(sent.length / 1000),
    "script KB, plain": tenths(scriptBytes / 1000),
  };
}
console.table(table);
const slow = Object.keys(table).filter((name) => table[name]["p95 ms"] >= TARGET_MS);
console.log(`Pages whose p95 is ${TARGET_MS} ms or more: ${slow.join("; ") || "none"}`);
await arena.stop();
