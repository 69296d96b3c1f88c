import type { GameRecord, MoveRecord } from "../../protocol/record.js";
import { parseRules } from "../game/rules.js";
import type { Cell } from "../game/types.js";
import { type Variant, variantOf } from "../game/variant.js";
import { ByteWriter, type Phrase, phraseOf } from "../support/byte-writer.js";
import { memoize } from "../support/memoize.js";
import { escapeCharacter, escapeComment, escapeMarkdown, escapeTag } from "./escape.js";
import { NOTATIONS, type Notation, stoneText } from "./stones.js";
import { writeTags } from "./tags.js";
import { BETTER, betterMoves, walkTurns } from "./turns.js";

/** How numbered turns are laid out. */
interface Layout {
  /** What comes before a turn, by its 0-based number. */
  before: Phrase[];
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

const [COMMA, NEWLINE, BLANK_LINE] = [",", "\n", "\n\n"].map(phraseOf);
const [TABLE_HEADER, RED_ENDS_ROW, YELLOW_ENDS_ROW] = ["| | Red | Yellow |\n|---|---|---|", " | |", " |"].map(phraseOf);

/** Spells the stones of one board in one notation, and keeps each that it has met. */
class Speller {
  private readonly phrases: Phrase[];

  constructor(
    readonly variant: Variant,
    private readonly notation: Notation,
  ) {
    this.phrases = new Array(variant.shape.size);
  }

  readonly textOf = (cell: Cell): string => stoneText(this.variant.rules, cell, this.notation);

  phraseOf(cell: Cell): Phrase {
    const index = this.variant.shape.indexOf(cell.column, cell.row, cell.slice);
    this.phrases[index] ??= phraseOf(this.textOf(cell));
    return this.phrases[index];
  }
}

const spellersOf = memoize(
  (rules: string) => NOTATIONS.map((notation) => new Speller(variantOf(parseRules(rules)), notation)),
  (rules) => rules,
);

function commentsOn(move: MoveRecord, { textOf }: Speller, { comment }: Layout, gap: string): string {
  if (!comment || (move.comment === undefined && move.mark === undefined)) return "";
  const better = betterMoves(move, textOf);
  return (better ? `${gap}{${better}}` : "") + (move.comment === undefined ? "" : `${gap}{${comment(move.comment)}}`);
}

/** Returns how many turns it wrote. */
function writeTurns(out: ByteWriter, record: GameRecord, notation: Notation, style: Layout): number {
  const speller = spellersOf(record.rules)[NOTATIONS.indexOf(notation)];
  const { moves } = record;
  return walkTurns(record, speller.variant, (turn, from, to, signs, ending) => {
    style.before[turn] ??= phraseOf(style.separator(turn));
    out.phrase(style.before[turn]);
    for (let index = from; index < to; index++) {
      const move = moves[index];
      out.phrase(speller.phraseOf(move));
      const goesOn = index < to - 1 || ending !== "";
      if (signs !== "" && index === to - 1) out.text(signs);
      if (move.comment !== undefined || move.mark !== undefined)
        out.text(commentsOn(move, speller, style, goesOn ? "" : " "));
      if (goesOn) out.phrase(COMMA);
    }
    if (ending !== "") out.text(ending);
  });
}

/** Writes one game as a transcript, with the blank line that parts it from the next. */
export function writeTranscript(out: ByteWriter, record: GameRecord, notation: Notation): void {
  writeTags(out, record, notation);
  out.phrase(NEWLINE);
  if (record.comment !== undefined) out.text(`{${commentText(record.comment)}}\n`);
  // A game with no turns shows its result instead, so that the next game's tags are not read as part of this one.
  if (writeTurns(out, record, notation, LINES) === 0) out.text(record.result);
  out.phrase(BLANK_LINE);
}

const escapeTableTag = (text: string): string => escapeMarkdown(escapeTag(text));

/** Writes one game as its tags and a Markdown table. */
export function writeTable(out: ByteWriter, record: GameRecord): void {
  writeTags(out, record, "centre", escapeTableTag);
  out.phrase(NEWLINE);
  if (record.comment !== undefined) out.text(`{${TABLE.comment?.(record.comment)}}\n\n`);
  out.phrase(TABLE_HEADER);
  const turns = writeTurns(out, record, "centre", TABLE);
  if (turns > 0) out.phrase(turns & 1 ? RED_ENDS_ROW : YELLOW_ENDS_ROW);
  out.phrase(BLANK_LINE);
}

/** Holds one game at a time. */
const scratch = new ByteWriter();

function textOf(write: (out: ByteWriter) => unknown): string {
  scratch.size = 0;
  write(scratch);
  return String(scratch);
}

export const transcriptText = (record: GameRecord, notation: Notation): string =>
  textOf((out) => writeTranscript(out, record, notation));

export const tableText = (record: GameRecord): string => textOf((out) => writeTable(out, record));

/**
 * A game's numbered turns on one line, without tags or comments.
 *
 * @example movesText(record) // "1. 0 0 2. +1 +1 3. -1# **"
 */
export const movesText = (record: GameRecord, notation: Notation = "centre"): string =>
  textOf((out) => writeTurns(out, record, notation, ONE_LINE));
