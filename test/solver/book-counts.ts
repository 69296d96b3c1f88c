import { drop, EMPTY_BOARD, identify, openColumns, winningColumns } from "../../src/solver/classic/board.js";
import { isSettled } from "../../src/solver/classic/book-builder.js";
import { lowerOf } from "../../src/solver/classic/table.js";

/** Red's results over all positions of 8 stones, counted as published: with mirror images and finished games. */
export function countResults(book) {
  let level = [{ board: EMPTY_BOARD, over: false }];
  for (let stones = 0; stones < 8; stones++) {
    const next = new Map();
    for (const { board } of level.filter(({ over }) => !over)) {
      const wins = winningColumns(board);
      for (const column of openColumns(board)) {
        const child = drop(board, column);
        const { key, mirrored } = identify(child);
        next.set(mirrored ? -key : key, { board: child, over: wins.includes(column) });
      }
    }
    level = [...next.values()];
  }
  const counts = { wins: 0, draws: 0, losses: 0, unknown: 0 };
  for (const { board, over } of level) {
    const entry = book.entry(identify(board).key);
    counts[
      over ? "losses" : isSettled(entry) ? ["losses", "draws", "wins"][Math.sign(lowerOf(entry)) + 1] : "unknown"
    ]++;
  }
  return counts;
}
