import type { Position } from "../game/position.js";
import type { Cell } from "../game/types.js";
import { Bracket, moveReaches, searcherFor, type Value } from "./bracket.js";
import { attempt, Budget, type Limits } from "./budget.js";

export interface BestMoveLimits {
  /** For finding a move that keeps the theoretical result. */
  result?: Limits;
  /** For then finding, among such moves, the one that wins soonest or loses latest. */
  polish?: Limits;
  /** Called with the theoretical result for the mover, if it is proven. */
  onValue?: (value: Value) => void;
}

/**
 * The best move that can be proven within the limits. If they leave open whether the mover can avoid defeat,
 * it is `guess`, unless that is proven to lose sooner than another move.
 *
 * @example bestMove(position, () => position.legalMoves()[0], { result: { timeMs: 500 } })
 */
export function bestMove(
  position: Position,
  guess: () => Cell,
  { result, polish, onValue }: BestMoveLimits = {},
): Cell {
  const searcher = searcherFor(position.rules);
  const bracket = new Bracket(position, searcher);
  bracket.needsScore = true;
  const budget = new Budget({ nodes: searcher.defaultNodes.solve, ...result });
  // Safety first: if time runs out while looking for a win, a move that draws is in hand.
  const settled = attempt(() => bracket.reaches(0, budget) && bracket.reaches(1, budget)) !== undefined;
  if (settled) onValue?.(bracket.lower >= 1 ? 1 : bracket.lower >= 0 ? 0 : -1);
  const rest = new Budget({ nodes: searcher.defaultNodes.solve, ...polish });
  if (settled) attempt(() => bracket.bisect(rest));
  if (bracket.cell === undefined) return guess();
  if (settled || bracket.lower >= 0) return position.shape.cellAt(bracket.cell);
  const guessed = guess();
  const holds = attempt(() => moveReaches(position, position.find(guessed), bracket.lower, searcher, rest));
  return holds === false ? position.shape.cellAt(bracket.cell) : guessed;
}
