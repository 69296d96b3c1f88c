import { workerData } from "piscina";
import { Budget } from "../src/solver/budget.js";
import { type Board, identify } from "../src/solver/classic/board.js";
import { Book } from "../src/solver/classic/book.js";
import { type Findings, resultEntry } from "../src/solver/classic/book-builder.js";
import { useBook, watchLandmarks } from "../src/solver/classic/memory.js";
import { prove } from "../src/solver/classic/search.js";
import { useTable } from "../src/solver/classic/table.js";

export interface BookThreadData {
  /** One table for all threads, so that none repeats another's work. */
  table: SharedArrayBuffer;
  /** What earlier runs found. */
  findings: Findings;
}

const { table, findings } = workerData as BookThreadData;
useTable(table);
useBook(Book.of(findings));

/** Solves a batch, and returns a key and an entry for each board and each landmark on the way. */
export default function solveBatch(boards: Board[]): Float64Array {
  const found: number[] = [];
  watchLandmarks((key, entry) => found.push(key, entry));
  for (const board of boards) {
    let proof = prove(board, 1, new Budget());
    if (proof.score === 0) proof = prove(board, 0, new Budget());
    found.push(identify(board).key, resultEntry(board, Math.sign(proof.score), proof.column));
  }
  return Float64Array.from(found);
}
