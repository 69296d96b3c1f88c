// Checks the solver against the files in solver/ of the folder given as the first argument.
// Then: nothing for a quick sample of each part, `all` for everything, or the names of parts to run in full.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Book } from "../../src/solver/classic/book.js";
import { SolverPool } from "../../src/solver/pool.js";
import { packagePath } from "../../src/support/package-path.js";
import { countResults } from "../solver/book-counts.js";

const [folder, ...asked] = process.argv.slice(2);
const quick = asked.length === 0;
const pool = new SolverPool();

/** Checks the first `count` lines of a file, or the first `sample` in a quick run. */
async function checkFile(name, options, sample, count = Infinity) {
  const text = readFileSync(join(folder, "solver", name), "utf8");
  const rows = text
    .trim()
    .split("\n")
    .slice(0, quick ? sample : count)
    .map((line) => line.trim().split(" "));
  let done = 0;
  for await (const { score, moves } of pool.solveAll(
    rows.map(([played]) => played),
    options,
  )) {
    const [played, ...expected] = rows[done++];
    const byColumn = moves ? new Array(7).fill(-99) : [];
    for (const each of moves ?? []) byColumn[each.move.column] = each.score;
    assert.deepEqual([score, ...byColumn], expected.map(Number), `${name}: ${played}`);
  }
  console.log(`${name}: ${done} right`);
}

// Red's result. The plain boards are Tromp's.
const EMPTY_BOARDS = {
  "4x4": 0,
  "5x4": 0,
  "4x5": 0,
  "4x6": 0,
  "5x5": 0,
  "6x4": -1,
  "4x4,anti": -1,
  "5x4,anti": -1,
  "4x5,anti": -1,
  "5x3,anti": 1,
  "6x4,anti": -1,
  "5x5,anti": 1,
};

const PARTS = {
  async book() {
    const counts = countResults(Book.decode(readFileSync(packagePath("src/solver/book-7x6.bin"))));
    assert.deepEqual(counts, { wins: 124_624, draws: 14_676, losses: 44_975, unknown: 0 });
    console.log("8 stones:", counts);
    await checkFile("uci8.moves", { weak: true, nodes: 1 }, Infinity);
  },
  async pons() {
    for (const name of ["L3_R1", "L2_R1", "L1_R1"]) await checkFile(`Test_${name}`, { book: false }, 200);
    await checkFile("Test_L2_R2", { book: false }, 100);
    await checkFile("Test_L1_R2", { book: false }, 10);
    await checkFile("Test_L1_R3", { book: false }, 0, 50);
  },
  kaggle: () => checkFile("kaggle1k.moves", { all: true }, 5),
  async boards() {
    for (const [rules, value] of Object.entries(EMPTY_BOARDS).slice(0, quick ? 10 : undefined)) {
      assert.equal((await pool.solve("", { rules, weak: true })).score, value, rules);
      console.log(`${rules}: ${value}`);
    }
  },
};

const names = quick || asked.includes("all") ? Object.keys(PARTS) : asked;
for (const name of names)
  assert.ok(name in PARTS, `There is no part "${name}". There are: ${Object.keys(PARTS).join(", ")}.`);
for (const name of names) await PARTS[name]();
await pool.close();
