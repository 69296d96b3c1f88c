// Each feature through each interface that has it, on new random inputs of one size and of ten times that.
// Arguments: the features to run (tournament, convert, analyse, solve, download, start). SEED repeats the inputs.
import assert from "node:assert/strict";
import { appendFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { request } from "undici";
import { analyseGame, formatGames, positionAfter, readGames, runTournament, solve } from "../../dist/src/index.js";
import { plainGame } from "../notation/games.js";
import { quietPosition } from "../solver/support.js";
import {
  median,
  memoryMb,
  newFolder,
  startInstantBots,
  startServe,
  timeCommand,
  timeNode,
  whole,
} from "./processes.js";

const seed = process.env.SEED ?? String(Date.now());
const url = await startInstantBots();
const QUIET = ["--no-ladder", "--no-analysis"];
const times = (count, make) => Array.from({ length: count }, (_, at) => make(at));
const play = ({ legalMoves }) => legalMoves[Math.floor(Math.random() * legalMoves.length)];

let batches = 0;
/** No two calls give the same, so that nothing is answered from the solver's table. */
const newSeeds = (count) => {
  batches++;
  return times(count, (at) => `${seed} ${batches} ${at}`);
};
const newGames = (count) => newSeeds(count).map((each) => plainGame("7x6", each));
const newPositions = (count) =>
  newSeeds(count).map((each) =>
    quietPosition(each, 18)
      .moves.map((cell) => 1 + (cell % 7))
      .join(""),
  );

function fileOf(text, copies = 1) {
  const file = join(newFolder(), "input");
  for (let copy = 0; copy < copies; copy++) appendFileSync(file, text);
  return file;
}
const transcriptsOf = (games) =>
  fileOf(formatGames(newGames(Math.min(games, 5000)), "centre"), games / Math.min(games, 5000));

async function timed(work) {
  const startedAt = performance.now();
  await work();
  return { seconds: (performance.now() - startedAt) / 1000 };
}

/** Times what `prepare` returns, against a new arena. */
async function served(data, prepare) {
  const arena = await startServe(data, QUIET);
  const { seconds } = await timed(await prepare(arena));
  const peakMb = memoryMb(arena.pid);
  await arena.stop();
  return { seconds, peakMb };
}

const tournament = (words) => timeCommand(["tournament", ...words, "--analysis-time", "0", "--out", newFolder()]);

const folders = new Map();
async function folderWith(games) {
  if (!folders.has(games)) {
    folders.set(games, newFolder());
    await runTournament({ bots: [{ play }, { play }], games, analysisMs: 0, out: folders.get(games) });
  }
  return folders.get(games);
}

async function drain(pieces) {
  for await (const _ of pieces);
}

/** For each feature: an interface, the smaller size, its unit, and how to time one size. */
const FEATURES = {
  tournament: [
    [
      "command, 2 bots",
      10_000,
      "games",
      (games) => tournament([`${url}/a`, `${url}/b`, "--games", `${games}`, "--concurrency", "16"]),
    ],
    [
      "command, 63 and 200 bots",
      3980,
      "games",
      (games) => tournament([...times(Math.round(Math.sqrt(games) + 0.4), (at) => `${url}/${at}`), "--games", "2"]),
    ],
    ["library, 2 functions", 10_000, "games", (games) => timed(() => folderWith(games))],
    [
      "HTTP, 2 bots",
      5000,
      "games",
      (games) =>
        served(newFolder(), async ({ admin }) => {
          for (const name of ["a", "b"]) await admin.submit({ name, url: `${url}/${name}`, concurrency: 16 });
          return async () => admin.waitForTournament((await admin.startTournament({ bots: ["a", "b"], games })).id);
        }),
    ],
  ],
  convert: [
    [
      "command, file",
      100_000,
      "games",
      (games) => timeCommand(["convert", transcriptsOf(games), "--to", "long"], { quiet: true }),
    ],
    [
      "command, stdin",
      100_000,
      "games",
      (games) => timeCommand(["convert", "--to", "long"], { input: transcriptsOf(games), quiet: true }),
    ],
    [
      "library",
      10_000,
      "games",
      (games) => {
        const text = readFileSync(transcriptsOf(games), "utf8");
        return timed(() => formatGames(readGames(text), "long"));
      },
    ],
  ],
  analyse: [
    ["command", 30, "games", (games) => timeCommand(["analyse", transcriptsOf(games)])],
    [
      "library",
      30,
      "games",
      (count) => {
        const games = newGames(count);
        return timed(() => games.map((game) => analyseGame(game)));
      },
    ],
    [
      "pages",
      30,
      "games",
      (count) =>
        served(newFolder(), (arena) => async () => {
          const headers = { "content-type": "application/json", origin: arena.url };
          for (const game of newGames(count)) {
            const { statusCode, body } = await request(`${arena.url}/analysis/verdicts`, {
              method: "POST",
              headers,
              body: JSON.stringify(game),
            });
            assert.equal(statusCode, 200, await body.text());
          }
        }),
    ],
  ],
  solve: [
    [
      "command",
      2000,
      "positions",
      (count) => timeCommand(["solve"], { input: fileOf(newPositions(count).join("\n")) }),
    ],
    [
      "library",
      2000,
      "positions",
      (count) => {
        const positions = newPositions(count);
        return timed(() => positions.map((moves) => solve(positionAfter(moves))));
      },
    ],
  ],
  download: [
    [
      "HTTP",
      10_000,
      "games",
      async (games) =>
        served(
          await folderWith(games),
          (arena) => async () => drain((await request(`${arena.url}/api/v1/transcripts`)).body),
        ),
    ],
    [
      "library",
      10_000,
      "games",
      async (games) =>
        served(
          await folderWith(games),
          ({ admin }) =>
            async () =>
              drain(await admin.transcripts()),
        ),
    ],
    [
      "command",
      10_000,
      "games",
      async (games) =>
        served(
          await folderWith(games),
          (arena) => () => timeCommand(["download", "--server", arena.url], { quiet: true }),
        ),
    ],
    [
      "backup command",
      10_000,
      "games",
      async (games) => timeCommand(["backup", newFolder(), "--data", await folderWith(games)]),
    ],
  ],
};

async function start() {
  const game = fileOf("4453\n");
  const starts = {
    "node -e 0": () => timeNode(["-e", "0"]),
    "--help": () => timeCommand(["--help"]),
    "convert of one game": () => timeCommand(["convert", game]),
    "solve of one position": () => timeCommand(["solve", "4453", "--weak"]),
    "a default tournament of two bots": () => tournament([`${url}/a`, `${url}/b`]),
    "play of one game": () => timeCommand(["play", `${url}/a`, `${url}/b`, "--analysis-time", "0"]),
    "check of one bot": () => timeCommand(["check", url]),
    "importing the library": () => timeNode(["-e", 'import("c4arena")']),
    "serve, until it listens": async () => {
      const arena = await startServe(newFolder(), QUIET);
      const seconds = (performance.now() - arena.startedAt) / 1000;
      await arena.stop();
      return { seconds };
    },
  };
  for (const [name, run] of Object.entries(starts)) {
    const seconds = [];
    for (let round = 0; round < 11; round++) seconds.push((await run()).seconds);
    console.log(`${name}: ${whole(1000 * median(seconds))} ms`);
  }
}

const isWanted = (name) => process.argv.length === 2 || process.argv.includes(name);
console.log(`SEED=${seed}`);
for (const [feature, ways] of Object.entries(FEATURES).filter(([name]) => isWanted(name))) {
  for (const [way, size, unit, run] of ways) {
    const [small, large] = [await run(size), await run(10 * size)];
    const memory = large.peakMb ? `, peak ${whole(small.peakMb)} and ${whole(large.peakMb)} MB` : "";
    console.log(
      `${feature}, ${way}: ${whole(size)} ${unit} in ${small.seconds.toFixed(2)} s, ten times as many in`,
      `${large.seconds.toFixed(2)} s (${(large.seconds / small.seconds).toFixed(1)} times, ${whole((10 * size) / large.seconds)} a second)${memory}`,
    );
  }
}
if (isWanted("start")) await start();
