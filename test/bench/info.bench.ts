// The tournament command between bots that send four numbers a move, beside the same bots sending none.
// Arguments: [GAMES] [ROUNDS]. `referee.bench.ts` holds the bots that send none against a bare loop.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { readGames } from "../../src/notation/index.js";
import { median, newFolder, startInstantBots, timeCommand, whole } from "./processes.js";

const [games = "10000", rounds = "3"] = process.argv.slice(2);
const url = await startInstantBots();

async function movesPerSecond(path, count, concurrency) {
  const out = newFolder();
  const options = ["--games", count, "--concurrency", String(concurrency), "--analysis-time", "0", "--out", out];
  const run = await timeCommand(["tournament", `a=${url}/${path}/a`, `b=${url}/${path}/b`, ...options, "--json"]);
  const { standings, forfeits } = JSON.parse(run.stdout);
  assert.deepEqual(forfeits, []);
  assert.equal(Object.keys(standings[0].info ?? {}).length, path === "info" ? 4 : 0);
  const records = readGames(readFileSync(join(out, "games.c4n"), "utf8"));
  return records.reduce((sum, game) => sum + game.moves.length - game.opening, 0) / run.seconds;
}

for (const path of ["plain", "info"]) await movesPerSecond(path, "500", 4);

for (const concurrency of [16, 1]) {
  const runs = [];
  for (let round = 0; round < Number(rounds); round++) {
    const plain = await movesPerSecond("plain", games, concurrency);
    runs.push({ plain, info: await movesPerSecond("info", games, concurrency) });
  }
  const ratios = runs.map(({ plain, info }) => info / plain);
  console.log(
    `concurrency ${concurrency}: with info ${whole(median(runs.map((run) => run.info)))} moves/s,`,
    `without ${whole(median(runs.map((run) => run.plain)))}, ratio ${median(ratios).toFixed(2)}`,
    `(${ratios.map((ratio) => ratio.toFixed(2)).join(" ")})`,
  );
}
