import type { GameRecord, MoveRecord } from "../../protocol/record.js";
import { parseRules } from "../game/rules.js";
import type { Cell } from "../game/types.js";
import { variantOf } from "../game/variant.js";
import { memoize } from "../support/memoize.js";
import { escapeCharacter, escapeComment, escapeMarkdown, escapeTag } from "./escape.js";
import { NOTATIONS, type Notation, stoneText } from "./stones.js";
import { tagLines } from "./tags.js";
import { BETTER, betterMoves, walkTurns } from "./turns.js";

/** How numbered turns are laid out. */
interface Layout {
  /** What comes before a turn, by its 0-based number. */
  before: string[];
  separator(turn: number): string;
  /** Escapes a comment; null leaves comments out. */
  comment: ((text: string) => string) | null;
}

const layout = (separator: Layout["separator"], comment: Layout["comment"]): Layout => ({
  before: [],
  separator,
  comment,
});

/** A comment that begins like the better moves, or like a JSON object, has its first character escaped. */
const LOOKALIKE = new RegExp(`^(?:${BETTER[0]}(?=${BETTER.slice(1)})|\\s*"(?=.*"\\s*:))`);
const commentText = (text: string): string =>
  escapeComment(text).replace(LOOKALIKE, (start) => start.slice(0, -1) + escapeCharacter(start.slice(-1)));

const numberOf = (turn: number): string => `${turn / 2 + 1}.`;
const LINES = layout((turn) => (turn & 1 ? " " : `${turn ? "\n" : ""}${numberOf(turn)} `), commentText);
const ONE_LINE = layout((turn) => (turn & 1 ? " " : `${turn ? " " : ""}${numberOf(turn)} `), null);
const TABLE = layout(
  (turn) => (turn & 1 ? " | " : `${turn ? " |" : ""}\n| ${numberOf(turn)} | `),
  (text) => escapeMarkdown(commentText(text)),
);

type Speller = (cell: Cell) => string;

/** Every cell's text in each notation, so that writing a stone is one look-up. */
const spelledOut = memoize(
  (name: string) => {
    const variant = variantOf(parseRules(name));
    const { width, height } = variant.shape;
    const spellers = NOTATIONS.map((notation): Speller => {
      const texts = variant.shape.allCells.map((cell) => stoneText(variant.rules, cell, notation));
      return ({ column, row, slice = 0 }) => texts[(slice * height + row) * width + column];
    });
    return { variant, spellers };
  },
  (name) => name,
);

function commentsOn(move: MoveRecord, textOf: Speller, { comment }: Layout, gap: string): string {
  if (!comment || (move.comment === undefined && move.mark === undefined)) return "";
  const better = betterMoves(move, textOf);
  return (better ? `${gap}{${better}}` : "") + (move.comment === undefined ? "" : `${gap}{${comment(move.comment)}}`);
}

function turnsText(record: GameRecord, notation: Notation, style: Layout, afterRed = "", afterYellow = ""): string {
  const { variant, spellers } = spelledOut(record.rules);
  const textOf = spellers[NOTATIONS.indexOf(notation)];
  let text = "";
  let closing = "";
  walkTurns(record, variant, (turn, from, to, signs, ending) => {
    style.before[turn] ??= style.separator(turn);
    text += style.before[turn];
    for (let index = from; index < to; index++) {
      const move = record.moves[index];
      text += textOf(move);
      if (index === to - 1 && !signs && !ending && move.comment === undefined) continue;
      if (index < to - 1) text += `${commentsOn(move, textOf, style, "")},`;
      else if (ending) text += `${signs}${commentsOn(move, textOf, style, "")},`;
      else text += signs + commentsOn(move, textOf, style, " ");
    }
    if (ending) text += ending;
    closing = turn & 1 ? afterYellow : afterRed;
  });
  return text + closing;
}

/** One game as a transcript, with the blank line that parts it from the next. */
export function transcriptText(record: GameRecord, notation: Notation): string {
  // A game with no turns shows its result instead, so that the next game's tags are not read as part of this one.
  const turns = turnsText(record, notation, LINES) || record.result;
  const comment = record.comment === undefined ? "" : `{${commentText(record.comment)}}\n`;
  return `${tagLines(record, notation)}\n${comment}${turns}\n\n`;
}

/** One game as its tags and a Markdown table. */
export function tableText(record: GameRecord): string {
  const tags = tagLines(record, "centre", (text) => escapeMarkdown(escapeTag(text)));
  const comment = record.comment === undefined ? "" : `{${TABLE.comment?.(record.comment)}}\n\n`;
  return `${tags}\n${comment}| | Red | Yellow |\n|---|---|---|${turnsText(record, "centre", TABLE, " | |", " |")}\n\n`;
}

/**
 * A game's numbered turns on one line, without tags or comments.
 *
 * @example movesText(record) // "1. 0 0 2. +1 +1 3. -1# **"
 */
export const movesText = (record: GameRecord, notation: Notation = "centre"): string =>
  turnsText(record, notation, ONE_LINE);
