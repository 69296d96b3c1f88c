import type { Position } from "../game/position.js";
import type { Budget } from "./budget.js";

/** The answer to "does the mover score at least this goal?". */
export interface Proof {
  /** A lower bound on the score if it reaches the goal, else an upper bound. */
  score: number;
  /** With a lower bound, a move that achieves it. */
  cell: number;
}

/** An exact search. Everything else that the solver offers is built from its one question. */
export interface Searcher {
  /** How many moves ahead to look for a quick win first, where a search to the end of the game may never return. */
  lookahead(position: Position): number;
  /** Whether the test of this goal finds quick wins first by itself, though not how quick they are. */
  findsQuickEnds?(position: Position, goal: number): boolean;
  /** The nodes that one job gets unless its caller says otherwise. */
  readonly defaultNodes: { solve: number; analyse: number };
  /** A lower bound on the score that takes no search, and comes with no move. */
  floorOf?(position: Position): number;
  /** Tests a goal in an unfinished position, which it leaves as it was. */
  prove(position: Position, goal: number, budget: Budget): Proof;
}
