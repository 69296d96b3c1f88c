import type { Rules } from "../game/rules.js";
import { quoted } from "./escape.js";
import { Fault } from "./fault.js";
import { BRACKETS, isTitle, LINK, verdictAt } from "./grammar.js";
import { type Counting, columnOfLetter, DASHES, plainDashes } from "./stones.js";

/** A line without turn numbers, spelled out as stones and signs that the scanner reads. */
export interface PlainLine {
  text: string;
  form: "digits" | "brackets" | "stones";
  /** The moves as they were typed, if that was one word. */
  word?: string;
  /** The number of stones, if the first word is the whole game. No further stone may then follow. */
  stones?: number;
  hasRemark?: true;
}

const FIRST_WORD = /^[^\s#?!*=({]*/;
const JOINS = new RegExp(`[,;]|(?<=[\\da-z])[${DASHES}](?=[\\da-z])`, "i");
const SCORE = /^[+-]?\d+(?:\.\d+)?$/;

const lastColumn = ({ width }: Rules, counting: Counting | undefined): number => width - Number(counting === "zero");

/** Whether some column's number has two digits. */
export const isWide = (rules: Rules, counting: Counting | undefined): boolean => lastColumn(rules, counting) > 9;

/** Whether the words after a game are a solver's scores or a label, and so cannot be more of the game. */
function isRemark(rest: string, { width, height, depth }: Rules): boolean {
  if (!/^\s+\S/.test(rest)) return false;
  const text = plainDashes(rest.trim());
  const words = text.split(/\s+/);
  if (!SCORE.test(words[0])) {
    const isLetterBeyondBoard = /^[a-z]$/i.test(text) && columnOfLetter(text) > width;
    return isLetterBeyondBoard || (isTitle(text) && !verdictAt(text, 0) && !/^resign/i.test(text));
  }
  const isScore = (word: string): boolean => Math.abs(Number(word)) <= (width * height * depth) / 2 + 1;
  // A game may be written in groups of digits, as in `44 12 53`.
  const isGrouped = words.length > 1 && words.every((word) => /^\d+$/.test(word) && word.length <= words[0].length);
  return isScore(words[0]) && (!isGrouped || (words.length === width + 1 && words.every(isScore)));
}

function digitsOf(word: string, rules: Rules, counting: Counting | undefined): string[] {
  for (let column = 10; column <= lastColumn(rules, counting); column++) {
    if (!word.includes(String(column))) continue;
    throw new Fault(
      `${quoted(word)} is ambiguous: on ${rules.name}, ${column} is one column or two; put commas between the stones`,
    );
  }
  return word.split("");
}

/**
 * Reads the form of a line without turn numbers. Throws a `Fault` if it has two readings.
 * `underRemark` says that the line above ended in a score or a label, so this line is taken to end in one too.
 */
export function readPlainLine(
  line: string,
  rules: Rules,
  counting: Counting | undefined,
  underRemark: boolean,
): PlainLine {
  const listed = BRACKETS.exec(line)?.[1];
  if (listed) return { text: listed.replace(/[\s,]+/g, ","), form: "brackets" };
  const text = LINK.exec(line)?.[1] ?? line;
  const word = (FIRST_WORD.exec(text) as string[])[0];
  const rest = text.slice(word.length);
  const parts = word.split(JOINS);
  const last = lastColumn(rules, counting);
  const isDigitString = /^\d{2,}$/.test(parts[0]) && (last <= 9 || Number(parts[0]) > last);
  if (isDigitString && parts.length > 1) {
    throw new Fault(
      `${quoted(word)} is neither a digit string nor a list of columns on ${rules.name}; ` +
        "if it is moves and a score, put a space between the two, not a comma",
    );
  }
  const stones = isDigitString ? digitsOf(word, rules, counting) : parts;
  const joined = stones.join(",");
  const alone = { form: isDigitString ? "digits" : "stones", word, stones: stones.length } as const;
  if (rest === "") return { text: joined, ...alone };

  // After one or two stones, a number is a score only if it cannot be a stone or the line above ended in a score.
  const countsFromLeft = counting ? counting !== "centre" : stones.some((stone) => Number(stone) > last / 2);
  const isScored = (countsFromLeft && /^\s+-/.test(plainDashes(rest))) || (underRemark && /^\s+\S+$/.test(rest));
  const isWhole = isDigitString || ((stones.length > 2 || isScored) && !/[+-]|,$/.test(plainDashes(joined)));
  if (isWhole && isRemark(rest, rules)) return { text: joined, ...alone, hasRemark: true };
  const takesNoMore = isDigitString || (stones.length === 2 && stones[1] !== "" && /^\s+\d+$/.test(rest));
  return takesNoMore ? { text: joined + rest, ...alone } : { text: joined + rest, form: "stones" };
}
