import fc from "fast-check";
import { afterAll, beforeAll, describe, expect, test, vi } from "vitest";
import { Board } from "../../bots/house/board.js";
import { isHouseBot, loadHouseBot } from "../../bots/index.js";
import { Position, seededRandom } from "../../src/game/index.js";
import { anyRules, randomPosition, VARIANTS } from "../support/games.js";
import { afterColumns, requestFor, score } from "./support.js";

const THINKERS = ["greedy", "minimax", "mcts"];
const bots = Object.fromEntries(
  await Promise.all(["random", ...THINKERS].map(async (name) => [name, await loadHouseBot(name)])),
);
/** A search sizes its work by the clock, so this one keeps the games short. */
const QUICK = { moveMs: 2, bankMs: 0 };

// With time standing still only work ends a search, so every result here is the same on a loaded machine.
beforeAll(() => vi.useFakeTimers({ toFake: ["performance"] }));
afterAll(() => vi.useRealTimers());

test("only a listed name is a house bot", async () => {
  expect(["mcts", "MCTS", "toString"].map(isHouseBot)).toEqual([true, false, false]);
  await expect(loadHouseBot("minmax")).rejects.toThrow("random, greedy, minimax, mcts");
});

describe.each(Object.keys(bots))("%s", (name) => {
  const bot = bots[name];
  const expectLegalMove = (position, clock) => {
    const { info, ...move } = bot(requestFor(position, { clock }));
    expect(position.legalMoves()).toContainEqual(move);
    expect(Math.abs(info?.value ?? 0)).toBeLessThanOrEqual(1);
  };

  test("plays a legal move under any rules and clock", () => {
    const clocks = fc.constantFrom(QUICK, { moveMs: 0, bankMs: 0 }, { moveMs: 0, bankMs: 5 });
    fc.assert(
      fc.property(anyRules, fc.nat(), fc.nat(60), clocks, (rules, seed, stones, clock) => {
        const position = randomPosition(rules, seed, stones);
        if (position.outcome) position.undo();
        expectLegalMove(position, clock);
      }),
    );
  });

  test.each(["64x26,four-sides", "16x8x16,threes", "16x8x16,anti", "64x26,connect2", "64x26,connect64,double"])(
    "plays the first and the last stones of %s",
    (rules) => {
      expectLegalMove(new Position(rules), QUICK);
      const position = randomPosition(rules, 1);
      for (let back = 0; back < 3; back++) {
        position.undo();
        expectLegalMove(position, QUICK);
      }
    },
  );

  test("repeats its answer to a repeated request, but not from game to game", () => {
    const position = afterColumns("7x6", "3333");
    const answers = () =>
      Array.from({ length: 30 }, (_, game) => bot(requestFor(position, { gameId: `${game}`, clock: QUICK })).column);
    const first = answers();
    expect(answers()).toEqual(first);
    expect(new Set(first).size).toBeGreaterThan(1);
  });

  test("takes all its randomness from the source that it is given", async () => {
    const fixed = await loadHouseBot(name, () => seededRandom("fixed"));
    const position = afterColumns("7x6", "3333");
    const columns = [..."abcdefgh"].map((gameId) => fixed(requestFor(position, { gameId, clock: QUICK })).column);
    expect(new Set(columns).size).toBe(1);
  });
});

describe.each(THINKERS)("%s", (name) => {
  test.each([
    ["wins rather than blocks", "7x6", "060606", [0]],
    ["blocks", "7x6", "06060", [0]],
    ["does not open a winning cell", "7x6", "13221633", [1, 2, 3, 5, 6]],
    ["completes no line under anti", "anti", "060606", [1, 2, 3, 4, 5, 6]],
    ["wins with its turn's second stone", "double", "066056", [6]],
  ])("%s", (_, rules, columns, good) => {
    for (const gameId of "abcdefgh") {
      expect(good).toContain(bots[name](requestFor(afterColumns(rules, columns), { gameId, clock: QUICK })).column);
    }
  });

  test.each(VARIANTS)("scores over 85 percent against random on %s", async (rules) => {
    expect(await score(bots[name], bots.random, rules, 20, QUICK)).toBeGreaterThan(0.85);
  });
});

describe.each(["minimax", "mcts"])("%s", (name) => {
  test("outplays greedy on a tenth of its usual work", async () => {
    expect(await score(bots[name], bots.greedy, "7x6", 30, { moveMs: 8, bankMs: 0 })).toBeGreaterThan(0.65);
  });

  test.each([
    ["makes two threats at once", "7x6", "2233", [1, 4]],
    ["plans both stones of its turn", "double", "06605", [6]],
  ])("%s", (_, rules, columns, good) => {
    expect(good).toContain(bots[name](requestFor(afterColumns(rules, columns))).column);
  });

  test("stops at half its time on a machine too slow for the planned work", () => {
    let nowMs = 0;
    const now = vi.spyOn(performance, "now").mockImplementation(() => nowMs++);
    bots[name](requestFor(new Position("16x8x16"), { clock: { moveMs: 40, bankMs: 0 } }));
    now.mockRestore();
    expect(nowMs).toBeGreaterThanOrEqual(20);
    expect(nowMs).toBeLessThan(30);
  });
});

test("a board's running estimate depends on the position alone", () => {
  fc.assert(
    fc.property(anyRules, fc.nat(), fc.nat(20), (rules, seed, stones) => {
      const board = new Board(requestFor(randomPosition(rules, seed)));
      while (board.position.stones > stones) board.undo();
      expect(board.leadOf(1)).toBe(new Board(requestFor(board.position)).leadOf(1));
    }),
  );
});
