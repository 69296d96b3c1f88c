// A shortcut past the lines that make up nearly all of a large file: a number and two short stones with no sign, such as
// "12. +1 -3". It stops before anything else, and leaves that and every fault to the scanner.
import type { MoveRecord } from "../../protocol/record.js";
import { restingCell } from "../game/entry.js";
import { Position } from "../game/position.js";
import type { Rules } from "../game/rules.js";
import { memoize } from "../support/memoize.js";
import { playMove } from "./record.js";
import { type Counting, findStone } from "./stones.js";

const [NEWLINE, SPACE, PLUS, MINUS, POINT, ZERO] = [..."\n +-.0"].map((character) => character.charCodeAt(0));
const SHORT_STONES = ["", "+", "-"].flatMap((sign) => Array.from({ length: 10 }, (_, digit) => sign + digit));

/** For each of `SHORT_STONES`, the bottom cell of the column that it names, or −1. */
function bottomsFor(rules: Rules, counting: Counting): Int32Array {
  const empty = new Position(rules);
  const isSimple = rules.stonesPerTurn === 1 && empty.variant.forcedStart.length === 0;
  const cells = SHORT_STONES.map((text) => findStone(text, empty, counting));
  return Int32Array.from(cells, (cell) => (isSimple && typeof cell === "number" ? cell : -1));
}

const bottomsOf = memoize(
  (_: Rules): Partial<Record<Counting, Int32Array>> => ({}),
  (rules) => rules.name,
);

/** Where the stones begin, if the text has this number, a point and a space at `at`. Otherwise −1. */
function afterNumber(text: string, at: number, number: number): number {
  if (number > 99 || at + 4 > text.length) return -1;
  if (number > 9 && text.charCodeAt(at++) !== ZERO + ((number / 10) | 0)) return -1;
  const isThere = text.charCodeAt(at) === ZERO + (number % 10) && text.charCodeAt(at + 1) === POINT;
  return isThere && text.charCodeAt(at + 2) === SPACE ? at + 3 : -1;
}

/** Plays the bare lines that open a game, each only if the next number follows it. Returns where they end. */
export function playBareTurns(text: string, position: Position, moves: MoveRecord[], counting: Counting): number {
  const { rules, shape, cells } = position;
  const known = bottomsOf(rules);
  known[counting] ??= bottomsFor(rules, counting);
  const bottoms = known[counting];
  let line = 0;
  let at = afterNumber(text, 0, 1);
  while (at >= 0 && at + 3 <= text.length && !position.outcome) {
    let code = text.charCodeAt(at++);
    const sign = code === PLUS ? 10 : code === MINUS ? 20 : 0;
    if (sign > 0) code = text.charCodeAt(at++);
    const start = code >= ZERO && code <= ZERO + 9 ? bottoms[sign + code - ZERO] : -1;
    const cell = start < 0 ? -1 : restingCell(cells, { start, step: shape.width, length: shape.height });
    const isRed = position.player === 1;
    if (cell < 0 || text.charCodeAt(at++) !== (isRed ? SPACE : NEWLINE)) break;
    if (!isRed) {
      const next = afterNumber(text, at, (moves.length + 3) >> 1);
      if (next < 0) break;
      line = at;
      at = next;
    }
    moves.push(playMove(position, cell));
  }
  if (position.player === 2) {
    position.undo();
    moves.pop();
  }
  return line;
}
