import { restingCell } from "../game/entry.js";
import type { Position } from "../game/position.js";
import type { Rules } from "../game/rules.js";
import type { Cell } from "../game/types.js";
import { variantOf } from "../game/variant.js";
import { InputError } from "../support/errors.js";
import { memoize } from "../support/memoize.js";
import { quoted } from "./escape.js";

export const NOTATIONS = ["centre", "simple", "long"] as const;
export type Notation = (typeof NOTATIONS)[number];

/** How plain numbers are read: as a notation has them, or from 0 at the left as programs count. */
export type Counting = Notation | "zero";

/** The hyphen and what word processors and web pages put in its place, for use in a character class. */
export const DASHES = "\\-\u2010-\u2015\u2212";
const ANY_DASH = new RegExp(`[${DASHES}]`, "g");

export const plainDashes = (text: string): string => text.replace(ANY_DASH, "-");

const LETTER_A = "a".charCodeAt(0);

/** The column that a letter names, from 1. */
export const columnOfLetter = (letter: string): number => letter.toLowerCase().charCodeAt(0) - LETTER_A + 1;

/** The letter of a 0-based row, counted from the bottom. */
export const rowLetter = (row: number): string => String.fromCharCode(LETTER_A + row);

/** The name of a 0-based column or slice, of which the board has `count`. */
export function axisText(index: number, count: number, notation: Counting): string {
  if (notation !== "centre") return String(notation === "zero" ? index : index + 1);
  const offset = index - (count >> 1);
  return offset > 0 ? `+${offset}` : String(offset);
}

/**
 * Writes one stone.
 *
 * @example stoneText(parseRules("7x6"), { column: 4, row: 0 }, "centre") // "+1"
 */
export function stoneText(rules: Rules, { column, row, slice = 0 }: Cell, notation: Counting = "centre"): string {
  const depth = rules.depth > 1 ? `:${axisText(slice, rules.depth, notation)}` : "";
  const height = notation === "long" || variantOf(rules).entry.needsRow ? rowLetter(row) : "";
  return axisText(column, rules.width, notation) + depth + height;
}

/** A stone as it was typed, before a board and a notation give its numbers a meaning. */
interface Spelling {
  column: number;
  slice: number | undefined;
  row: number | undefined;
  /** A sign shows centre notation; a column letter counts from the left in any notation. */
  style: "centred" | "unsigned" | "lettered";
}

const NUMBERED = /^([+-]?\d{1,2})(?::([+-]?\d{1,2}))?([a-z])?$/;
const LETTERED = /^([a-z])(\d{1,2})?$/;
const MAX_STONE_CHARACTERS = 8;

const spellingOf = memoize(
  (text: string): Spelling | null => {
    const plain = plainDashes(text.toLowerCase());
    const lettered = LETTERED.exec(plain);
    if (lettered) {
      const column = columnOfLetter(lettered[1]);
      const row = lettered[2] === undefined ? undefined : Number(lettered[2]) - 1;
      return { column, slice: undefined, row, style: "lettered" };
    }
    const match = NUMBERED.exec(plain);
    if (!match) return null;
    return {
      column: Number(match[1]) | 0,
      slice: match[2] === undefined ? undefined : Number(match[2]) | 0,
      row: match[3] === undefined ? undefined : match[3].charCodeAt(0) - LETTER_A,
      style: /[+-]|0\d/.test(plain) ? "centred" : "unsigned",
    };
  },
  (text) => text,
);

const shortSpellings: (Spelling | null | undefined)[] = new Array(128 * 128);

/** Most stones are one or two ASCII characters. Those are looked up by their codes, so that no string is made. */
function spellingAt(text: string, from: number, to: number): Spelling | null {
  if (to === from || to - from > MAX_STONE_CHARACTERS) return null;
  const first = to - from > 1 ? text.charCodeAt(from) : 32;
  const last = text.charCodeAt(to - 1);
  if (to - from > 2 || (first | last) > 127) return spellingOf(text.slice(from, to));
  shortSpellings[first * 128 + last] ??= spellingOf(text.slice(from, to));
  return shortSpellings[first * 128 + last] ?? null;
}

const range = (count: number, notation: Counting): string =>
  `${axisText(0, count, notation)} to ${axisText(count - 1, count, notation)}`;

function offTheBoard({ rules, shape }: Position, counting: Counting): string {
  const slices = shape.depth > 1 ? ` and slices ${range(shape.depth, counting)}` : "";
  const how = counting === "zero" ? "counted from 0" : `in ${counting} notation`;
  return `is off the board: ${how}, ${rules.name} has columns ${range(shape.width, counting)}${slices}`;
}

function notAMove({ rules, shape }: Position, notation: Counting): string {
  const example = stoneText(rules, shape.cellAt(shape.width - 1), notation);
  return `is not a move on ${rules.name}, where a stone is written like ${example}`;
}

/** Why `index` cannot be played, in a column whose lowest free cell is `lowest`. Either may be −1. */
function whyIllegal(position: Position, index: number, lowest: number, counting: Counting): string {
  const { rules, shape, entry, forcedStart } = position.variant;
  const forced = forcedStart[position.stones];
  if (forced !== undefined) {
    return `is illegal: on ${rules.name} this stone must be ${stoneText(rules, shape.cellAt(forced), counting)}`;
  }
  if (lowest < 0) return "is illegal: that column is full";
  if (index < 0) return `is off the board, which has ${shape.height} rows`;
  if (position.cells[index] !== 0) return "is illegal: that cell is taken";
  if (entry.needsRow) return "is illegal: no stone comes to rest there";
  return `is illegal: a stone in that column lands on ${stoneText(rules, shape.cellAt(lowest), "long")}`;
}

/** Returns the legal cell that a word of `text` names. If it names none, returns the reason as a sentence's end. */
export function findStone(
  text: string,
  position: Position,
  notation: Counting,
  from = 0,
  to = text.length,
): number | string {
  const { shape, entry, forcedStart } = position.variant;
  const typed = spellingAt(text, from, to);
  if (!typed || (typed.slice !== undefined) !== shape.depth > 1) return notAMove(position, notation);
  if (typed.style === "lettered" && typed.column > shape.width) return notAMove(position, notation);
  if (position.outcome) return "comes after the end of the game";
  const isLong = typed.style === "lettered" || (typed.row !== undefined && !entry.needsRow);
  const counting = isLong ? "long" : notation;
  const centred = counting === "centre";
  const first = counting === "zero" ? 0 : 1;
  const column = typed.column + (centred ? shape.width >> 1 : -first);
  const slice = typed.slice === undefined ? 0 : typed.slice + (centred ? shape.depth >> 1 : -first);
  const bottom = typed.style === "centred" && !centred ? -1 : shape.indexOf(column, 0, slice);
  if (bottom < 0) return offTheBoard(position, counting);
  const lowest = restingCell(position.cells, { start: bottom, step: shape.width, length: shape.height });
  const index = typed.row === undefined ? lowest : shape.indexOf(column, typed.row, slice);
  // The lowest free cell is legal under every entry rule, so nearly all stones can skip the full check.
  if (index >= 0 && index === lowest && position.stones >= forcedStart.length) return index;
  return position.isLegal(index) ? index : whyIllegal(position, index, lowest, counting);
}

/**
 * Reads one typed stone as a legal cell of `position`, or throws an `InputError` that says why it is none.
 * `notation` says how plain numbers count; `4a`, `d1` and `d` are understood in any.
 *
 * @example position.play(readStone("+1", position));
 */
export function readStone(text: string, position: Position, notation: Counting = "centre"): number {
  const found = findStone(text.trim(), position, notation);
  if (typeof found === "string") throw new InputError(`${quoted(text.trim())} ${found}.`);
  return found;
}
