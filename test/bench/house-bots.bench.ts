// npm run bench -- house-bots [time|strength|order] [GAMES]
import { loadHouseBot } from "../../bots/index.js";
import { Position, seededRandom } from "../../src/game/index.js";
import { pick } from "../../src/game/random.js";
import { requestFor, score } from "../bots/support.js";
import { VARIANTS } from "../support/games.js";

const LARGE = [
  "64x26",
  "16x8x16",
  "16x8x16,threes",
  "64x26,four-sides",
  "64x26,anti,double",
  "64x26,connect2",
  "64x26,connect20",
  "64x26,connect64",
];
const [part = "all", games = "40"] = process.argv.slice(2);
const NAMES = ["random", "greedy", "minimax", "mcts"];
const bots = Object.fromEntries(await Promise.all(NAMES.map(async (name) => [name, await loadHouseBot(name)])));
const percent = (share) => Math.round(share * 1000) / 10;

/** Positions from early to late in a game whose stones complete a line only when they must. */
function positionsOf(rules) {
  const random = seededRandom(rules);
  const position = new Position(rules);
  const { shape, cells } = position;
  while (!position.outcome) {
    const legal = position.legalCells();
    const lineless = (colours) => legal.filter((cell) => colours.every((c) => !shape.linesThrough(cells, cell, c)));
    const quiet = lineless([position.player]);
    position.play(pick(quiet.length > 0 ? quiet : legal, random));
  }
  const stones = position.moves.map((cell) => shape.cellAt(cell));
  return [0, 0.005, 0.01, 0.05, 0.1, 0.2, 0.4, 0.7, 0.9].map((share) =>
    Position.after(rules, stones.slice(0, 1 + Math.floor(share * (stones.length - 1)))),
  );
}

/** The slowest position's time, each being the best of three tries, which leaves out other programs' load. */
function slowestMs(bot, positions, clock) {
  const times = positions.map((position) => {
    const request = requestFor(position, { clock });
    const tries = [0, 1, 2].map(() => {
      const start = performance.now();
      bot(request);
      return performance.now() - start;
    });
    return Math.min(...tries);
  });
  return Number(Math.max(...times).toFixed(1));
}

if (["all", "time"].includes(part)) {
  console.log("Slowest move in ms, on the default clock and with 5 ms a move and no bank");
  const tight = { moveMs: 5, bankMs: 0 };
  const rows = [...VARIANTS, ...LARGE].map((rules) => {
    const positions = positionsOf(rules);
    const row = NAMES.slice(1).map((name) => [name, slowestMs(bots[name], positions, undefined)]);
    const hurried = NAMES.slice(2).map((name) => [`${name} 5ms`, slowestMs(bots[name], positions, tight)]);
    return [rules, Object.fromEntries([...row, ...hurried])];
  });
  console.table(Object.fromEntries(rows));
}

if (["all", "strength"].includes(part)) {
  console.log(`Percent of the points against random, ${games} games each`);
  const table = {};
  for (const rules of VARIANTS) {
    table[rules] = {};
    for (const name of NAMES.slice(1))
      table[rules][name] = percent(await score(bots[name], bots.random, rules, +games));
  }
  console.table(table);
}

if (["all", "order"].includes(part)) {
  console.log(`Percent of the points on 7x6, ${games} games each`);
  for (const [one, other] of [
    ["greedy", "random"],
    ["minimax", "greedy"],
    ["mcts", "greedy"],
    ["minimax", "mcts"],
  ]) {
    console.log(`${one} against ${other}: ${percent(await score(bots[one], bots[other], "7x6", +games))}`);
  }
}
