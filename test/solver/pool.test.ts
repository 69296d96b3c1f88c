import { expect, onTestFinished, test } from "vitest";
import { analyseGame, positionAfter, solve } from "../../src/solver/index.js";
import { SolverPool } from "../../src/solver/pool.js";
import { randomPosition } from "../support/games.js";
import { quietPosition, recordOf } from "./support.js";

/** Takes minutes. */
const ENDLESS = ["", { book: false }];

function startPool(options) {
  const pool = new SolverPool(options);
  onTestFinished(() => pool.close());
  return pool;
}

async function collect(outputs) {
  const all = [];
  for await (const output of outputs) all.push(output);
  return all;
}

test("threads give what the calling thread gives, in order", async () => {
  const pool = startPool({ threads: 2 });
  const texts = Array.from({ length: 200 }, (_, seed) =>
    quietPosition(seed, 22 + (seed % 12))
      .moves.map((cell) => (cell % 7) + 1)
      .join(""),
  );
  expect(await collect(pool.solveAll(texts))).toEqual(texts.map((text) => ({ score: solve(positionAfter(text)) })));
  const games = [1, 2, 3].map((seed) => recordOf(randomPosition("4x4", seed)));
  expect(await collect(pool.analyseAll(games))).toEqual(games.map((game) => analyseGame(game)));
  expect(await pool.analyse(games[0])).toEqual(analyseGame(games[0]));
  await expect(collect(pool.solveAll(["121212", "8", "9"]))).rejects.toThrow('"8"');
});

test.each([
  ["7x6", "32164625", 11],
  ["5x5,anti", "", 1],
])("all threads solve one position of %s together", async (rules, moves, score) => {
  const pool = startPool({ threads: 3 });
  const options = { rules, book: false, weak: moves === "" };
  expect(await pool.solve(moves, options)).toEqual({ score });
  expect(await pool.solve("", { book: false, nodes: 1000 })).toEqual({ score: undefined });
  await expect(pool.solve("8")).rejects.toThrow('"8"');
  await expect(pool.solve("", { book: false, signal: AbortSignal.timeout(20) })).rejects.toThrow("aborted");
  expect(await pool.solve(moves, options)).toEqual({ score });
});

test("a signal stops a search, and the pool goes on", async () => {
  const pool = startPool({ threads: 1 });
  expect(await pool.solve("121212")).toEqual({ score: 18 });
  await expect(pool.solve(ENDLESS[0], { ...ENDLESS[1], signal: AbortSignal.timeout(20) })).rejects.toThrow("aborted");
  expect(await pool.solve("121212")).toEqual({ score: 18 });
});

test("closing rejects what is running and what comes later", async () => {
  const pool = startPool({ threads: 1, background: true });
  const rejected = expect(pool.solve(...ENDLESS)).rejects.toThrow();
  await pool.close();
  await rejected;
  await expect(pool.solve("4")).rejects.toThrow("closed");
});
