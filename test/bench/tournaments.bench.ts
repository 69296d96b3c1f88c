// The tournament command on other inputs than the referee's benchmark: start-up, each variant, many bots, many games.
// Argument: a section (start, variants, field or scale).
import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { readGames, runTournament } from "../../src/app/index.js";
import { median, newFolder, startInstantBots, timeCommand, whole } from "./processes.js";

const url = await startInstantBots();
const TWO_BOTS = [`${url}/a`, `${url}/b`];

async function tournament(words) {
  const out = newFolder();
  return { out, ...(await timeCommand(["tournament", ...words, "--analysis-time", "0", "--out", out])) };
}

async function medianMs(run) {
  const times = [];
  for (let round = 0; round < 11; round++) {
    const startedAt = performance.now();
    await run();
    times.push(performance.now() - startedAt);
  }
  return whole(median(times));
}

async function start() {
  const game = join(newFolder(), "game.txt");
  writeFileSync(game, "4453\n");
  console.log(`node -e 0: ${await medianMs(() => spawnSync(process.execPath, ["-e", "0"]))} ms`);
  console.log(`--help: ${await medianMs(() => timeCommand(["--help"]))} ms`);
  console.log(`convert of one game: ${await medianMs(() => timeCommand(["convert", game]))} ms`);
  console.log(`default tournament of two bots: ${await medianMs(() => tournament(TWO_BOTS))} ms`);
}

async function variants() {
  let classic;
  for (const rules of [
    "7x6",
    "anti",
    "threes",
    "double",
    "3d",
    "two-sides",
    "four-sides",
    "10x10,connect5",
    "10x10,four-sides",
    "unbounded",
  ]) {
    const { out, seconds } = await tournament([
      ...TWO_BOTS,
      "--rules",
      rules,
      "--games",
      "4000",
      "--concurrency",
      "16",
    ]);
    const records = readGames(readFileSync(join(out, "games.c4n"), "utf8"));
    const rate = records.reduce((sum, game) => sum + game.moves.length - game.opening, 0) / seconds;
    classic ??= rate;
    console.log(`${rules}: ${whole(rate)} moves/s, ${(rate / classic).toFixed(2)} of 7x6`);
  }
}

async function field() {
  const { seconds, peakMb } = await tournament([
    ...Array.from({ length: 200 }, (_, at) => `${url}/${at}`),
    "--games",
    "2",
  ]);
  console.log(`200 bots: ${whole(39_800 / seconds)} games/s, peak ${whole(peakMb)} MB`);
  const play = ({ legalMoves }) => legalMoves[Math.floor(Math.random() * legalMoves.length)];
  const startedAt = performance.now();
  await runTournament({ bots: [{ play }, { play }], games: 10_000, analysisMs: 0, out: newFolder() });
  console.log(`two functions through the library: ${whole(1e7 / (performance.now() - startedAt))} games/s`);
}

async function scale() {
  for (const games of [10_000, 100_000]) {
    const { seconds, peakMb } = await tournament([...TWO_BOTS, "--games", String(games), "--concurrency", "16"]);
    console.log(`${whole(games)} games: ${seconds.toFixed(1)} s, peak ${whole(peakMb)} MB`);
  }
}

for (const [name, run] of Object.entries({ start, variants, field, scale }))
  if (!process.argv[2] || process.argv[2] === name) await run();
