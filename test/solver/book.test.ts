import fc from "fast-check";
import { expect, test } from "vitest";
import { finding, isSettled, packBook, resultFinding } from "../../scripts/book/findings.js";
import { engine, keyOf, likelyPositions, openingPositions } from "../../scripts/book/positions.js";
import { Book, shippedBook } from "../../src/solver/book/book.js";
import { Budget } from "../../src/solver/budget.js";
import { EMPTY_BOARD } from "../../src/solver/flat/board.js";
import { entryOf, hintOf, lowerOf, NO_BOUND, upperOf } from "../../src/solver/table.js";
import { randomPosition } from "../support/games.js";
import { countResults, entryIn } from "./book-counts.js";
import { quietPosition } from "./support.js";

const { boardAfter, drop, prove, winningColumns } = engine;
const book = shippedBook();
const columnsOf = ({ moves }) => moves.map((cell) => cell % 7);
const reaches = (board, goal) => prove(board, goal, new Budget()).score >= goal;

test("the book is under 5 MB and settles every position up to 8 stones", () => {
  const openings = openingPositions(8);
  expect(book.words.byteLength).toBeLessThan(5_000_000);
  expect(openings.filter((board) => board.stones === 8)).toHaveLength(91_295);
  expect(openings.filter((board) => !isSettled(entryIn(book, board)))).toHaveLength(0);
});

test("it reproduces the published counts for 8 stones", () => {
  expect(countResults(book)).toEqual({ wins: 124_624, draws: 14_676, losses: 44_975, unknown: 0 });
});

test.each([8, 9, 10, 11, 12])("a search without it confirms its bounds and moves at %i stones", (stones) => {
  const boards = fc.sample(fc.nat(), 600).map((seed) => boardAfter(columnsOf(quietPosition(seed, stones))));
  const known = boards.filter((board) => entryIn(book, board) !== 0).slice(0, 8);
  expect(known.length).toBeGreaterThan(0);
  for (const board of known) {
    const entry = entryIn(book, board);
    if (upperOf(entry) < NO_BOUND) expect(reaches(board, upperOf(entry) + 1)).toBe(false);
    if (lowerOf(entry) >= 0 && !winningColumns(board).includes(hintOf(entry)))
      expect(reaches(drop(board, hintOf(entry)), 1 - lowerOf(entry))).toBe(false);
    if (book.floorOf(board) >= 0) expect(reaches(board, book.floorOf(board))).toBe(true);
  }
});

test("a position and its mirror image find their entry, and no other position does", () => {
  const columns = fc
    .tuple(fc.nat(), fc.nat(16))
    .map(([seed, stones]) => columnsOf(randomPosition("7x6", seed, stones)));
  const bounds = fc.tuple(fc.constantFrom(-NO_BOUND, 0, 1), fc.constantFrom(-1, 0, NO_BOUND), fc.nat(6));
  fc.assert(
    fc.property(columns, columns, bounds, (played, others, [lower, upper, column]) => {
      const [board, image, other] = [played, played.map((each) => 6 - each), others].map((each) => boardAfter(each));
      const small = Book.of(new Map([finding(board, lower, upper, column)]));
      const isBoard = (each) => JSON.stringify(each) === JSON.stringify(board);
      expect(entryIn(small, board)).toBe(entryOf(lower, upper, column, 0));
      expect(entryIn(small, image)).toBe(entryOf(lower, upper, isBoard(image) ? column : 6 - column, 0));
      if (!isBoard(other) && !isBoard(boardAfter(others.map((each) => 6 - each))))
        expect(entryIn(small, other)).toBe(0);
    }),
    { numRuns: 50 },
  );
});

test("a partial book knows only what its findings prove", () => {
  const packed = (column, result) => {
    const entries = new Map([resultFinding(boardAfter([column]), result, -1)]);
    return entryIn(packBook({ entries, worth: new Map() }, 1), EMPTY_BOARD);
  };
  expect(packed(3, -1)).toBe(entryOf(1, NO_BOUND, 3, 0));
  expect(packed(2, 0)).toBe(0);
});

test("the likely positions of one depth share all of the chance", () => {
  const likely = likelyPositions(5, 5);
  expect(new Set(likely.map(({ board }) => keyOf(board))).size).toBe(likely.length);
  expect(likely.reduce((sum, { chance }) => sum + chance, 0)).toBeCloseTo(1, 3);
});
