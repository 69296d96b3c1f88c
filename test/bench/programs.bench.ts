// The whole tournament command between instant C++ programs, beside a bare pipe loop and fastchess.
// Arguments: [GAMES] [the paths of fastchess and of its random mover, built elsewhere]
import { execFileSync, spawn } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { playGame, readGames } from "../../src/index.js";
import { THINKERS, writeFiles } from "../support/programs.js";
import { newFolder, timeCommand, whole } from "./processes.js";

const [games = "20000", fastchess, mover] = process.argv.slice(2);
const CONCURRENCIES = [1, 2, 4, 8, 16];

// It picks a legal move at random, so that the games differ.
const source = THINKERS.cpp(0)
  .replace("#include <cstdio>", "#include <cstdio>\n#include <cstdlib>")
  .replace(
    '"legalMoves") + 13;',
    `"legalMoves") + 13, *end = strchr(move, ']');
    int seen = 0;
    for (char *at = move; at < end; at++) if (*at == '{' && rand() % ++seen == 0) move = at;`,
  );
const folder = writeFiles(newFolder(), { "instant.cpp": source });
const instant = join(folder, "instant");
execFileSync("c++", ["-O2", "-o", instant, join(folder, "instant.cpp")]);

async function ours(concurrency) {
  const out = newFolder();
  const flags = `--games ${games} --concurrency ${concurrency} --jobs ${concurrency} --openings none --analysis-time 0`;
  const run = await timeCommand(["tournament", `a=${instant}`, `b=${instant}`, "--out", out, ...flags.split(" ")]);
  const records = readGames(readFileSync(join(out, "games.c4n"), "utf8"));
  if (records.length !== Number(games) || run.stdout.includes("Forfeits")) throw new Error("Games went wrong.");
  return records.reduce((sum, game) => sum + game.moves.length, 0) / run.seconds;
}

const lines = [];
const note = (request) => {
  lines.push(`${JSON.stringify(request)}\n`);
  return request.legalMoves[0];
};
await playGame({ red: note, yellow: { name: "other", play: note } });

async function pipeLoop(concurrency) {
  const startedAt = performance.now();
  let moves = 0;
  const loop = () =>
    new Promise((resolve) => {
      const child = spawn(instant).on("close", resolve);
      const ask = () =>
        performance.now() - startedAt < 1000 ? child.stdin.write(lines[moves++ % lines.length]) : child.stdin.end();
      child.stdout.on("data", ask);
      ask();
    });
  await Promise.all(Array.from({ length: concurrency }, loop));
  return (1000 * moves) / (performance.now() - startedAt);
}

function theirs(concurrency) {
  const cwd = newFolder();
  const engines = ["a", "b"].flatMap((name) => ["-engine", `cmd=${mover}`, `name=${name}`]);
  const flags = `-each tc=10+1 -rounds ${Math.ceil(Number(games) / 10)} -maxmoves 11 -concurrency ${concurrency} -force-concurrency -pgnout file=games.pgn`;
  const startedAt = performance.now();
  execFileSync(fastchess, [...engines, ...flags.split(" ")], { cwd, stdio: "ignore", timeout: 60_000 });
  const seconds = (performance.now() - startedAt) / 1000;
  const plies = [...readFileSync(join(cwd, "games.pgn"), "utf8").matchAll(/\[PlyCount "(\d+)"/g)];
  if (plies.length === 0) throw new Error("fastchess stored no game.");
  return plies.reduce((sum, [, count]) => sum + Number(count), 0) / seconds;
}

async function best(title, measure) {
  const rates = [];
  for (const concurrency of CONCURRENCIES) rates.push(await measure(concurrency));
  console.log(`${title}: ${rates.map((rate, at) => `${whole(rate)} at ${CONCURRENCIES[at]}`).join(", ")} moves/s`);
  return Math.max(...rates);
}

const rate = await best("c4arena", ours);
console.log(`We make ${(rate / (await best("pipe loop", pipeLoop))).toFixed(2)} of the pipe loop.`);
if (mover) {
  const lead = rate / (await best("fastchess", theirs));
  console.log(`We make ${lead.toFixed(2)} times the moves of fastchess: ${lead >= 2 ? "pass" : "MISS"}`);
  process.exitCode = lead >= 2 ? 0 : 1;
} else console.log("No verdict: give the paths of fastchess and its random mover.");
