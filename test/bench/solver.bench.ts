// npm run bench -- solver [PARTS] [OPTIONS]. The parts are `speed`, `reach`, `analysis` (the default) and `threads`.
//   --data FOLDER      the reference data, for `speed` on 7x6
//   --c4 FOLDER        Steininger's c4, for its 9x5 positions
//   --peer SIZE=PATH   a solver of that size, which reads a position a line and prints "MOVES SCORE"
//   --before FOLDER    another build of c4arena, to compare `reach` and `analysis` with
//   --seed N           other positions and games
//   --games N --nodes N   for `reach`: the games of each variant, and the other build's nodes for a game
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { parseArgs } from "node:util";
import { loadHouseBot } from "../../dist/bots/index.js";
import { analyseGame } from "../../dist/src/solver/index.js";
import { packagePath } from "../../src/support/package-path.js";
import { requestFor } from "../bots/support.js";
import { quietPosition, recordOf } from "../solver/support.js";
import { randomPosition, VARIANTS } from "../support/games.js";

const text = (fallback) => ({ type: "string", default: fallback });
const { positionals, values } = parseArgs({
  allowPositionals: true,
  options: {
    ...Object.fromEntries(["data", "c4", "before"].map((name) => [name, text("")])),
    peer: { type: "string", multiple: true, default: [] },
    seed: text("1"),
    games: text("4"),
    nodes: text("150000"),
  },
});
const seed = Number(values.seed);
const peers = Object.fromEntries(values.peer.map((peer) => peer.split("=")));
const before =
  values.before && (await import(pathToFileURL(resolve(values.before, "dist/src/solver/index.js")).href)).analyseGame;
const mean = (numbers) => numbers.reduce((sum, number) => sum + number) / numbers.length;

/** The seed's share of a file's positions. */
function positionsIn(path, count) {
  const lines = readFileSync(path, "utf8").trim().split("\n");
  return Array.from({ length: count }, (_, at) => lines[(seed * count + at) % lines.length].split(" ")[0]);
}
const ponsSet = (name, count) => positionsIn(join(values.data, "solver", `Test_${name}`), count);

/** A whole process's output and seconds, start-up included. */
function run(command, positions) {
  const { stdout, stderr, status } = spawnSync("bash", ["-c", 'TIMEFORMAT="%R %U %S"; time "$@"', "-", ...command], {
    input: `${positions.join("\n")}\n`,
    encoding: "utf8",
  });
  assert.equal(status, 0, stderr);
  const [wall, user, system] = stderr.trim().split(/\s/).slice(-3).map(Number);
  return { stdout, wall, cpu: user + system };
}
const solveCommand = (rules, threads) => [
  ...[process.execPath, packagePath("dist/src/cli/main.js"), "solve", "--no-book", "--nodes", `${10 ** 12}`],
  ...["--rules", rules, "--threads", `${threads}`],
];

function cpuMs() {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

/** Analyses a game, and adds the CPU time that this took. */
function timed(analyse, game, options) {
  const startMs = cpuMs();
  return { ...analyse(game, options), ms: cpuMs() - startMs };
}

/** Analyses a game for so much CPU time. The solver reads that as its clock, so other work on the machine does not count. */
function within(timeMs, game) {
  performance.now = cpuMs;
  const analysed = timed(analyseGame, game, { timeMs, nodes: Infinity });
  delete performance.now;
  return analysed;
}

async function houseGame(position, names, gameId) {
  const bots = await Promise.all(names.map((name) => loadHouseBot(name)));
  const opening = position.stones;
  while (!position.outcome)
    position.play(position.find(bots[position.player - 1](requestFor(position, { gameId: `${gameId}` }))));
  return { ...recordOf(position, opening), decisive: position.outcome.winner !== 0 };
}

async function strongGames(rules, count) {
  const games = [];
  for (let game = seed * 1000; games.length < count; game++) {
    const names = game % 2 ? ["minimax", "mcts"] : ["mcts", "minimax"];
    games.push(await houseGame(randomPosition(rules, game, rules === "double" ? 3 : 2), names, game));
  }
  return games;
}

const valuedIn = (games) => mean(games.map(({ moves }) => moves.filter(({ value }) => value !== undefined).length));
const reachOf = (games) => `${valuedIn(games).toFixed(1)} stones in ${mean(games.map(({ ms }) => ms)).toFixed(0)} ms`;

const PARTS = {
  speed() {
    const digits = ({ moves, shape }) => moves.map((cell) => (cell % shape.width) + 1).join("");
    const fromOne = (moves) => moves.replace(/\d/g, (digit) => Number(digit) + 1);
    const sets = [
      values.data && ["7x6", "L2_R2", ponsSet("L2_R2", 1000)],
      values.data && ["7x6", "L1_R2", ponsSet("L1_R2", 100)],
      values.data && ["7x6", "L1_R3", ponsSet("L1_R3", 10)],
      values.c4 && ["9x5", "midgame_L2", positionsIn(join(values.c4, "tst/data/9x5/midgame_L2.txt"), 200).map(fromOne)],
      ["8x7", "26 stones", Array.from({ length: 300 }, (_, at) => digits(quietPosition(seed * 300 + at, 26, "8x7")))],
    ];
    for (const [rules, name, positions] of sets.filter(Boolean)) {
      const ours = run(solveCommand(rules, 1), positions);
      const theirs = peers[rules] && run([peers[rules]], positions);
      if (theirs) assert.equal(ours.stdout, theirs.stdout);
      const beside = theirs
        ? `, peer ${theirs.cpu.toFixed(2)} s: ${(theirs.cpu / ours.cpu).toFixed(2)} times as fast`
        : "";
      console.log(`${rules} ${name}, ${positions.length} positions: ${ours.cpu.toFixed(2)} CPU s${beside}`);
    }
  },

  async reach() {
    const games = (await strongGames("8x7", 24)).map((game) => within(750, game));
    const decisive = games.filter((game) => game.decisive);
    const marked = decisive.filter(({ moves }) => moves.some(({ mark }) => mark === "?"));
    console.log(`8x7: ${reachOf(games)}, and a blunder in ${marked.length} of ${decisive.length} decisive games`);

    const nodes = Number(values.nodes);
    for (const rules of before ? VARIANTS.slice(1) : []) {
      const played = await strongGames(rules, Number(values.games));
      const plain = played.map((game) => timed(before, game, { nodes }));
      const long = played.map((game) => timed(before, game, { nodes: 15 * nodes }));
      const ours = played.map((game) => within(mean(plain.map(({ ms }) => ms)), game));
      console.log(
        `${rules}: ${reachOf(ours)}. Before: ${reachOf(plain)}, and with 15 times the nodes ${reachOf(long)}`,
      );
    }
  },

  async analysis() {
    const names = ["random", "greedy", "minimax", "mcts"];
    const pairings = names.flatMap((red) => names.filter((name) => name !== red).map((yellow) => [red, yellow]));
    const ours = [];
    const theirs = [];
    for (let game = seed * 1000; ours.length < 20 * pairings.length; game++) {
      const played = await houseGame(quietPosition(game, 4), pairings[game % pairings.length], game);
      ours.push(timed(analyseGame, played));
      assert.equal(ours.at(-1).analysis, "complete");
      if (!before) continue;
      theirs.push(timed(before, played));
      assert.deepEqual(ours.at(-1).moves, theirs.at(-1).moves);
    }
    const [oursMs, theirsMs] = [ours, theirs].map((games) => games.length && mean(games.map(({ ms }) => ms)));
    const most = Math.max(...ours.map(({ ms }) => ms));
    const beside = before ? `. Before: ${theirsMs.toFixed(1)}, so ${(theirsMs / oursMs).toFixed(2)} times as fast` : "";
    console.log(
      `complete analysis of ${ours.length} house games: ${oursMs.toFixed(1)} CPU ms each, at most ${most.toFixed(0)}${beside}`,
    );
  },

  // Two threads search a different tree each time, so they get three runs.
  threads() {
    // The second is the only position of one stone in L1_R3.
    for (const [title, moves] of [
      ["the empty board", ""],
      ["a stone at the edge", "7"],
    ]) {
      const [one, ...twos] = [1, 2, 2, 2].map((threads) => run([...solveCommand("7x6", threads), moves], []));
      for (const two of twos) assert.equal(two.stdout, one.stdout);
      const gains = twos.map(({ wall }) => one.wall / wall).sort((a, b) => a - b);
      const all = gains.map((gain) => gain.toFixed(2)).join(", ");
      console.log(`${title}: one thread ${one.wall.toFixed(1)} s, and two are ${all} times as fast`);
    }
  },
};

for (const name of positionals)
  assert.ok(name in PARTS, `There is no part "${name}". There are: ${Object.keys(PARTS)}.`);
for (const name of positionals.length > 0 ? positionals : ["analysis"]) await PARTS[name]();
