/**
 * The kinds of line that a transcript is made of. `split-transcripts.ts` puts lines together as games,
 * `plain-line.ts` spells out the forms without turn numbers, and `scan.ts` cuts moves into tokens.
 *
 *   game     = [title] [tags] [table header] (numbered line+ | plain line) [ending line]
 *   numbered = number stone+, where a number counts pairs of turns or single turns
 *   plain    = (digit string | link | joined stones) [score or label] | bracketed stones | spaced stones
 */
import type { Result } from "../game/types.js";
import { DASHES } from "./stones.js";

const NUMERIC_STONE = `[+${DASHES}]?\\d\\d?(?::[+${DASHES}]?\\d\\d?)?`;
/** `d1`, `d` or `4a`. */
const LETTER_CELL = `(?:[a-z]\\d{0,2}|${NUMERIC_STONE}[a-z])(?![\\p{L}\\d])`;
const STONE = `(?:${LETTER_CELL}|${NUMERIC_STONE}(?![\\p{L}\\d]))`;
const JOIN = `[,;${DASHES}]`;
/** How a sign, a comment or a result begins. */
const NO_STONE = `(?:[#*=½{?!]|\\((?![+${DASHES}]?\\d)|(?:1[${DASHES}]0|0[${DASHES}]1)(?![\\d${DASHES}])|1/2)`;

export const pattern = (source: string, flags = ""): RegExp => new RegExp(source, `iu${flags}`);

/** A number needs no dot where a letter cell follows it. */
const numbered = (dotted: string, bare: string): RegExp =>
  pattern(`^(?:\\{[^}]*\\})?[|\\s]*(?:${dotted}|${bare}\\s+${LETTER_CELL})`);
export const NUMBERED = numbered("\\d+[.)]", "\\d{1,3}");
export const FIRST_TURN = numbered("1[.)](?!\\.)", "1");

/** A table's rule, a code fence, a Markdown heading, or a remark as scripts and PGN have them. */
export const SKIPPED = /^(?:[|:,\s-]+$|```|#+ *\p{L}{2}|;|\/\/)/u;

/** Whether a line holds nothing but comments. */
export function onlyComments(text: string): boolean {
  let at = 0;
  while (text[at] === "{") {
    at = text.indexOf("}", at) + 1;
    if (at === 0) return false;
    while (text[at] === " ") at++;
  }
  return at === text.length;
}

const VERDICT = pattern(
  "(?:result: *)?(?:(?:(red|rot|white)|yellow|gelb|black) +(?:(wins|won|has won|gewinnt)|resign(?:s|ed)|gibt auf)|" +
    "(draw|drawn|remis|unentschieden))(?!\\p{L})[.!]?",
  "y",
);

/** A result in words, such as `Red wins`, at a place in a line. */
export function verdictAt(text: string, from: number): { result: Result; end: number } | undefined {
  VERDICT.lastIndex = from;
  const match = VERDICT.exec(text);
  if (!match) return undefined;
  const [, red, wins, draw] = match;
  return { result: draw ? "1/2-1/2" : !red === !wins ? "1-0" : "0-1", end: VERDICT.lastIndex };
}

const OPENS_WITHOUT_STONE = pattern(`^${NO_STONE}`);
/** Whether a line adds only signs, comments or a result to the game above it. */
export const isEnding = (text: string): boolean =>
  OPENS_WITHOUT_STONE.test(text) || verdictAt(text, 0)?.end === text.length;

/** A result or a final sign at the end of a line. */
export const ENDS_GAME = /(?:1-0|0-1|1\/2|##|[=*]|\*\(\w\))$/;

export const OPENS_WITH_STONE = pattern(`^(?:${STONE}|\\d)`);

const OPENS_WITH_WORD = /^(?:[|"'“>] *|[*_]{1,2}|\d+(?=st|nd|rd|th))?(?:\p{L}[ .'’-]+)?\p{L}{2}/u;
const MAX_TITLE_CHARACTERS = 300;
/** Dates, times, years and a match's result, which hold numbers but no stones. */
const DATE = "\\d+[-./]\\d+[-./]\\d{4}|\\d{4}[-./]\\d+[-./]\\d+(?:T[\\d:.]+Z?)?";
const LEADING_DATE = new RegExp(`^(?:${DATE})[,:]? +`);
const OTHER_NUMBERS = new RegExp(
  `\\b(?:${DATE}|\\d\\d?:\\d\\d(?::\\d\\d)?|(?:19|20)\\d\\d|(?<= )(?:1-0|0-1)$)\\b`,
  "g",
);
/** What must not be skipped: column letters, stones in a row, a cell, a digit string, a size, a tag or a position. */
const PART_OF_GAME = pattern(
  `^[a-g\\s]+$|^(?:red|yellow)\\W+${STONE}|(?<![\\p{L}\\d])(?:${STONE}[.)]?[\\s,;|${DASHES}]+${STONE}|[a-g][1-6](?![\\p{L}\\d])|[0-7]{3,}$|\\d+x\\d)|"\\]|[{}]|[?&]pos=`,
);

/** Whether a line is words that can be skipped without changing any game. */
export const isTitle = (text: string): boolean =>
  text.length <= MAX_TITLE_CHARACTERS &&
  OPENS_WITH_WORD.test(text.replace(LEADING_DATE, "")) &&
  !PART_OF_GAME.test(text.replace(OTHER_NUMBERS, "").trim());

/** Words that may say how the game above them ended. */
export const TELLS_ENDING = /\b(?:wins?|won|resign|draw|los[et]|timeout|1-0|0-1)/i;

export const LINK = /^\S*[?&]pos=(\d+)(?:[&#]\S*)?$/;
export const BRACKETS = pattern(`^[[(]\\s*(${NUMERIC_STONE}(?:[\\s,]+${NUMERIC_STONE})*)[\\s,]*[\\])],?$`);

const ONE_STONE = pattern(`^${STONE}(?:[,;]?$|\\s*${NO_STONE}(?!.*[\\s,]${STONE}))`);
const WHOLE_GAME = pattern(`^(?:\\d{2,}(?![\\d:a-z])|${STONE}(?:${JOIN} ?${STONE}){3}.*(?<![,;])$)`);

/**
 * What a line without turn numbers is by its own shape. Stones with spaces between them may go on in the
 * next line, and up to three joined ones may be a table's row, so those are only `some stones`.
 */
export type PlainShape = "one stone" | "some stones" | "whole game";

export function plainShape(text: string, isWide: boolean): PlainShape {
  if (ONE_STONE.test(text) && (isWide || !/^\d\d/.test(text))) return "one stone";
  if (isWide && /^\d\d\s/.test(text)) return "some stones";
  return WHOLE_GAME.test(text) || LINK.test(text) || BRACKETS.test(text) ? "whole game" : "some stones";
}
