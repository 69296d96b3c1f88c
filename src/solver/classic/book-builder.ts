import { type Board, drop, EMPTY_BOARD, identify, openColumns, winningColumns } from "./board.js";
import { BOOK_STONES, Book } from "./book.js";
import { columnOf, entryOf, lowerOf, NO_BOUND, upperOf, workOf } from "./table.js";

/** Table entries by position key: what the generator has proven so far. */
export type Findings = Map<number, number>;

export const MAX_BOOK_BYTES = 990_000;

/**
 * Every unfinished position of up to `stones` stones, once for it and its mirror image. Each comes
 * after those that it leads to, and next to those that share most of its search.
 */
export function openingPositions(stones = BOOK_STONES): Board[] {
  const seen = new Set<number>();
  const boards: Board[] = [];
  const visit = (board: Board): void => {
    const { key } = identify(board);
    if (seen.has(key)) return;
    seen.add(key);
    if (board.stones < stones) {
      const wins = winningColumns(board);
      for (const column of openColumns(board)) if (!wins.includes(column)) visit(drop(board, column));
    }
    boards.push(board);
  };
  visit(EMPTY_BOARD);
  return boards;
}

/** Whether an entry tells win, draw or loss. */
export function isSettled(entry = 0): boolean {
  return Math.sign(lowerOf(entry)) === Math.sign(upperOf(entry));
}

/** The entry of a board whose result has this sign, kept by a move in this column. */
export function resultEntry(board: Board, sign: number, column: number): number {
  const stored = column >= 0 && identify(board).mirrored ? 6 - column : column;
  return entryOf(sign < 0 ? -NO_BOUND : sign, sign > 0 ? NO_BOUND : sign, stored, 0);
}

/** A position's entry from those of its successors. */
function backUp(board: Board, known: Findings): number {
  const [win] = winningColumns(board);
  if (win !== undefined) return resultEntry(board, 1, win);
  let best = resultEntry(board, -1, -1);
  let open = false;
  for (const column of openColumns(board)) {
    const reply = known.get(identify(drop(board, column)).key) ?? 0;
    if (upperOf(reply) < 0) return resultEntry(board, 1, column);
    if (!isSettled(reply)) open = true;
    else if (upperOf(reply) === 0 && columnOf(best) < 0) best = resultEntry(board, 0, column);
  }
  return open ? 0 : best;
}

/** The book's file: all openings that the findings settle, and as many landmarks as fit. */
export function packBook(findings: Findings, stones = BOOK_STONES): Uint8Array {
  const openings: Findings = new Map();
  for (const board of openingPositions(stones)) {
    const { key } = identify(board);
    const entry = board.stones === stones ? (findings.get(key) ?? 0) : backUp(board, openings);
    if (isSettled(entry)) openings.set(key, entry);
  }
  const landmarks = [...findings].filter(([key]) => !openings.has(key));
  landmarks.sort(([, a], [, b]) => workOf(b) - workOf(a));
  for (let count = landmarks.length; ; count = Math.floor(count * 0.95)) {
    const file = Book.of(new Map([...openings, ...landmarks.slice(0, count)])).encode();
    if (file.length <= MAX_BOOK_BYTES) return file;
  }
}
