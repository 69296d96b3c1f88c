// npm run bench -- solver [DATA_FOLDER [PEER]]
// Always: analysis of games between house bots. With the reference data: `solve --no-book` on one thread.
// PEER is another solver's program, such as Pons', that reads a position a line and prints "MOVES SCORE".
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { loadHouseBot } from "../../dist/bots/index.js";
import { analyseGame } from "../../dist/src/solver/index.js";
import { packagePath } from "../../src/support/package-path.js";
import { requestFor } from "../bots/support.js";
import { quietPosition, recordOf } from "../solver/support.js";

const [folder, peer] = process.argv.slice(2);
const SETS = [
  ["L2_R2", 1000],
  ["L1_R2", 100],
  ["L1_R3", 10],
];

/** The CPU seconds of a whole process, start-up included, which must print `expected`. */
function cpuSecondsOf(command, expected) {
  const input = expected.map((line) => `${line.split(" ")[0]}\n`).join("");
  const { stdout, stderr } = spawnSync("bash", ["-c", 'TIMEFORMAT="%U %S"; time "$@"', "-", ...command], {
    input,
    encoding: "utf8",
  });
  assert.deepEqual(stdout.trim().split("\n"), expected);
  const [user, system] = stderr.trim().split(/\s/).slice(-2).map(Number);
  return user + system;
}

for (const [name, count] of folder ? SETS : []) {
  const expected = readFileSync(join(folder, "solver", `Test_${name}`), "utf8")
    .split(/\r?\n/)
    .slice(0, count);
  const ours = cpuSecondsOf(
    [process.execPath, packagePath("dist/src/cli/main.js"), "solve", "--no-book", "--threads", "1"],
    expected,
  );
  const theirs = peer && cpuSecondsOf([peer], expected);
  const comparison = peer ? `, peer ${theirs.toFixed(2)} s: ${(theirs / ours).toFixed(2)} times as fast` : "";
  console.log(`${name}, ${count} positions: ${ours.toFixed(2)} CPU s${comparison}`);
}

const bots = await Promise.all(["random", "greedy", "minimax", "mcts"].map((name) => loadHouseBot(name)));
const games = [];
for (const red of bots) {
  for (const yellow of bots.filter((bot) => bot !== red)) {
    for (let round = 0; round < 5; round++) {
      const position = quietPosition(games.length, 4);
      while (!position.outcome) {
        const request = requestFor(position, { gameId: `${games.length}` });
        position.play(position.find((position.player === 1 ? red : yellow)(request)));
      }
      games.push(recordOf(position, 4));
    }
  }
}
const costsMs = games.map((game) => {
  const before = process.cpuUsage();
  assert.equal(analyseGame(game).analysis, "complete");
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000;
});
const meanMs = costsMs.reduce((sum, ms) => sum + ms) / games.length;
console.log(
  `complete analysis of ${games.length} house games: ${meanMs.toFixed(0)} CPU ms each, at most ${Math.max(...costsMs).toFixed(0)}`,
);
