import type { Colour } from "../../src/game/types.js";
import type { BotFunction } from "../create-bot.js";
import type { Board } from "./board.js";
import { type RandomSource, randomOfRequest } from "./randomness.js";
import { type Budget, chanceOf, estimateOf, SEARCH_WIDTH, type Search, searchingBot, unsearched } from "./searching.js";

/** A win outweighs any estimate, and winning one stone sooner outweighs the random bonus of a root move. */
const WIN = 1e12;
const STONE = 1000;
/** The largest random bonus of a root move. It makes the choice among near-equal moves vary from game to game. */
const WHIM = 12;

/** What playing `cell` is worth to the mover, looking `depth` stones further. Meaningless once the budget is spent. */
function moveValue(board: Board, cell: number, depth: number, alpha: number, beta: number, budget: Budget): number {
  const { position } = board;
  const mover: Colour = position.player;
  board.play(cell);
  const { outcome } = position;
  let value: number;
  if (outcome) value = outcome.winner === 0 ? 0 : (outcome.winner === mover ? 1 : -1) * (WIN - STONE * position.stones);
  else if (depth === 0) value = board.leadOf(mover);
  else if (position.player === mover) value = bestValue(board, depth, alpha, beta, budget);
  else value = -bestValue(board, depth, -beta, -alpha, budget);
  board.undo();
  return value;
}

function bestValue(board: Board, depth: number, alpha: number, beta: number, budget: Budget): number {
  if (budget.spent) return 0;
  const cells = board.promisingCells(SEARCH_WIDTH);
  // A forced move adds no branches, so it costs no depth.
  const depthLeft = cells.length === 1 ? depth : depth - 1;
  let best = -Infinity;
  for (const cell of cells) {
    best = Math.max(best, moveValue(board, cell, depthLeft, Math.max(alpha, best), beta, budget));
    if (best >= beta) break;
  }
  return best;
}

/** Searches deeper and deeper. The best move so far is tried first, so an unfinished search can only improve on it. */
const deepen: Search = (board, cells, budget, random) => {
  const { variant, stones } = board.position;
  const moves = cells.map((cell) => ({ cell, whim: WHIM * random() }));
  const playedBefore = board.played;
  let found: { value: number; depth: number } | undefined;
  const choice = (): ReturnType<Search> =>
    found
      ? { cell: moves[0].cell, info: { ...found, nodes: board.played - playedBefore } }
      : unsearched(board, moves[0].cell);
  for (let depth = 1; depth < variant.maxStones - stones; depth++) {
    let best = -Infinity;
    for (let place = 0; place < moves.length; place++) {
      const { cell, whim } = moves[place];
      const value = moveValue(board, cell, depth, best - whim, Infinity, budget);
      if (budget.spent) return choice();
      if (value <= best - whim) continue;
      best = value + whim;
      found = { value: estimateOf(chanceOf(value)), depth: depth + 1 };
      moves.unshift(...moves.splice(place, 1));
    }
    if (Math.abs(best) > WIN / 2) break;
  }
  return choice();
};

/** Alpha-beta search over the most promising moves, judging a position by the lines still open to each side. */
export const minimaxBot = (randomOf: RandomSource = randomOfRequest): BotFunction => searchingBot(deepen, randomOf);
