import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { Budget } from "../../src/solver/budget.js";
import { boardAfter, drop, EMPTY_BOARD, identify, winningColumns } from "../../src/solver/classic/board.js";
import { Book } from "../../src/solver/classic/book.js";
import { isSettled, openingPositions, packBook, resultEntry } from "../../src/solver/classic/book-builder.js";
import { prove } from "../../src/solver/classic/search.js";
import { columnOf, ensureTable, entryOf, lowerOf } from "../../src/solver/classic/table.js";
import { packagePath } from "../../src/support/package-path.js";
import { countResults } from "./book-counts.js";

const file = readFileSync(packagePath("src/solver/book-7x6.bin"));
const book = Book.decode(file);
const openings = openingPositions();

test("the book is under 1 MB and settles every position up to 8 stones", () => {
  expect(file.length).toBeLessThan(1_000_000);
  expect(openings.filter((board) => board.stones === 8)).toHaveLength(91_295);
  expect(openings.filter((board) => !isSettled(book.entry(identify(board).key)))).toHaveLength(0);
});

test("it reproduces the published counts for 8 stones", () => {
  expect(countResults(book)).toEqual({ wins: 124_624, draws: 14_676, losses: 44_975, unknown: 0 });
});

test("a search without it confirms its winning moves", () => {
  ensureTable();
  const won = openings.filter((board) => board.stones === 8 && lowerOf(book.entry(identify(board).key)) > 0);
  for (const board of fc.sample(fc.constantFrom(...won.filter((_, index) => index % 100 === 0)), 12)) {
    const { key, mirrored } = identify(board);
    const column = mirrored ? 6 - columnOf(book.entry(key)) : columnOf(book.entry(key));
    if (!winningColumns(board).includes(column))
      expect(prove(drop(board, column), 0, new Budget()).score).toBeLessThan(0);
  }
});

test("any entries survive the file", () => {
  const entry = fc.tuple(
    fc.integer({ min: -32, max: 21 }),
    fc.integer({ min: -21, max: 32 }),
    fc.integer({ min: -1, max: 6 }),
  );
  fc.assert(
    fc.property(
      fc.uniqueArray(fc.tuple(fc.integer({ min: 1, max: 2 ** 49 }), entry), { selector: ([key]) => key }),
      (pairs) => {
        const entries = new Map(pairs.map(([key, fields]) => [key, entryOf(...fields, 0)]));
        const copy = Book.decode(Book.of(entries).encode());
        expect([...entries.keys(), 0].map((key) => copy.entry(key))).toEqual([...entries.values(), 0]);
      },
    ),
  );
});

test("a partial book knows only what its findings prove", () => {
  const packed = (column, sign) => {
    const board = boardAfter([column]);
    const findings = new Map([[identify(board).key, resultEntry(board, sign, -1)]]);
    return Book.decode(packBook(findings, 1)).entry(identify(EMPTY_BOARD).key);
  };
  expect(packed(3, -1)).toBe(resultEntry(EMPTY_BOARD, 1, 3));
  expect(packed(2, 0)).toBe(0);
});
