import type { Position } from "../../game/position.js";
import { DEFAULT_RULES, type Rules } from "../../game/rules.js";
import { shippedBook } from "../book/book.js";
import { KEY_STONES } from "../book/key.js";
import type { Searcher } from "../searcher.js";
import { NO_BOUND } from "../table.js";
import type { Board } from "./board.js";
import { engineOf, NO_LIBRARY } from "./engine.js";

/** With this few free cells, a search to the end of the game is quick. */
const QUICK_CELLS = 32;

/** The bitboard search. On 7x6 it may use the opening book. */
export function flatSearcher(rules: Rules, withBook: boolean): Searcher {
  const { boardAfter, drop, openColumns, winningColumns, prove } = engineOf(rules);
  const isClassic = rules.name === DEFAULT_RULES;
  const boardOf = (position: Position): Board => boardAfter(position.moves.map((cell) => cell % rules.width));
  const inBook = ({ stones }: Position): boolean => isClassic && withBook && stones <= KEY_STONES;
  return {
    lookahead: ({ shape, stones }) => (isClassic || shape.size - stones <= QUICK_CELLS ? 0 : (shape.size - stones) / 6),
    defaultNodes: isClassic ? { solve: Infinity, analyse: 200_000_000 } : { solve: 50_000_000, analyse: 1_500_000 },
    floorOf: (position) => (inBook(position) ? shippedBook().floorOf(boardOf(position)) : -NO_BOUND),
    prove(position, goal, budget) {
      const board = boardOf(position);
      const library = inBook(position) ? shippedBook() : NO_LIBRARY;
      const { score, column } = prove(board, goal, budget, library);
      if (column >= 0 || score < goal) return { score, cell: position.find({ column }) };
      const open = openColumns(board);
      const safe = open.find((each) => winningColumns(drop(board, each)).length === 0);
      return { score, cell: position.find({ column: safe ?? open[0] }) };
    },
  };
}
