// Checks the solver against the files in solver/ of the folder given as the first argument.
// Then: nothing for a quick sample of each part, `all` for everything, or the names of parts to run in full.
// `--c4 FOLDER` adds the 9x5 and 10x6 sets in tst/data of Steininger's c4. `--seed N` moves the samples.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { shippedBook } from "../../src/solver/book/book.js";
import { SolverPool } from "../../src/solver/pool.js";
import { countResults } from "../solver/book-counts.js";
import { expectBruteForce, latePosition, MIDDLING_RULES } from "../solver/support.js";

const { positionals, values } = parseArgs({
  allowPositionals: true,
  options: { c4: { type: "string" }, seed: { type: "string", default: "0" } },
});
const [folder, ...asked] = positionals;
const seed = Number(values.seed);
const quick = asked.length === 0;
const pool = new SolverPool();

/** Checks `count` lines of a file, or `sample` in a quick run. What `options.nodes` leaves unknown is only counted. */
async function checkFile(path, options, sample, count = Infinity) {
  const lines = readFileSync(resolve(folder, "solver", path), "utf8")
    .trim()
    .split("\n");
  const size = Math.min(lines.length, quick ? sample : count);
  const rows = Array.from({ length: size }, (_, at) => lines[(seed * size + at) % lines.length].trim().split(" "));
  let done = 0;
  let unknown = 0;
  for await (const { score, moves } of pool.solveAll(
    rows.map(([played]) => played),
    options,
  )) {
    const [played, ...expected] = rows[done++];
    const byColumn = moves ? new Array(7).fill(-99) : [];
    for (const each of moves ?? []) byColumn[each.move.column] = each.score;
    if (score === undefined && options.rules) unknown++;
    else assert.deepEqual([score, ...byColumn], expected.map(options.weak ? Math.sign : Number), `${path}: ${played}`);
  }
  console.log(`${path}: ${done - unknown} right${unknown ? `, ${unknown} unfinished` : ""}`);
}

// Red's result. The plain boards are Tromp's.
const EMPTY_BOARDS = {
  "4x4": 0,
  "5x4": 0,
  "4x5": 0,
  "4x6": 0,
  "5x5": 0,
  "6x4": -1,
  "7x4": 0,
  "8x4": -1,
  "6x5": 0,
  "5x6": 0,
  "4x4,anti": -1,
  "5x4,anti": -1,
  "4x5,anti": -1,
  "5x3,anti": 1,
  "6x4,anti": -1,
  "5x5,anti": 1,
  "7x5": 0,
  "6x6": -1,
};

const PARTS = {
  async book() {
    const counts = countResults(shippedBook());
    assert.deepEqual(counts, { wins: 124_624, draws: 14_676, losses: 44_975, unknown: 0 });
    console.log("8 stones:", counts);
    await checkFile("uci8.moves", { weak: true, nodes: 1 }, Infinity);
  },
  async pons() {
    for (const name of ["L3_R1", "L2_R1", "L1_R1"]) await checkFile(`Test_${name}`, { book: false }, 200);
    await checkFile("Test_L2_R2", { book: false }, 100);
    for (const name of ["L1_R1", "L1_R2", "L1_R3", "L2_R2"]) await checkFile(`Test_${name}`, { weak: true }, 100);
    await checkFile("Test_L1_R2", { book: false }, 10);
    await checkFile("Test_L1_R3", { book: false }, 0, 50);
  },
  kaggle: () => checkFile("kaggle1k.moves", { all: true }, 5),
  async boards() {
    for (const [rules, value] of Object.entries(EMPTY_BOARDS).slice(0, quick ? -2 : undefined)) {
      assert.equal((await pool.solve("", { rules, weak: true })).score, value, rules);
      console.log(`${rules}: ${value}`);
    }
  },
  brute() {
    const count = quick ? 10 : 150;
    for (const rules of MIDDLING_RULES)
      for (let at = 0; at < count; at++) expectBruteForce(latePosition(rules, seed * count + at, 5 + (at % 6)));
    console.log(`brute force: ${count} positions right under each of ${MIDDLING_RULES.length} rules`);
  },
  async c4() {
    const sets = { endgame_L1: 1000, midgame_L1: 1000, midgame_L2: 60, opening_L1: 200, opening_L2: 10 };
    for (const rules of values.c4 ? ["9x5", "10x6"] : []) {
      const options = { rules, from: "zero", nodes: quick ? 500_000 : 5_000_000 };
      for (const [name, sample] of Object.entries(sets))
        await checkFile(resolve(values.c4, "tst/data", rules, `${name}.txt`), options, sample);
    }
  },
};

const names = quick || asked.includes("all") ? Object.keys(PARTS) : asked;
for (const name of names)
  assert.ok(name in PARTS, `There is no part "${name}". There are: ${Object.keys(PARTS).join(", ")}.`);
for (const name of names) await PARTS[name]();
await pool.close();
