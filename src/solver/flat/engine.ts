import { seededRandom } from "../../game/random.js";
import type { Rules } from "../../game/rules.js";
import { memoize } from "../../support/memoize.js";
import { type Budget, NODES_PER_CHARGE } from "../budget.js";
import * as history from "../history.js";
import * as table from "../table.js";
import { flatFamily, weightsOf } from "../weights.js";
import { bitboardOf } from "./bitboard.js";
import { type Board, boardsOf } from "./board.js";
import { followUpOf } from "./follow-up.js";
import { guardsOf } from "./guards.js";
import { layoutOf } from "./layout.js";
import { linesOf } from "./lines.js";
import { type Library, memoryOf } from "./memory.js";
import { movesOf } from "./moves.js";
import { orderingOf } from "./ordering.js";
import { type ColumnProof, searchOf } from "./search.js";
import { scratchWords, specialise } from "./specialise.js";

export const NO_LIBRARY: Library = { stones: -1, entry: () => 0 };

/** The parts so far, and a copy of one more that is made of them. */
const adding = <Parts, Made>(parts: Parts, make: (parts: Parts) => Made): Parts & Made => ({
  ...parts,
  ...specialise(make, parts),
});

/** Puts together the bitboard search for rules that `fitsBitboard` accepts. */
function buildEngine(rules: Rules) {
  const layout = layoutOf(rules);
  const SLOT_BITS = 32 - Math.clz32(rules.width);
  const SLOTS = (layout.CELLS + 1) << SLOT_BITS;
  const random = seededRandom(rules.name);
  // Keys are salted, so that those of different boards do not meet in the table.
  const salt = scratchWords(3);
  for (const word of salt.keys()) salt[word] = random() * 2 ** 32;
  const weights = weightsOf(flatFamily(rules));
  const constants = { ...layout, SLOT_BITS, SLOTS, NODES_PER_CHARGE, TRAITS: Object.keys(weights) };
  const given = { ...constants, ...linesOf(layout), ...table, ...history, salt };
  const knowledge = adding(adding(adding(adding(given, bitboardOf), followUpOf), guardsOf), orderingOf);
  const parts = adding(adding(adding(knowledge, movesOf), memoryOf), searchOf);
  parts.useWeights(weights);
  const boards = boardsOf(parts);

  /** Tests whether an unfinished board scores at least `goal`. */
  function prove(board: Board, goal: number, budget: Budget, library = NO_LIBRARY): ColumnProof {
    const [win] = boards.winningColumns(board);
    if (win !== undefined) return { score: (layout.CELLS + 1 - board.stones) >> 1, column: win };
    table.ensureTable();
    return parts.prove(board, boards.dangersOf(board), goal, budget, library);
  }

  /** What the weights make of the given moves. */
  function ratingsOf(board: Board, columns: number[], goal: number): number[] {
    const { lo, hi, allLo, allHi } = board;
    const left = layout.CELLS - board.stones;
    const situation = parts.situationOf(left, goal);
    parts.surveyLines(lo, hi, allLo, allHi, left);
    return columns.map((column) => {
      const cell = boards.cellOf(board, column);
      const made = boards.dangersOf(boards.drop(board, column));
      const rating = parts.rateThreats(situation, cell, lo, hi, allLo, allHi, ...made, ...boards.dangersOf(board));
      return rating + (left > parts.LATE_CELLS ? parts.rateLines(situation, cell) : 0);
    });
  }

  return { ...boards, prove, ratingsOf, useWeights: parts.useWeights };
}

export type Engine = ReturnType<typeof buildEngine>;

export const engineOf: (rules: Rules) => Engine = memoize(buildEngine, (rules) => rules.name);
