import { DEFAULT_RULES, parseRules } from "../../src/game/rules.js";
import { identify, wholeKey } from "../../src/solver/book/key.js";
import { type Board, EMPTY_BOARD } from "../../src/solver/flat/board.js";
import { engineOf } from "../../src/solver/flat/engine.js";

const rules = parseRules(DEFAULT_RULES);
export const engine = engineOf(rules);
const { drop, openColumns, winningColumns } = engine;

/** A position's key in the book. Afterwards `oriented` turns its columns. */
export function keyOf({ lo, hi, allLo, allHi }: Board): number {
  identify(lo, hi, allLo, allHi);
  return wholeKey();
}

/** The columns after which the game goes on. */
export const quietColumns = (board: Board): number[] => {
  const wins = winningColumns(board);
  return openColumns(board).filter((column) => !wins.includes(column));
};

/**
 * Every unfinished position of up to `stones` stones, once for it and its mirror image. Each comes
 * after those that it leads to, and next to those that share most of its search.
 */
export function openingPositions(stones: number): Board[] {
  const seen = new Set<number>();
  const boards: Board[] = [];
  const visit = (board: Board): void => {
    if (seen.has(keyOf(board))) return;
    seen.add(keyOf(board));
    if (board.stones < stones) for (const column of quietColumns(board)) visit(drop(board, column));
    boards.push(board);
  };
  visit(EMPTY_BOARD);
  return boards;
}

/** Games begin with this many stones at random, as a tournament's openings do. */
const RANDOM_STONES = 4;
/** How strongly each kind of player prefers the moves that the search would try first. 0 plays at random. */
const CARE = [0, 0.03];
/** Less likely positions are not followed. */
const LEAST_CHANCE = 2e-7;

/** How likely each move is for a player who takes a win and makes no gift unless it plays at random. */
function oddsOf(board: Board, columns: number[], care: number): number[] {
  if (care === 0 || board.stones < RANDOM_STONES) return columns.map(() => 1 / openColumns(board).length);
  if (winningColumns(board).length > 0) return columns.map(() => 0);
  const ratings = engine.ratingsOf(board, columns, 1);
  const weights = columns.map((column, at) =>
    winningColumns(drop(board, column)).length > 0 ? 1e-9 : Math.exp(care * ratings[at]),
  );
  const total = weights.reduce((sum, weight) => sum + weight);
  return weights.map((weight) => weight / total);
}

export interface Likely {
  board: Board;
  chance: number;
  /** The columns of one way to it. */
  path: string;
}

/** The positions of `from` to `to` stones, and how likely a game between careful and careless players is to pass them. */
export function likelyPositions(from: number, to: number): Likely[] {
  // Indices into `CARE`, for Red and Yellow.
  const pairings = [
    [1, 1],
    [1, 1],
    [0, 1],
    [1, 0],
  ];
  const likely: Likely[] = [];
  let level = [{ board: EMPTY_BOARD, path: "", chances: pairings.map(() => 1 / pairings.length) }];
  for (let stones = 0; stones < to; stones++) {
    const next = new Map<number, (typeof level)[number]>();
    for (const { board, path, chances } of level) {
      const columns = quietColumns(board);
      const odds = CARE.map((care) => oddsOf(board, columns, care));
      for (const [at, column] of columns.entries()) {
        const child = drop(board, column);
        const found = next.get(keyOf(child)) ?? { board: child, path: path + column, chances: chances.map(() => 0) };
        for (const [index, kinds] of pairings.entries())
          found.chances[index] += chances[index] * odds[kinds[stones & 1]][at];
        next.set(keyOf(child), found);
      }
    }
    level = [];
    for (const found of next.values()) {
      const chance = found.chances.reduce((sum, each) => sum + each);
      if (chance < LEAST_CHANCE) continue;
      level.push(found);
      if (stones + 1 >= from) likely.push({ board: found.board, path: found.path, chance });
    }
  }
  return likely;
}
