import { restingCell } from "../../src/game/entry.js";
import { pick, type Random } from "../../src/game/random.js";
import type { Colour } from "../../src/game/types.js";
import type { BotFunction } from "../create-bot.js";
import type { Board } from "./board.js";
import { type RandomSource, randomOfRequest } from "./randomness.js";
import { chanceOf, estimateOf, SEARCH_WIDTH, type Search, searchingBot, unsearched } from "./searching.js";

const EXPLORATION = 1.5;
const VISITS_BEFORE_EXPANDING = 2;
/** A playout stops after this many stones, because later ones say nothing about the move being tried. */
const MAX_PLAYOUT_STONES = 48;
/** Costs in the unit of `Board.work`. */
const STEP_WORK = 40;
const THROW_WORK = 10;
const DIRECTION_WORK = 5;

/** A move in the tree. `points` are those of the colour that plays it. */
interface Node {
  readonly cell: number;
  readonly prior: number;
  visits: number;
  points: number;
  children: Node[] | null;
}

const nodesOf = (cells: number[]): Node[] =>
  cells.map((cell, rank) => ({ cell, prior: 1 / (rank + 3), visits: 0, points: 0, children: null }));

const redPoints = (winner: Colour | 0): number => (winner === 0 ? 0.5 : winner === 1 ? 1 : 0);

/** Plays random stones and returns Red's points. The board is left as it was. */
function playOut(board: Board, random: Random): number {
  const { position } = board;
  const { lanes } = position.variant.entry;
  const start = position.stones;
  let work = 0;
  while (!position.outcome && position.stones < start + MAX_PLAYOUT_STONES) {
    const lane = pick(lanes, random);
    const cell = restingCell(position.cells, lane);
    work += THROW_WORK + (cell < 0 ? lane.length : (cell - lane.start) / lane.step);
    if (cell >= 0) position.play(cell);
  }
  const winner = position.outcome?.winner;
  board.work += work + (position.stones - start) * DIRECTION_WORK * (position.shape.depth > 1 ? 13 : 4);
  while (position.stones > start) position.undo();
  return winner === undefined ? chanceOf(board.leadOf(1)) : redPoints(winner);
}

/** The child that best balances its results so far against how little it has been tried. */
function select(children: Node[], visits: number): Node {
  const curiosity = EXPLORATION * Math.sqrt(visits);
  let chosen = children[0];
  let best = -Infinity;
  for (const child of children) {
    const appeal = (child.points + 0.5 + curiosity * child.prior) / (child.visits + 1);
    if (appeal <= best) continue;
    best = appeal;
    chosen = child;
  }
  return chosen;
}

/** Plays one game down through `node`, whose move is on the board, and returns Red's points. */
function visit(board: Board, node: Node, random: Random): number {
  const { outcome, player } = board.position;
  node.visits++;
  if (outcome) return redPoints(outcome.winner);
  if (!node.children && node.visits <= VISITS_BEFORE_EXPANDING) return playOut(board, random);
  node.children ??= nodesOf(board.promisingCells(SEARCH_WIDTH));
  const child = select(node.children, node.visits);
  board.work += STEP_WORK;
  board.play(child.cell);
  const points = visit(board, child, random);
  board.undo();
  child.points += player === 1 ? points : 1 - points;
  return points;
}

const growTree: Search = (board, cells, budget, random) => {
  const children = nodesOf(cells);
  const root: Node = { cell: -1, prior: 1, visits: 0, points: 0, children };
  while (!budget.spent) visit(board, root, random);
  const { cell, points, visits } = children.reduce((best, child) => (child.visits > best.visits ? child : best));
  if (visits === 0) return unsearched(board, cell);
  return { cell, info: { value: estimateOf(points / visits), playouts: root.visits } };
};

/** Monte Carlo tree search: random games, steered towards the moves that look or have proved promising. */
export const mctsBot = (randomOf: RandomSource = randomOfRequest): BotFunction => searchingBot(growTree, randomOf);
