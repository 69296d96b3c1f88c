import type { GameRecord, MoveRecord } from "../../protocol/record.js";
import { Position } from "../game/position.js";
import type { Cell, Colour } from "../game/types.js";
import { Bracket, moveReaches, searcherFor, type Value } from "./bracket.js";
import { attempt, Budget, type Limits } from "./budget.js";
import type { Searcher } from "./searcher.js";

export interface AnalyseOptions extends Limits {
  /** False leaves the 7x6 opening book aside. */
  book?: boolean;
}

/** Red's theoretical result in each position of a game, from the empty board to the last. */
type Values = (Value | undefined)[];

/** Turns Red's result into a colour's, and back. */
const seenBy = (colour: Colour, value: Value | undefined): Value | undefined =>
  value === undefined || colour === 1 ? value : ((0 - value) as Value);

/** Works backwards, since late positions are cheap and fill the table for the earlier ones. */
function findValues(end: Position, searcher: Searcher, budget: Budget): Values {
  const position = end.clone();
  const values: Values = new Array(end.stones + 1).fill(undefined);
  for (let stones = end.stones; stones >= 0; stones--, position.undo()) {
    const played = seenBy(position.player, values[stones + 1]);
    const bracket = new Bracket(position, searcher);
    // The move that was played proves as much as it kept.
    if (played !== undefined && played >= 0) bracket.lower = played;
    values[stones] = seenBy(
      position.player,
      attempt(() => bracket.value(budget)),
    );
  }
  return values;
}

/** For each of the given stones, the moves that keep the result of the position in which it was played. */
function findBest(
  end: Position,
  values: Values,
  wanted: (stone: number) => boolean,
  searcher: Searcher,
  budget: Budget,
) {
  const position = end.clone();
  const best = new Map<number, Cell[] | undefined>();
  for (let stone = end.stones - 1; stone >= 0; stone--) {
    position.undo();
    const value = seenBy(position.player, values[stone]);
    if (value === undefined || !wanted(stone)) continue;
    const keeps = (cell: number): boolean => value < 0 || moveReaches(position, cell, value, searcher, budget);
    const cells = attempt(() => position.legalCells().filter(keeps));
    best.set(
      stone,
      cells?.map((cell) => position.shape.cellAt(cell)),
    );
  }
  return best;
}

/** The stone that ends the turn which carries `#`, or −1. */
function forcingStone(end: Position, values: Values): number {
  const { turns } = end.variant;
  const final = values[end.stones];
  if (!final) return -1;
  const winner = final > 0 ? 1 : 2;
  const wonFrom = values.findLastIndex((value) => value !== final) + 1;
  // The turn that ends the game carries ## instead.
  const lastCandidate = end.outcome ? end.stones - 1 : end.stones;
  for (let stones = Math.max(wonFrom, 1); stones <= lastCandidate; stones++) {
    if (turns.playerAt(stones - 1) === winner && turns.startsTurnAt(stones)) return stones - 1;
  }
  return -1;
}

/**
 * A copy of a game with `value`, `best` and `mark` worked out afresh for each move. What the limits leave
 * unknown is left out, and `analysis` is then `partial`; `#` stands on the earliest turn that is proven to win.
 *
 * @example analyseGame(record).moves.filter((move) => move.mark === "?") // the blunders
 */
export function analyseGame(record: GameRecord, options: AnalyseOptions = {}): GameRecord {
  const end = Position.after(record.rules, record.moves);
  const searcher = searcherFor(end.rules, options.book);
  const budget = new Budget({ ...options, nodes: options.nodes ?? searcher.defaultNodes.analyse });

  // On a large board the values would use up any budget, so some is held back for the better moves.
  const values = findValues(end, searcher, budget.share(2 / 3));
  const isBlunder = (stone: number): boolean =>
    stone >= record.opening &&
    values[stone] !== undefined &&
    values[stone + 1] !== undefined &&
    values[stone] !== values[stone + 1];
  const bestMoves = new Map([
    ...findBest(end, values, isBlunder, searcher, budget),
    ...findBest(end, values, (stone) => !isBlunder(stone), searcher, budget),
  ]);
  const forcing = forcingStone(end, values);

  const moves = record.moves.map(({ mark: _mark, value: _value, best: _best, ...played }, stone): MoveRecord => {
    const mark = stone === forcing ? "#" : isBlunder(stone) ? "?" : undefined;
    const value = seenBy(played.player, values[stone + 1]);
    const best = bestMoves.get(stone);
    return { ...played, ...(mark && { mark }), ...(value !== undefined && { value }), ...(best && { best }) };
  });
  const complete = !values.includes(undefined) && moves.every((move) => move.best);
  const { moves: _moves, ...header } = record;
  return { ...header, analysis: complete ? "complete" : "partial", moves };
}
