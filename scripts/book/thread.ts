import { workerData } from "piscina";
import { BOOK_STONES, Book } from "../../src/solver/book/book.js";
import { Budget } from "../../src/solver/budget.js";
import type { Board } from "../../src/solver/flat/board.js";
import type { Library } from "../../src/solver/flat/memory.js";
import { NO_BOUND, useTable } from "../../src/solver/table.js";
import { finding, resultFinding } from "./findings.js";
import { engine, quietColumns } from "./positions.js";

export interface BookThreadData {
  /** One table for all threads, so that none repeats another's work. */
  table: SharedArrayBuffer;
  /** What earlier runs found, as a book. */
  words: Uint32Array;
}

export interface Batch {
  boards: Board[];
  /** Whether to find out of each move too if it keeps the result, as the analysis of a game does. */
  withMoves: boolean;
}

/** A proof is worth its nodes, divided by this for each stone past the book's full depth, as it is met less often. */
const RARITY = 1.8;
const LEAST_WORTH = 60;

const { table, words } = workerData as BookThreadData;
useTable(table);
const book = new Book(words);
let records: number[] = [];

const library: Library = {
  stones: book.stones,
  entry: (lo, hi, allLo, allHi) => book.entry(lo, hi, allLo, allHi),
  learn(board, goal, { score, column }, nodes) {
    const worth = nodes / RARITY ** (board.stones - BOOK_STONES);
    if (worth < LEAST_WORTH) return;
    records.push(
      ...(score >= goal ? finding(board, score, NO_BOUND, column) : finding(board, -NO_BOUND, score, -1)),
      worth,
    );
  },
};

/** Solves a batch, and returns the records of its costly proofs. */
export default function solveBatch({ boards, withMoves }: Batch): Float64Array {
  records = [];
  const prove = (board: Board, goal: number) => engine.prove(board, goal, new Budget(), library);
  for (const board of boards) {
    let proof = prove(board, 1);
    if (proof.score === 0) proof = prove(board, 0);
    const result = Math.sign(proof.score);
    if (!withMoves) records.push(...resultFinding(board, result, proof.column), 0);
    else if (result >= 0) {
      const children = quietColumns(board).map((column) => engine.drop(board, column));
      for (const child of children) if (book.floorOf(child) < 1 - result) prove(child, 1 - result);
    }
  }
  return Float64Array.from(records);
}
