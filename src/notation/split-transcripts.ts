import { parseRules } from "../game/rules.js";
import { Draft, type Layout } from "./draft.js";
import { quoted } from "./escape.js";
import { Fault } from "./fault.js";
import {
  ENDS_GAME,
  FIRST_TURN,
  isEnding,
  isTitle,
  NUMBERED,
  OPENS_WITH_STONE,
  onlyComments,
  type PlainShape,
  plainShape,
  SKIPPED,
  TELLS_ENDING,
} from "./grammar.js";
import { lineAt, type Skimmed } from "./lines.js";
import type { ReadSettings } from "./options.js";
import { isWide } from "./plain-line.js";
import { type Tag, tagAt } from "./read-tags.js";
import { mayOpenWithStone, rowUnder, TABLE_HEADER, withDottedNumber } from "./table-rows.js";
import { KNOWN_TAGS } from "./tags.js";

/** Enough for a game on the largest board with the longest comment on every stone. */
export const MAX_GAME_CHARACTERS = 4_000_000;
export const TOO_LONG = `this game's text is longer than the limit of ${MAX_GAME_CHARACTERS / 1e6} million characters`;

const ONE_STONE_A_LINE =
  "lines of one stone each are ambiguous: one game, or many? Put a game on one line, or number its moves";
const NEW_GAME_OR_MORE =
  "this may be a new game or more of the last; number the turns, or put a blank line between games";

/** These match several lines at once in the form that we write, which is the form of nearly all large files. */
const WRITTEN_TAGS = new RegExp(
  KNOWN_TAGS.map((name) => `(?:\\[${name} "([^"\\\\\\n\\ufffd]*)"\\]\\n)?`).join(""),
  "y",
);
const WRITTEN_TURNS = /1\. [^{\n]*\n(?:(?:[2-9]|[1-9]\d+)\. [^{\n]*\n){0,1024}/y;

/** Whether a line is how a transcript begins. */
export const opensTranscript = (text: string): boolean => FIRST_TURN.test(text) || tagAt(text, 0) !== undefined;

/** Finds where one transcript ends and the next begins, so that a bad game never spoils a good one. */
export class TranscriptSplitter {
  private draft: Draft | undefined;
  /** A line of words that is a title if a game starts below it, and an error otherwise. */
  private words: { text: string; line: number; afterBlank: boolean } | undefined;
  /** Whether the last game was passed on as soon as its line ended. */
  private passedOnEarly = false;
  private lastMoves = "";

  constructor(
    private readonly settings: ReadSettings,
    private readonly onGame: (draft: Draft) => void,
  ) {}

  get hasBegun(): boolean {
    return this.draft !== undefined;
  }

  /** Passes on the last game. If `isTitled`, a waiting line of words is taken for a title. */
  finish(isTitled = true): void {
    if (this.words) this.settleWords(isTitled);
    const { draft } = this;
    this.draft = undefined;
    this.passedOnEarly = false;
    if (draft) this.onGame(draft);
  }

  /** Takes a game's tags or its turns in one step, as if line by line, unless the lines need a closer look. */
  skim(text: string, from: number, line: number): Skimmed | undefined {
    if (this.words) return undefined;
    if (text[from] === "1") {
      WRITTEN_TURNS.lastIndex = from;
      if (!WRITTEN_TURNS.test(text)) return undefined;
      const end = WRITTEN_TURNS.lastIndex;
      const turns = text.slice(from, end - 1);
      this.add(turns, line, "numbered", true);
      return { end, lines: lineAt(1, turns) };
    }
    if (text[from] !== "[" || (this.draft && !this.draft.layout)) return undefined;
    WRITTEN_TAGS.lastIndex = from;
    const values = WRITTEN_TAGS.exec(text) as (string | undefined)[];
    const end = WRITTEN_TAGS.lastIndex;
    if (end === from) return undefined;
    const draft = this.draftFor(true, end - from - 1, line);
    draft.hasTags = true;
    let lines = 0;
    for (let known = 0; known < KNOWN_TAGS.length; known++) {
      const value = values[known + 1];
      if (value === undefined) continue;
      try {
        draft.tags.set(known, value);
      } catch (thrown) {
        draft.fault ??= Fault.from(thrown, line + lines);
      }
      lines++;
    }
    return { end, lines };
  }

  /** Takes the tags that a line starts with, and returns the rest of it. */
  tags(text: string, line: number, afterBlank: boolean): string {
    this.settleWords(!this.draft || this.draft.layout !== undefined);
    let at = 0;
    do {
      const tag = tagAt(text, at);
      if (!tag && at > 0) break;
      const draft = this.draftFor(this.tagOpensGame(tag, afterBlank && at === 0), (tag?.end ?? text.length) - at, line);
      draft.hasTags = true;
      if (!tag) {
        draft.fault ??= new Fault(`${quoted(text)} is not a tag; write one like [Red "alpha"]`, line);
        return "";
      }
      try {
        if (draft.characters <= MAX_GAME_CHARACTERS) draft.tags.add(tag);
      } catch (thrown) {
        draft.fault ??= Fault.from(thrown, line);
      }
      at = tag.end;
    } while (at < text.length);
    return at === text.length ? "" : text.slice(at).trimStart();
  }

  /** Takes a line that is not tags. */
  moves(text: string, line: number, afterBlank: boolean): void {
    const { draft } = this;
    if (TABLE_HEADER.test(text)) {
      this.settleWords(true);
      this.draftFor(draft?.layout !== undefined, text.length, line).tableHeader = text;
    } else if (SKIPPED.test(text)) return;
    else if (onlyComments(text)) {
      if (!this.passedOnEarly)
        this.draftFor(this.words !== undefined && draft?.layout !== undefined, text.length, line).add(text, line);
    } else if (this.mayBeTitle(text, afterBlank)) this.words ??= { text, line, afterBlank };
    else {
      const row = text[0] === "|" || draft?.tableHeader ? this.numberedRow(text, line) : text;
      if (NUMBERED.test(row)) this.numbered(row, line);
      else this.plain(row, line, afterBlank);
    }
  }

  private mayBeTitle(text: string, afterBlank: boolean): boolean {
    const { draft } = this;
    if (!isTitle(text) || (isEnding(text) && text[0] !== "*")) return false;
    return draft?.layout ? afterBlank || !TELLS_ENDING.test(text) : !draft?.tableHeader;
  }

  /** Drops the waiting words if they are a title. Otherwise reads them as moves, which reports them as an error. */
  private settleWords(isTitle: boolean): void {
    const { words } = this;
    this.words = undefined;
    if (words && !isTitle) this.plain(words.text, words.line, words.afterBlank);
  }

  /** Rewrites a table's row with bars between its cells and a dot after its number. Other lines stay as they are. */
  private numberedRow(text: string, line: number): string {
    const { tableHeader = "", layout } = this.draft ?? {};
    const row = rowUnder(tableHeader, text);
    if (row === undefined) return text;
    if (tableHeader && mayOpenWithStone(tableHeader, row, !layout))
      this.refuse("the 1 may be a move number or Red's stone; start each row with its number and a dot", line);
    return withDottedNumber(row);
  }

  private numbered(text: string, line: number): void {
    const opens = FIRST_TURN.test(text);
    this.settleWords(opens);
    this.add(text, line, "numbered", opens);
  }

  private plain(text: string, line: number, afterBlank: boolean): void {
    const { rules, from, gamePerLine } = this.settings;
    if (isEnding(text)) {
      this.settleWords(false);
      // A result cannot change the position that was passed on.
      const mayBeStones = from === "zero" && /^[01]\D[01]$/.test(text) && this.draft?.layout !== "numbered";
      if (this.passedOnEarly && !mayBeStones) return;
      this.add(text, line, this.draft?.layout ?? "some stones", false);
      if (mayBeStones && !this.draft?.hasTags) this.refuse(`${text} may be a result or two stones`, line);
      return;
    }
    const tagged = this.draft?.tags.header.rules;
    const shape = plainShape(text, isWide(tagged ? parseRules(tagged) : rules, from));
    const { words } = this;
    const hasTitle =
      words !== undefined && (words.afterBlank || shape === "whole game" || this.draft?.hasTitle !== false);
    this.settleWords(hasTitle);
    const before = this.draft?.layout;
    const opens = this.opensGame(text, shape, afterBlank || hasTitle);
    if (before && before !== "numbered" && !opens && OPENS_WITH_STONE.test(text)) {
      const isColumn = before === "one stone" && shape === "one stone";
      this.refuse(isColumn ? ONE_STONE_A_LINE : NEW_GAME_OR_MORE, isColumn ? (this.draft?.firstLine ?? line) : line);
    }
    this.add(text, line, before === "numbered" && !opens ? before : shape, opens);
    const draft = this.draft as Draft;
    draft.hasTitle ||= hasTitle;
    if (gamePerLine && draft.layout !== "numbered" && !draft.hasTags && !draft.tableHeader) {
      this.finish();
      this.passedOnEarly = true;
    }
  }

  /** Whether a line without turn numbers starts a new game. */
  private opensGame(text: string, shape: PlainShape, isSetApart: boolean): boolean {
    const { draft } = this;
    if (draft?.layout === "numbered") {
      // Turns may wrap onto the next line, where two digits may be a move number.
      if (shape === "whole game" && !/^\d\d(?!\d)/.test(text)) return true;
      const mayGoOn = draft.hasTags && shape !== "whole game" && !ENDS_GAME.test(this.lastMoves);
      return isSetApart && !(mayGoOn && OPENS_WITH_STONE.test(text));
    }
    if (draft?.layout === "one stone" && shape === "one stone") return false;
    return isSetApart || draft?.layout === "whole game" || (shape === "whole game" && !/[,;]$/.test(this.lastMoves));
  }

  /** Gives up on the current game. */
  private refuse(reason: string, line: number): void {
    this.draftFor(false, 0, line).fault ??= new Fault(reason, line);
  }

  private add(text: string, line: number, layout: Layout, opensGame: boolean): void {
    const before = this.draft;
    // Stray words between a game's tags and its turns make that game bad, but do not split it into two games.
    const strayWords = before?.hasTags && before.layout === "some stones" && layout === "numbered";
    const draft = this.draftFor(opensGame && before?.layout !== undefined && !strayWords, text.length, line);
    draft.layout = layout;
    this.lastMoves = text;
    draft.add(text, line);
  }

  /** A tag starts a new game if the current one has moves, or if its tags start over after a blank line. */
  private tagOpensGame(tag: Tag | undefined, afterBlank: boolean): boolean {
    const { draft } = this;
    if (!draft) return false;
    if (draft.layout || draft.tableHeader) return true;
    return afterBlank && draft.hasTags && tag !== undefined && (tag.name === "Game" || draft.tags.has(tag));
  }

  private draftFor(opensGame: boolean, characters: number, line: number): Draft {
    if (opensGame) this.finish();
    this.draft ??= new Draft(line, this.settings);
    this.passedOnEarly = false;
    const { draft } = this;
    draft.characters += characters + 1;
    if (draft.characters > MAX_GAME_CHARACTERS) draft.fault ??= new Fault(TOO_LONG, draft.firstLine);
    return draft;
  }
}
