import fc from "fast-check";
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { loadHouseBot } from "../../bots/index.js";
import { solveMoves } from "../../src/solver/index.js";
import { bruteMoveScores, latePosition, quietPosition, tinyRules } from "../solver/support.js";
import { anyRules, randomPosition } from "../support/games.js";
import { afterColumns, requestFor } from "./support.js";

const perfect = await loadHouseBot("perfect");
const NO_TIME = { moveMs: 0, bankMs: 0 };

// With time standing still only nodes end a search, so every result here is the same on a loaded machine.
beforeAll(() => vi.useFakeTimers({ toFake: ["performance"] }));
afterAll(() => vi.useRealTimers());

function expectBest(position, scores, clock = undefined) {
  const choice = position.legalCells().indexOf(position.find(perfect(requestFor(position, { clock }))));
  expect(scores[choice]).toBe(Math.max(...scores));
}

test("wins soonest and loses latest on 7x6", () => {
  fc.assert(
    fc.property(fc.nat(), fc.integer({ min: 20, max: 41 }), (seed, stones) => {
      const position = quietPosition(seed, stones);
      expectBest(
        position,
        solveMoves(position).map(({ score }) => score),
      );
    }),
  );
});

test("keeps the result of any opening, even with no time", () => {
  fc.assert(
    fc.property(fc.nat(), fc.nat(7), (seed, stones) => {
      const position = quietPosition(seed, stones);
      expectBest(
        position,
        solveMoves(position, { weak: true }).map(({ score }) => score),
        NO_TIME,
      );
    }),
  );
});

test("plays small boards of every variant perfectly", () => {
  fc.assert(
    fc.property(tinyRules, fc.nat(), fc.nat(6), (rules, seed, stones) => {
      const position = randomPosition(rules, seed, stones);
      if (position.outcome) position.undo();
      expectBest(position, bruteMoveScores(position));
    }),
  );
});

test.each([
  ["8x7", 26],
  ["9x5", 26],
  ["anti", 16],
  ["threes", 16],
])("keeps the result on %s with %i stones to go", (rules, left) => {
  for (let seed = 0; seed < 3; seed++) {
    const position = latePosition(rules, seed, left);
    expectBest(
      position,
      solveMoves(position, { weak: true }).map(({ score }) => score),
    );
  }
});

test("has a legal move under any rules when its time is up", () => {
  fc.assert(
    fc.property(fc.oneof(anyRules, fc.constant("7x6")), fc.nat(), fc.nat(40), (rules, seed, stones) => {
      const position = randomPosition(rules, seed, stones);
      if (position.outcome) position.undo();
      expect(position.legalMoves()).toContainEqual({
        ...perfect(requestFor(position, { clock: NO_TIME })),
        info: undefined,
      });
    }),
  );
});

test("makes a double threat on a board that it cannot solve", () => {
  expect([2, 5]).toContain(perfect(requestFor(afterColumns("9x8", "3344"))).column);
});
