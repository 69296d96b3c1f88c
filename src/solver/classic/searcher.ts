import { readFileSync } from "node:fs";
import { isPlain, type Rules } from "../../game/rules.js";
import { packagePath } from "../../support/package-path.js";
import type { Searcher } from "../searcher.js";
import { HEIGHT, WIDTH } from "./bitboard.js";
import { boardAfter, drop, openColumns, winningColumns } from "./board.js";
import { Book, EMPTY_BOOK, LANDMARK_STONES } from "./book.js";
import { useBook } from "./memory.js";
import { prove } from "./search.js";
import { ensureTable } from "./table.js";

let shippedBook: Book | undefined;

function loadBook(): Book {
  shippedBook ??= Book.decode(readFileSync(packagePath("src/solver/book-7x6.bin")));
  return shippedBook;
}

/** Whether these are the rules that the tuned search is written for. */
export const isClassic = (rules: Rules): boolean =>
  isPlain(rules) && rules.width === WIDTH && rules.height === HEIGHT && rules.connect === 4;

/** The tuned search, with or without the opening book. */
export const classicSearcher = (withBook: boolean): Searcher => ({
  deepens: false,
  defaultNodes: { solve: Infinity, analyse: 200_000_000 },
  prove(position, goal, budget) {
    const board = boardAfter(position.moves.map((cell) => cell % WIDTH));
    ensureTable();
    useBook(withBook && board.stones <= LANDMARK_STONES ? loadBook() : EMPTY_BOOK);
    const { score, column } = prove(board, goal, budget);
    if (column >= 0 || score < goal) return { score, cell: position.find({ column }) };
    const open = openColumns(board);
    const safe = open.find((each) => winningColumns(drop(board, each)).length === 0);
    return { score, cell: position.find({ column: safe ?? open[0] }) };
  },
});
