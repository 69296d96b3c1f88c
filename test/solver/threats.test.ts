import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { Position } from "../../src/game/index.js";
import { Budget } from "../../src/solver/budget.js";
import { BestFirst } from "../../src/solver/general/best-first.js";
import { Board } from "../../src/solver/general/board.js";
import { ConnectTactics } from "../../src/solver/general/connect.js";
import { CELL_MASK, Ordering } from "../../src/solver/general/ordering.js";
import { searchFor } from "../../src/solver/general/search.js";
import { UNDECIDED } from "../../src/solver/general/tactics.js";
import { MIN_TABLE_BYTES, useTable } from "../../src/solver/table.js";
import { randomPosition } from "../support/games.js";
import { bruteMoveScores, bruteScore, latePosition, tinyRules, visitAll } from "./support.js";

test.each([
  ...["6x4", "4x4x2", "4x3,connect3", "3x2x2,connect3", "5x3,connect2", "6x4,unbounded"],
  ...["5x5,two-sides", "4x3,connect3,two-sides", "5x5,four-sides", "6x4,four-sides", "4x3,connect3,four-sides"],
])("the tactics of %s claim only what brute force finds", (rules) => {
  const list = new Int32Array(64);
  let checked = 0;
  for (let seed = 0; seed < 12; seed++) {
    const start = latePosition(rules, seed, 9);
    if (start.variant.maxStones - start.stones > 15) continue;
    const board = new Board(start.variant);
    const tactics = new ConnectTactics(board);
    const known = new Map();
    visitAll(start, (position) => {
      if (position.stones < position.variant.forcedStart.length) return;
      board.follow(position.moves);
      const legal = position.legalCells();
      const scores = bruteMoveScores(position, known);
      for (let goal = -3; goal <= 4; goal++) {
        const bound = tactics.examine(list, 0, board.listOpen(list, 0), goal);
        const kept = bound === UNDECIDED ? [...list.slice(0, tactics.end)] : [];
        const most = bound === UNDECIDED ? tactics.skipped : bound;
        const holds =
          most >= goal
            ? bound !== UNDECIDED && scores[legal.indexOf(tactics.proof)] >= bound
            : legal.every((cell, at) => kept.includes(cell) || scores[at] <= most);
        if (!holds) expect.fail(`wrong for goal ${goal} after cells ${position.moves}`);
        checked++;
      }
    });
  }
  expect(checked).toBeGreaterThan(0);
});

test("a fork that is coming leaves only the moves that answer it", () => {
  // Red has the third and fourth cells of the bottom row, and Yellow is to move.
  const board = new Board(new Position("7x6").variant);
  board.follow([2, 9, 3]);
  const tactics = new ConnectTactics(board);
  const list = new Int32Array(7);
  expect(tactics.examine(list, 0, board.listOpen(list, 0), 0)).toBe(UNDECIDED);
  expect([...list.slice(0, tactics.end)]).toEqual([1, 4]);
});

test.each(["6x4,two-sides", "4x4x2", "6x4,anti", "6x4,double,two-sides", "8x3,threes"])(
  "each move of %s that is left out as idle scores as one that is kept",
  (rules) => {
    const list = new Int32Array(16);
    let dropped = 0;
    for (let seed = 0; seed < 40; seed++) {
      const start = latePosition(rules, seed, 7);
      if (start.variant.maxStones - start.stones > 9) continue;
      const board = new Board(start.variant);
      const ordering = new Ordering(board);
      const known = new Map();
      visitAll(start, (position) => {
        board.follow(position.moves);
        const kept = list.slice(0, ordering.rank(list, 0, board.listOpen(list, 0), -1)).map((rank) => rank & CELL_MASK);
        const scores = bruteMoveScores(position, known);
        const keptScores = scores.filter((_, at) => kept.includes(position.legalCells()[at]));
        dropped += scores.length - kept.length;
        if (!scores.every((score) => keptScores.includes(score))) expect.fail(`after cells ${position.moves}`);
      });
    }
    expect(dropped).toBeGreaterThan(0);
  },
);

describe("the best-first search", () => {
  const bestFirst = new BestFirst();

  /** Knows only when a game is over, so that the tree has to prove everything. */
  function plainProver(position) {
    const board = new Board(position.variant);
    board.follow(position.moves);
    return {
      board,
      list: new Int32Array(board.heads.length),
      openMoves: 0,
      proof: -1,
      assess() {
        const now = new Position(position.rules);
        for (const cell of board.moves.slice(0, board.stones)) now.play(cell);
        this.list.set(now.legalCells());
        this.openMoves = now.legalCells().length;
        if (now.outcome) return bruteScore(now);
        // The tree's keys do not tell a won game from one that goes on.
        const scores = now.legalCells().map((cell) => board.threats[2 * cell + now.player - 1]);
        this.proof = this.list[scores.findIndex((lines) => lines > 0)];
        return this.proof === undefined ? UNDECIDED : 1;
      },
      rankOpen() {
        return this.openMoves;
      },
      conclude(_goal, cell) {
        this.proof = cell;
      },
      isEndgame: () => false,
      pay() {},
    };
  }

  test("finds the result and a move for it as brute force does", () => {
    const connectRules = tinyRules.filter((rules) => !/anti|threes/.test(rules));
    fc.assert(
      fc.property(connectRules, fc.nat(), fc.nat(3), fc.nat(1), (rules, seed, stones, goal) => {
        const position = randomPosition(rules, seed, stones);
        fc.pre(!position.outcome);
        const scores = bruteMoveScores(position);
        const prover = plainProver(position);
        const reaches = Math.max(...scores) >= goal;
        expect(bestFirst.prove(prover, goal)).toBe(reaches ? goal : goal - 1);
        if (reaches) expect(scores[position.legalCells().indexOf(prover.proof)]).toBeGreaterThanOrEqual(goal);
      }),
      { numRuns: 200 },
    );
  });

  test.each(["6x5,two-sides", "5x5,four-sides", "6x5,double", "5x5,double,four-sides", "4x4x2", "6x5"])(
    "agrees with the depth-first one late in a game of %s",
    (rules) => {
      for (let seed = 0; seed < 10; seed++) {
        const position = latePosition(rules, seed, 18);
        const search = searchFor(position.variant);
        search.board.follow(position.moves);
        search.rootStones = position.stones;
        search.budget = new Budget();
        search.isEndgame = () => false;
        for (const goal of [0, 1]) {
          useTable(new ArrayBuffer(MIN_TABLE_BYTES));
          const reaches = search.bound(goal, 0) >= goal;
          useTable(new ArrayBuffer(MIN_TABLE_BYTES));
          expect(bestFirst.prove(search, goal) >= goal).toBe(reaches);
        }
      }
    },
  );
});
