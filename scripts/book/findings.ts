import { readFileSync } from "node:fs";
import { BOOK_STONES, Book, bookBytes } from "../../src/solver/book/book.js";
import { oriented } from "../../src/solver/book/key.js";
import type { Board } from "../../src/solver/flat/board.js";
import { entryOf, hintOf, lowerOf, merge, NO_BOUND, upperOf } from "../../src/solver/table.js";
import { engine, keyOf, openingPositions } from "./positions.js";

export const MAX_BOOK_BYTES = 4_900_000;

/** What the generator has proven so far, by position key: table entries, and what each is worth to the book. */
export interface Findings {
  entries: Map<number, number>;
  worth: Map<number, number>;
}

/** The progress file is a log of records, each a key, an entry and its worth as three doubles. */
export const RECORD_BYTES = 24;

export function readFindings(path: string): Findings {
  const bytes = readFileSync(path);
  const numbers = new Float64Array(Uint8Array.from(bytes).buffer, 0, 3 * Math.floor(bytes.length / RECORD_BYTES));
  const entries = new Map<number, number>();
  const worth = new Map<number, number>();
  for (let at = 0; at < numbers.length; at += 3) {
    const key = numbers[at];
    entries.set(key, merge(entries.get(key) ?? 0, numbers[at + 1]));
    worth.set(key, (worth.get(key) ?? 0) + numbers[at + 2]);
  }
  return { entries, worth };
}

/** Whether an entry tells win, draw or loss. */
export const isSettled = (entry = 0): boolean => Math.sign(lowerOf(entry)) === Math.sign(upperOf(entry));

/** A board's key and its entry, if its score lies within these bounds and a move in this column keeps the lower. */
export function finding(board: Board, lower: number, upper: number, column: number): [key: number, entry: number] {
  return [keyOf(board), entryOf(lower, upper, oriented(column), 0)];
}

/** The same for a result: 1, 0 or -1. */
export const resultFinding = (board: Board, result: number, column: number): [key: number, entry: number] =>
  finding(board, result < 0 ? -NO_BOUND : result, result > 0 ? NO_BOUND : result, column);

/** A position's entry from those of its successors. */
function backUp(board: Board, known: ReadonlyMap<number, number>): number {
  const [win] = engine.winningColumns(board);
  if (win !== undefined) return resultFinding(board, 1, win)[1];
  let [, best] = resultFinding(board, -1, -1);
  let open = false;
  for (const column of engine.openColumns(board)) {
    const reply = known.get(keyOf(engine.drop(board, column))) ?? 0;
    if (upperOf(reply) < 0) return resultFinding(board, 1, column)[1];
    if (!isSettled(reply)) open = true;
    else if (upperOf(reply) === 0 && hintOf(best) < 0) [, best] = resultFinding(board, 0, column);
  }
  return open ? 0 : best;
}

/** All openings that the findings settle, and as many of the other findings as fit, the most valuable first. */
export function packBook({ entries, worth }: Findings, stones = BOOK_STONES): Book {
  const book = new Map<number, number>();
  for (const board of openingPositions(stones)) {
    const entry = board.stones === stones ? (entries.get(keyOf(board)) ?? 0) : backUp(board, book);
    if (isSettled(entry)) book.set(keyOf(board), entry);
  }
  for (const [key] of [...worth].sort(([, a], [, b]) => b - a)) {
    if (bookBytes(book.size + 1) > MAX_BOOK_BYTES) break;
    if (!book.has(key)) book.set(key, entries.get(key) ?? 0);
  }
  return Book.of(book);
}
