import { isSettled } from "../../scripts/book/findings.js";
import { engine } from "../../scripts/book/positions.js";
import { EMPTY_BOARD } from "../../src/solver/flat/board.js";
import { lowerOf } from "../../src/solver/table.js";

const { drop, openColumns, winningColumns } = engine;

export const entryIn = (book, { lo, hi, allLo, allHi }) => book.entry(lo, hi, allLo, allHi);

/** Red's results over all positions of 8 stones, counted as published: with mirror images and finished games. */
export function countResults(book) {
  let level = [{ board: EMPTY_BOARD, over: false }];
  for (let stones = 0; stones < 8; stones++) {
    const next = new Map();
    for (const { board } of level.filter(({ over }) => !over)) {
      const wins = winningColumns(board);
      for (const column of openColumns(board)) {
        const child = drop(board, column);
        next.set(`${child.lo} ${child.hi} ${child.allLo} ${child.allHi}`, {
          board: child,
          over: wins.includes(column),
        });
      }
    }
    level = [...next.values()];
  }
  const counts = { wins: 0, draws: 0, losses: 0, unknown: 0 };
  for (const { board, over } of level) {
    const entry = entryIn(book, board);
    counts[
      over ? "losses" : isSettled(entry) ? ["losses", "draws", "wins"][Math.sign(lowerOf(entry)) + 1] : "unknown"
    ]++;
  }
  return counts;
}
