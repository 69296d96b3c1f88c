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

/** The share of the limits that goes to values, which on a large board would use up any. The rest finds best moves. */
const VALUES_SHARE = 0.85;
/** The share that each position gets in a first pass, so that a hard one does not hide the quick wins before it. */
const GLANCE_SHARE = 1 / 500;
/** The share that one alternative to a blunder may take. */
const MOVE_SHARE = 1 / 3;

/** What is known of each position of a game. */
interface Findings {
  values: Values;
  /** A move that keeps the result, wherever the one played does not. Where the result is unknown, one that avoids defeat. */
  proofs: (number | undefined)[];
}

/** Fills in the values that it can. It works backwards, since late positions are cheap and fill the table. */
function findValues(end: Position, { values, proofs }: Findings, searcher: Searcher, budgetOfEach: () => Budget): void {
  const position = end.clone();
  for (let stones = end.stones; stones >= 0; stones--, position.undo()) {
    if (values[stones] !== undefined) continue;
    const played = seenBy(position.player, values[stones + 1]);
    const bracket = new Bracket(position, searcher);
    // The move that was played proves as much as it kept.
    if (played !== undefined && played >= 0) bracket.lower = played;
    const value = attempt(() => bracket.value(budgetOfEach(), played === -1));
    values[stones] = seenBy(position.player, value);
    if (value !== undefined || (bracket.cell !== undefined && bracket.lower >= 0)) proofs[stones] = bracket.cell;
  }
}

/** The moves that are proven to keep a result, and whether all the others are proven not to. */
interface Best {
  cells: Cell[];
  complete: boolean;
}

/** For each of the given stones, the moves that keep the result of the position in which it was played. */
function findBest(
  end: Position,
  { values, proofs }: Findings,
  wanted: (stone: number) => boolean,
  searcher: Searcher,
  budgetOfEach: () => Budget,
): Map<number, Best> {
  const position = end.clone();
  const best = new Map<number, Best>();
  for (let stone = end.stones - 1; stone >= 0; stone--) {
    position.undo();
    const value = seenBy(position.player, values[stone]);
    if (!wanted(stone)) continue;
    const legal = position.legalCells();
    const keeps = legal.map((cell) => {
      if (value === -1 || cell === proofs[stone]) return true;
      if (value === undefined) return undefined;
      if (cell === end.moves[stone] && values[stone + 1] !== undefined) return values[stone + 1] === values[stone];
      return attempt(() => moveReaches(position, cell, value, searcher, budgetOfEach()));
    });
    const cells = legal.filter((_, at) => keeps[at]).map((cell) => position.shape.cellAt(cell));
    best.set(stone, { cells, complete: value !== undefined && !keeps.includes(undefined) });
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
 * unknown is left out, and `analysis` is then `partial`; `#` stands on the earliest turn that is proven to win,
 * and a blunder's `best` holds the better moves that are proven, at least one.
 *
 * @example analyseGame(record).moves.filter((move) => move.mark === "?") // the blunders
 */
export function analyseGame(record: GameRecord, options: AnalyseOptions = {}): GameRecord {
  const end = Position.after(record.rules, record.moves);
  const searcher = searcherFor(end.rules, options.book);
  const budget = new Budget({ ...options, nodes: options.nodes ?? searcher.defaultNodes.analyse });

  const findings: Findings = { values: new Array(end.stones + 1).fill(undefined), proofs: [] };
  const { values, proofs } = findings;
  const forValues = budget.share(VALUES_SHARE);
  const mayStall = searcher.lookahead(new Position(end.rules)) > 0;
  if (mayStall) findValues(end, findings, searcher, () => forValues.share(GLANCE_SHARE));
  findValues(end, findings, searcher, () => forValues);
  const isBlunder = (stone: number): boolean => {
    const played = seenBy(end.variant.turns.playerAt(stone), values[stone + 1]);
    if (stone < record.opening || played === undefined) return false;
    return values[stone] === undefined
      ? played < 0 && proofs[stone] !== undefined
      : values[stone] !== values[stone + 1];
  };
  const bestMoves = new Map([
    ...findBest(end, findings, isBlunder, searcher, () => budget.share(mayStall ? MOVE_SHARE : 1)),
    ...findBest(
      end,
      findings,
      (stone) => !isBlunder(stone),
      searcher,
      () => budget,
    ),
  ]);
  const forcing = forcingStone(end, values);

  const moves = record.moves.map(({ mark: _mark, value: _value, best: _best, ...played }, stone): MoveRecord => {
    const mark = stone === forcing ? "#" : isBlunder(stone) ? "?" : undefined;
    const value = seenBy(played.player, values[stone + 1]);
    // Some better moves explain a blunder. Elsewhere a part of the list would pass for the whole.
    const found = bestMoves.get(stone);
    const best = found?.complete || isBlunder(stone) ? found?.cells : undefined;
    return { ...played, ...(mark && { mark }), ...(value !== undefined && { value }), ...(best && { best }) };
  });
  const complete = !values.includes(undefined) && [...bestMoves.values()].every((best) => best.complete);
  const { moves: _moves, ...header } = record;
  return { ...header, analysis: complete ? "complete" : "partial", moves };
}
