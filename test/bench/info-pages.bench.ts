// How fast a bot's page and the filter by result answer in a large arena whose bots send four numbers a move.
// Arguments: [BOTS] [GAMES]
import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { makeBigArena } from "./big-arena.js";
import { median, newFolder, startServe } from "./processes.js";

const REQUESTS = 60;
const [bots = 1000, games = 1_000_000] = process.argv.slice(2).map(Number);

const data = newFolder();
await makeBigArena(data, { bots, games, analysedShare: 1, withInfo: true });
const arena = await startServe(data, ["--no-ladder", "--no-analysis"]);
await arena.admin.leaderboard();

const PAGES = {
  "a bot": [(bot) => `/bots/${bot}`, "Believed"],
  "its losses": [(bot) => `/api/v1/games?bot=${bot}&result=loss`, '"games":['],
  "its forfeits, of which there are none": [(bot) => `/api/v1/games?bot=${bot}&result=forfeit`, '"games":[]'],
};

for (const [name, [pathOf, expected]] of Object.entries(PAGES)) {
  const timesMs = [];
  for (let at = 0; at < REQUESTS; at++) {
    await sleep(10);
    const startedAt = performance.now();
    const text = await (await fetch(arena.url + pathOf(`bot-${(at * 37) % bots}`))).text();
    timesMs.push(performance.now() - startedAt);
    assert.ok(text.includes(expected), name);
  }
  const p95 = timesMs.toSorted((one, other) => one - other)[Math.ceil(0.95 * REQUESTS) - 1];
  console.log(`${name}: median ${median(timesMs).toFixed(1)} ms, p95 ${p95.toFixed(1)} ms`);
}
await arena.stop();
