import type { Position } from "../game/position.js";
import type { Cell } from "../game/types.js";
import { afterMove, Bracket, searcherFor } from "./bracket.js";
import { attempt, Budget, type Limits } from "./budget.js";

export interface SolveOptions extends Limits {
  /** Find only win, draw or loss (1, 0, −1), which is several times faster. */
  weak?: boolean;
  /** False leaves the 7x6 opening book aside. */
  book?: boolean;
}

/** A legal move and its score for its player, which is undefined if the limits ran out. */
export interface MoveScore {
  move: Cell;
  score: number | undefined;
}

function prepare(position: Position, { weak, book, nodes, ...limits }: SolveOptions) {
  const searcher = searcherFor(position.rules, book);
  const budget = new Budget({ ...limits, nodes: nodes ?? searcher.defaultNodes.solve });
  const scoreOf = (bracket: Bracket, sign: number): number | undefined =>
    attempt(() => (sign * (weak ? bracket.value(budget) : bracket.score(budget))) | 0);
  return { searcher, scoreOf };
}

/**
 * The mover's score under perfect play: 0 for a draw, positive for a win, and further from 0 the sooner the
 * game ends. It is undefined if the limits run out; by default 7x6 has none.
 *
 * @example solve(positionAfter("3131176766")) // 11
 */
export function solve(position: Position, options: SolveOptions = {}): number | undefined {
  const { searcher, scoreOf } = prepare(position, options);
  return scoreOf(new Bracket(position, searcher), 1);
}

/**
 * The score of each legal move for its player. The limits cover all moves together.
 *
 * @example solveMoves(positionAfter("4455"), { weak: true }).filter(({ score }) => score === 1)
 */
export function solveMoves(position: Position, options: SolveOptions = {}): MoveScore[] {
  const { searcher, scoreOf } = prepare(position, options);
  return position
    .legalCells()
    .map((cell) => ({ move: position.shape.cellAt(cell), score: afterMove(position, cell, searcher, scoreOf) }));
}

/** Enough for the book, for most 7x6 positions just past it, and for small boards. */
const QUICK_NODES = 200_000;

/**
 * Whether perfect play draws, or undefined if the limits (by default 200,000 nodes) run out. On 7x6 up to
 * 8 stones the answer is a look-up.
 *
 * @example isTheoreticalDraw(positionAfter("3")) // true
 */
export function isTheoreticalDraw(position: Position, limits: Limits = {}): boolean | undefined {
  const value = solve(position, { nodes: QUICK_NODES, ...limits, weak: true });
  return value === undefined ? undefined : value === 0;
}
