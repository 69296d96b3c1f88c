import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { Position, parseRules } from "../../src/game/index.js";
import { afterMove, Bracket } from "../../src/solver/bracket.js";
import { Budget } from "../../src/solver/budget.js";
import { engineOf } from "../../src/solver/flat/engine.js";
import { fitsBitboard } from "../../src/solver/flat/layout.js";
import { generalSearcher } from "../../src/solver/general/search.js";
import { isTheoreticalDraw, positionAfter, solve, solveMoves } from "../../src/solver/index.js";
import { randomPosition } from "../support/games.js";
import {
  bruteMoveScores,
  bruteScore,
  completesLine,
  expectBruteForce,
  latePosition,
  MIDDLING_RULES,
  quietPosition,
  tinyRules,
} from "./support.js";

describe("7x6", () => {
  test("scores each move as brute force does near the end", () => {
    fc.assert(
      fc.property(fc.nat(), fc.integer({ min: 30, max: 41 }), (seed, stones) => {
        const position = quietPosition(seed, stones);
        const scores = bruteMoveScores(position);
        expect(solveMoves(position).map(({ score }) => score)).toEqual(scores);
        expect(solve(position)).toBe(Math.max(...scores));
      }),
    );
  });

  // The two searches share no proof by strategy, so each holds the other's to the truth where brute force cannot.
  test("scores the middle game as the general search does", () => {
    fc.assert(
      fc.property(fc.nat(), fc.integer({ min: 21, max: 29 }), (seed, stones) => {
        const position = quietPosition(seed, stones);
        const score = new Bracket(position, generalSearcher).score(new Budget());
        expect(solve(position, { weak: true })).toBe(Math.sign(score));
        expect(solve(position)).toBe(score);
      }),
      { numRuns: 150 },
    );
  });

  // From Pascal Pons' test sets.
  test.each([
    ["2252576253462244111563365343671351441", -1],
    ["5554224333234511764415115", 4],
    ["274552224131661", 0],
    ["32164625", 11],
  ])("%s scores %i with and without the book", (moves, score) => {
    expect(solve(positionAfter(moves), { book: false })).toBe(score);
    expect(solve(positionAfter(moves))).toBe(score);
  });

  test("scores a finished game, and a win in one", () => {
    expect(solve(positionAfter("1212121"))).toBe(-18);
    expect(solve(positionAfter("121212"))).toBe(18);
    expect(solveMoves(positionAfter("1212121"))).toEqual([]);
  });

  test("only the third and fifth columns open with a draw, and the book says so without a search", () => {
    const draws = [..."1234567"].map((column) => isTheoreticalDraw(positionAfter(column), { nodes: 1 }));
    expect(draws).toEqual([false, false, true, false, true, false, false]);
  });
});

describe("the bitboard search", () => {
  const flatRules = fc
    .tuple(fc.integer({ min: 1, max: 31 }), fc.integer({ min: 2, max: 16 }), fc.integer({ min: 2, max: 6 }))
    .map(([width, height, connect]) => parseRules(`${width}x${height},connect${connect}`))
    .filter(fitsBitboard)
    .map(({ name }) => name);
  const LARGEST = ["8x7", "9x6", "10x6", "8x8", "7x8", "12x5", "16x4", "4x16", "31x2", "9x5", "8x8,connect5"];

  test("plays the boards whose halves fit 32 bits", () => {
    expect(LARGEST.filter((rules) => !fitsBitboard(parseRules(rules)))).toEqual([]);
    expect(["9x7", "11x6", "8x1", "anti", "3d"].filter((rules) => fitsBitboard(parseRules(rules)))).toEqual([]);
  });

  test.each(["8x7", "8x8", "9x5", "6x7", "4x8", "12x4", "5x6,connect3", "8x6,connect5", "4x4,connect2"])(
    "scores each move on %s as the general search does",
    (rules) => {
      fc.assert(
        fc.property(fc.nat(), fc.integer({ min: 8, max: 18 }), (seed, left) => {
          const position = latePosition(rules, seed, left);
          const scoreOf = (next, sign) => (sign * next.score(new Budget())) | 0;
          const scores = position.legalCells().map((cell) => afterMove(position, cell, generalSearcher, scoreOf));
          expect(solveMoves(position).map(({ score }) => score)).toEqual(scores);
        }),
        { numRuns: 30 },
      );
    },
  );

  test("finds every threat of any board and line length", () => {
    fc.assert(
      fc.property(flatRules, fc.nat(), fc.nat(50), (rules, seed, stones) => {
        const position = randomPosition(rules, seed, stones);
        if (position.outcome) position.undo();
        const { width } = position.shape;
        const { boardAfter, winningColumns } = engineOf(position.rules);
        const wins = position.legalCells().filter((cell) => completesLine(position, cell));
        const found = winningColumns(boardAfter(position.moves.map((cell) => cell % width)));
        expect(found.sort((a, b) => a - b)).toEqual(wins.map((cell) => cell % width));
      }),
      { numRuns: 200 },
    );
  });

  test.each(LARGEST)("scores the end of a game on %s as brute force and the general search do", (rules) => {
    fc.assert(
      fc.property(fc.nat(), fc.integer({ min: 1, max: 18 }), (seed, left) => {
        const position = latePosition(rules, seed, left);
        const score = new Bracket(position, generalSearcher).score(new Budget());
        expect(solve(position)).toBe(score);
        if (position.shape.size - position.stones <= 8) expect(score).toBe(bruteScore(position));
      }),
      { numRuns: 20 },
    );
  });
});

describe("other rules", () => {
  test.each(MIDDLING_RULES)("the end of a game of %s has the scores and best move of brute force", (rules) => {
    fc.assert(
      fc.property(fc.nat(), fc.integer({ min: 4, max: 9 }), (seed, left) => {
        expectBruteForce(latePosition(rules, seed, left));
      }),
      { numRuns: 12 },
    );
  });

  test("agree with brute force", () => {
    fc.assert(
      fc.property(tinyRules, fc.nat(), fc.nat(5), (rules, seed, stones) => {
        const position = randomPosition(rules, seed, stones);
        const known = new Map();
        expect(solve(position, { weak: true })).toBe(Math.sign(bruteScore(position, known)));
        expect(solve(position)).toBe(bruteScore(position, known));
        expect(solveMoves(position).map(({ score }) => score)).toEqual(bruteMoveScores(position, known));
      }),
      { numRuns: 300 },
    );
  });

  test.each([
    ["4x4", 0],
    ["5x4", 0],
    ["4x5", 0],
    ["4x4,anti", -1],
    ["5x3,anti", 1],
  ])("the empty %s board is worth %i", (rules, value) => {
    expect(solve(new Position(rules), { weak: true })).toBe(value);
  });

  test("score Yellow's win on an odd board as Pons does", () => {
    expect(solve(positionAfter("5121317", "9x5"))).toBe(19);
  });

  test.each(["3x3,connect3", "5x3,connect3", "9x5", "7x6"])(
    "a win on %s scores ⌊(cells + 2 − stones) / 2⌋",
    (rules) => {
      for (let seed = 0; seed < 40; seed++) {
        const position = randomPosition(rules, seed, Infinity);
        const worth = position.outcome.winner ? (position.shape.size + 2 - position.stones) >> 1 : 0;
        expect(Math.abs(solve(position))).toBe(worth);
      }
    },
  );

  test("find a quick win on a board too large to search", () => {
    expect(solve(positionAfter("21,21,22,22", "unbounded"), { nodes: 100_000 })).toBe(411 - 4);
  });
});

describe.each(["7x6", "9x8"])("limits on %s", (rules) => {
  test.each([{ nodes: 1000 }, { timeMs: 0 }, { shouldStop: () => true }])("%o leaves the score unknown", (limits) => {
    const position = positionAfter("17", rules);
    expect(solve(position, { ...limits, book: false })).toBeUndefined();
    expect(position.moves).toEqual([0, 6]);
  });
});

test("moves are read as digits or with commas, and a bad one is named", () => {
  expect(positionAfter("4,4,5").moves).toEqual(positionAfter("445").moves);
  expect(positionAfter("10", "12x6").moves).toEqual([9]);
  expect(positionAfter("", "12x6").moves).toEqual([]);
  expect(() => positionAfter("448")).toThrow(/^move 2 \(Red\).*off the board/);
  expect(() => positionAfter("4444444")).toThrow(/^move 4 \(Red\).*full/);
  expect(() => positionAfter("12121212")).toThrow(/^move 4 \(Yellow\).*after the end/);
});
