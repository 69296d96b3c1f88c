import type { Goal } from "../../game/goal.js";
import type { Position } from "../../game/position.js";
import { opponentOf } from "../../game/types.js";
import { NODES_PER_CHARGE } from "../../solver/budget.js";
import { solve, solveMoves } from "../../solver/solve.js";
import { type Lookahead, stonesAfter } from "./lookahead.js";
import { ownLines, theirLines } from "./playout.js";
import type { Setter } from "./puzzles.js";

export interface Level {
  level: string;
  title: string;
  suits(goal: Goal): boolean;
  setter: Setter;
}

export const lineWins = (goal: Goal): boolean => goal.lineEnds && goal.lineValue > 0;
const lineLoses = (goal: Goal): boolean => goal.lineEnds && goal.lineValue < 0;

export const winningCells = (position: Position): number[] =>
  position.legalCells().filter((cell) => ownLines(cell, position) > 0);

const cellsWithoutLine = (position: Position): number[] =>
  position.legalCells().filter((cell) => ownLines(cell, position) === 0);

export const threatCells = (position: Position): number[] =>
  position.legalCells().filter((cell) => theirLines(cell, position) > 0);

/** Sets puzzles only on a turn's last stone. Before that, the next stone can make up for nearly any move. */
export const onLastStone =
  (setter: Setter): Setter =>
  (position, lookahead) =>
    position.stonesLeft === 1 ? setter(position, lookahead) : undefined;

/** Rejects a puzzle that more than `share` of the legal moves solve, since a random bot would pass it too often. */
const demanding = (position: Position, right: number[], share: number): number[] | undefined =>
  right.length <= share * position.legalCells().length ? right : undefined;

/** The cells after which the opponent cannot win in the next turn. */
function safeCells(position: Position, lookahead: Lookahead): number[] {
  const opponent = opponentOf(position.player);
  const horizon = stonesAfter(position, 2);
  return position.legalCells().filter((cell) => !lookahead.winsAfter(position, cell, opponent, horizon));
}

/** Accepts a puzzle only if at least two legal moves are wrong, or a quarter of them where there are few. */
function trap(position: Position, right: number[]): number[] | undefined {
  const legal = position.legalCells().length;
  return legal - right.length >= Math.min(2, legal / 4) ? right : undefined;
}

/** The stone count by which a win in `turns` is decided. Unless a line wins at once, that includes the reply. */
const winHorizon = (position: Position, turns: number): number =>
  stonesAfter(position, 2 * turns - (lineWins(position.variant.goal) ? 1 : 0));

function winIn(turns: number): Setter {
  return (position, lookahead) => {
    const { player, variant } = position;
    const horizon = (within: number): number => winHorizon(position, within);
    if (!variant.goal.lineEnds && horizon(turns) < variant.maxStones) return undefined;
    for (let sooner = 1; sooner < turns; sooner++)
      if (lookahead.wins(position, player, horizon(sooner))) return undefined;
    const right = position.legalCells().filter((cell) => lookahead.winsAfter(position, cell, player, horizon(turns)));
    return demanding(position, right, 1 / 2);
  };
}

const deeper = (turns: number, word: string): Level => ({
  level: `win-in-${turns}`,
  title: `win in ${word}`,
  suits: () => true,
  setter: winIn(turns),
});

/** The solver is asked only where it is likely to finish. A node of it costs about as much as a few cells. */
const SOLVER = { choices: [60, 180], nodes: 20_000, workPerNode: 3 };

/** A won position in which no short search finds the win. Any move that keeps it is right. */
const longWin: Setter = (position, lookahead) => {
  const { player, variant, stones } = position;
  const legal = position.legalCells();
  const choices = (variant.maxStones - stones) * legal.length;
  if (choices < SOLVER.choices[0] || choices > SOLVER.choices[1]) return undefined;
  if (lookahead.wins(position, player, winHorizon(position, 2))) return undefined;
  const shouldStop = (): boolean => {
    lookahead.charge(NODES_PER_CHARGE * SOLVER.workPerNode);
    return lookahead.spent;
  };
  const limits = { weak: true, book: false, nodes: SOLVER.nodes, shouldStop };
  if (solve(position, limits) !== 1) return undefined;
  const scores = solveMoves(position, limits).map(({ score }) => score);
  const right = legal.filter((_, at) => scores[at] === 1);
  if (scores.includes(undefined) || !demanding(position, right, 1 / 2)) return undefined;
  return lookahead.wins(position, player, winHorizon(position, 4)) ? undefined : right;
};

/** From the easiest to the hardest. */
export const LEVELS: readonly Level[] = [
  {
    level: "win-in-1",
    title: "win in one",
    suits: lineWins,
    setter: onLastStone((position) => demanding(position, winningCells(position), 1 / 2)),
  },
  {
    level: "block",
    title: "block",
    suits: lineWins,
    setter: onLastStone((position, lookahead) =>
      threatCells(position).length > 0 && winningCells(position).length === 0 ? safeCells(position, lookahead) : [],
    ),
  },
  {
    level: "avoid-gift",
    title: "avoid a gift",
    suits: lineWins,
    setter: onLastStone((position, lookahead) => {
      if (threatCells(position).length > 0 || winningCells(position).length > 0) return undefined;
      const safe = safeCells(position, lookahead);
      // With two stones a turn, a threat may not show yet. Skip positions with few safe moves: those are blocks.
      return 2 * safe.length >= position.legalCells().length ? trap(position, safe) : undefined;
    }),
  },
  {
    level: "avoid-line",
    title: "avoid a line",
    suits: lineLoses,
    setter: (position) => trap(position, cellsWithoutLine(position)),
  },
  deeper(2, "two"),
  deeper(3, "three"),
  deeper(4, "four"),
  { level: "long-win", title: "longer wins", suits: () => true, setter: longWin },
];
