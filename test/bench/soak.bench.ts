// An arena under good, slow, broken and connected bots and readers that come and go. Argument: [MINUTES]. Linux only.
import { once } from "node:events";
import { readdirSync } from "node:fs";
import { createServer } from "node:http";
import { connect } from "node:net";
import { json } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { dialIn } from "./instant-socket.js";
import { memoryMb, newFolder, startServe, whole } from "./processes.js";

const minutes = Number(process.argv[2] ?? 10);

const BEHAVIOURS = {
  good: (reply) => reply(),
  slow: (reply) => setTimeout(reply, 20 + 100 * Math.random()),
  hangs: (reply) => Math.random() < 0.9 && reply(),
  resets: (reply, response) => (Math.random() < 0.7 ? reply() : response.socket.resetAndDestroy()),
  errors: (reply, response) => (Math.random() < 0.9 ? reply() : response.writeHead(500).end()),
  floods: (reply, response) => (Math.random() < 0.9 ? reply() : response.end(Buffer.alloc(2 ** 20))),
  naps: (reply, response) => (Date.now() % 90_000 < 45_000 ? reply() : response.writeHead(404).end()),
};
let started = false;
const server = createServer(async (request, response) => {
  const { legalMoves } = await json(request).catch(() => ({ legalMoves: [] }));
  const reply = () => response.end(JSON.stringify(legalMoves[Math.floor(Math.random() * legalMoves.length)]));
  BEHAVIOURS[started ? request.url.slice(1, -1) : "good"](reply, response);
});
await once(server.listen(0, "127.0.0.1"), "listening");

const { admin, url, pid, stop } = await startServe(newFolder());
const names = Object.keys(BEHAVIOURS).flatMap((kind) => [1, 2, 3].map((copy) => kind + copy));
for (const name of names) {
  await admin.submit({ name, url: `http://127.0.0.1:${server.address().port}/${name}`, rules: ["7x6", "5x4,anti"] });
}
started = true;
const ending = new AbortController();
const connected = [];
for (const name of ["connected1", "connected2", "connected3", "roams1", "roams2", "roams3"]) {
  connected.push(await admin.submit({ name, rules: ["7x6", "5x4,anti"] }));
  names.push(name);
}
for (const entry of connected.slice(0, 3)) dialIn(url, entry, ending.signal);
const endAt = performance.now() + minutes * 60_000;

const repeat = async (work) => {
  while (performance.now() < endAt) await work();
};

/** Reads a little, or nothing at all, and hangs up. */
async function visit() {
  const paths = ["api/v1/events", "api/v1/transcripts?format=jsonl", "api/v1/leaderboard", "api/v1/games", ""];
  const socket = connect(new URL(url).port, "127.0.0.1").on("error", () => {});
  socket.write(`GET /${paths[Math.floor(Math.random() * paths.length)]} HTTP/1.1\r\nHost: arena\r\n\r\n`);
  if (Math.random() < 0.5) socket.resume();
  await sleep(4000 * Math.random());
  socket.destroy();
}

/** A connected bot that drops its socket without a word, and stays away for a while. */
async function roam(entry) {
  const stayMs = Math.ceil(20_000 * Math.random());
  dialIn(url, entry, AbortSignal.timeout(stayMs));
  await sleep(stayMs + 10_000 * Math.random());
}

async function tournament() {
  const bots = names.filter((name) => /^(good|connected)/.test(name) || name.endsWith("1"));
  const { id } = await admin.startTournament({ bots, games: 10, onDown: "skip" });
  await sleep(15_000);
  await admin.cancelTournament(id).catch(() => {});
}

async function sample() {
  await sleep((minutes * 60_000) / 30);
  const minute = whole(minutes - (endAt - performance.now()) / 60_000);
  const files = readdirSync(`/proc/${pid}/fd`).length;
  console.log(`minute ${minute}: ${whole(memoryMb(pid, "VmRSS"))} MB, ${files} open files and sockets`);
}

const roamers = connected.slice(3).map((entry) => () => roam(entry));
await Promise.all([tournament, sample, ...roamers, ...Array(10).fill(visit)].map(repeat));
for (const kind of [...Object.keys(BEHAVIOURS), "connected", "roams"]) {
  const boards = await Promise.all(["7x6", "5x4,anti"].map((rules) => admin.leaderboard(rules)));
  const rows = boards.flatMap(({ standings }) => standings.filter(({ name }) => name.startsWith(kind)));
  const total = (field) => whole(rows.reduce((sum, row) => sum + row[field], 0));
  console.log(`${kind}: ${total("games")} games, ${total("forfeits")} forfeits`);
}
ending.abort();
await stop();
server.close().closeAllConnections();
