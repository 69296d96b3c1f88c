import { Draft, type Layout } from "./draft.js";
import { quoted } from "./escape.js";
import { Fault } from "./fault.js";
import { type Tag, tagAt } from "./read-tags.js";
import { DASHES } from "./stones.js";
import { KNOWN_TAGS } from "./tags.js";

/** Enough for a game on the largest board with the longest comment on every stone. */
export const MAX_GAME_CHARACTERS = 4_000_000;
export const TOO_LONG = `this game's text is longer than the limit of ${MAX_GAME_CHARACTERS / 1e6} million characters`;

const NUMBERED = /^(?:\{[^}]*\})?[|\s]*\d+[.)]/;
const FIRST_TURN = /^(?:\{[^}]*\})?[|\s]*1[.)](?!\.)/;
/** How a sign, a comment or a result begins. */
const NO_STONE = `(?:[#*=½({?]|[01][${DASHES}/][012])`;
const OPENS_WITHOUT_STONE = new RegExp(`^${NO_STONE}`);
const OPENS_WITH_STONE = new RegExp(`^[a-z+${DASHES}]?\\d`, "i");
const DIGIT_STRING = new RegExp(`^(?:\\d{3}|\\d+(?:[#*=({?]|\\s+${NO_STONE}|$))`);
const UNDOTTED_ROW = /^(?:\| *)?(\d+) *(?=[|\t])/;
const TABLE_HEADER = /^[|\s]*(?:(?:#|no\.?|nr\.?|move|turn|zug)[|\s]+)?(?:red|rot)[|\s]+(?:yellow|gelb)[|\s]*$/i;
/** A table's rule, a code fence, a Markdown heading, or a remark as scripts and PGN have them. */
const SKIPPED = /^(?:[|:\s-]+$|```|#+ *\p{L}{2}|;|\/\/)/u;
const CSV_HEADER = /^"?id"?[,;]"?date"?[,;]/;

/** Runs of lines as the writer spells them, which is how nearly all large files are. */
const WRITTEN_TAGS = new RegExp(
  KNOWN_TAGS.map((name) => `(?:\\[${name} "([^"\\\\\\n\\ufffd]*)"\\]\\n)?`).join(""),
  "y",
);
const WRITTEN_TURNS = /1\. [^{\n]*\n(?:(?:[2-9]|[1-9]\d+)\. [^{\n]*\n){0,1024}/y;

/** Whether a line holds nothing but comments. */
function onlyComments(text: string): boolean {
  let at = 0;
  while (text[at] === "{") {
    at = text.indexOf("}", at) + 1;
    if (at === 0) return false;
    while (text[at] === " ") at++;
  }
  return at === text.length;
}

/** Whether a line is how a transcript begins. */
export const opensTranscript = (text: string): boolean => FIRST_TURN.test(text) || tagAt(text, 0) !== undefined;

/** Finds where one transcript ends and the next begins, so that a bad game never takes a good one with it. */
export class TranscriptSplitter {
  private draft: Draft | undefined;

  constructor(private readonly onGame: (draft: Draft) => void) {}

  finish(): void {
    const { draft } = this;
    this.draft = undefined;
    if (draft) this.onGame(draft);
  }

  /**
   * Takes a game's tags or its turns in one step, with the same effect as line by line, and returns where
   * they end. That is `from` if the lines there need a closer look.
   */
  skim(text: string, from: number, line: number): number {
    if (text[from] === "1") {
      WRITTEN_TURNS.lastIndex = from;
      if (!WRITTEN_TURNS.test(text)) return from;
      const end = WRITTEN_TURNS.lastIndex;
      this.add(text.slice(from, end - 1), line, "numbered", true);
      return end;
    }
    if (text[from] !== "[" || (this.draft && !this.draft.layout)) return from;
    WRITTEN_TAGS.lastIndex = from;
    const values = WRITTEN_TAGS.exec(text) as (string | undefined)[];
    const end = WRITTEN_TAGS.lastIndex;
    if (end === from) return from;
    const draft = this.draftFor(true, end - from - 1, line);
    draft.hasTags = true;
    let tagLine = line;
    try {
      for (let known = 0; known < KNOWN_TAGS.length; known++) {
        const value = values[known + 1];
        if (value === undefined) continue;
        draft.tags.set(known, value);
        tagLine++;
      }
    } catch (thrown) {
      draft.fault ??= Fault.from(thrown, tagLine);
    }
    return end;
  }

  /** Takes the tags that a line starts with, and returns the rest of it. */
  tags(text: string, line: number, afterBlank: boolean): string {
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
    if (TABLE_HEADER.test(text)) this.draftFor(draft?.layout !== undefined, text.length, line).hasTableHeader = true;
    else if (SKIPPED.test(text)) return;
    else if (onlyComments(text)) this.draftFor(false, text.length, line).add(text, line);
    else {
      const inTable = text[0] === "|" || draft?.hasTableHeader;
      const row = inTable ? text.replace(UNDOTTED_ROW, "$1.") : text;
      if (NUMBERED.test(row)) this.add(row, line, "numbered", FIRST_TURN.test(row));
      else this.unnumbered(row, line, afterBlank);
    }
  }

  /** Gives up on the current game. */
  refuse(reason: string, line: number): void {
    this.draftFor(false, 0, line).fault ??= new Fault(reason, line);
  }

  private unnumbered(text: string, line: number, afterBlank: boolean): void {
    const before = this.draft?.layout;
    const digits = DIGIT_STRING.test(text);
    if (before && OPENS_WITHOUT_STONE.test(text)) this.add(text, line, before, false);
    else if (before === "numbered") {
      // Turns may wrap onto the next line, but no stone has three digits.
      const opens =
        (digits && /^\d{3}/.test(text)) ||
        (afterBlank && (digits || !this.draft?.hasTags || !OPENS_WITH_STONE.test(text)));
      this.add(text, line, !opens ? before : digits ? "digits" : "unnumbered", opens);
    } else {
      const opens = digits || afterBlank || before === "digits";
      if (before && !opens && OPENS_WITH_STONE.test(text)) {
        this.refuse(
          "this may be a new game or more of the last; number the turns, or put a blank line between games",
          line,
        );
      }
      this.add(text, line, digits ? "digits" : "unnumbered", opens);
      if (CSV_HEADER.test(text))
        this.refuse("CSV is only written, never read; use the games as jsonl or transcripts", line);
    }
  }

  private add(text: string, line: number, layout: Layout, opensGame: boolean): void {
    const before = this.draft;
    // Stray words between a game's tags and its turns spoil that game, and do not part the two.
    const strayWords = before?.hasTags && before.layout === "unnumbered" && layout === "numbered";
    const draft = this.draftFor(opensGame && before?.layout !== undefined && !strayWords, text.length, line);
    draft.layout = layout;
    draft.add(text, line);
  }

  /** Tags end a game that has moves. One without any ends where, after a blank line, its tags start over. */
  private tagOpensGame(tag: Tag | undefined, afterBlank: boolean): boolean {
    const { draft } = this;
    if (!draft) return false;
    if (draft.layout || draft.hasTableHeader) return true;
    return afterBlank && draft.hasTags && tag !== undefined && (tag.name === "Game" || draft.tags.has(tag));
  }

  private draftFor(opensGame: boolean, characters: number, line: number): Draft {
    if (opensGame) this.finish();
    this.draft ??= new Draft(line);
    const { draft } = this;
    draft.characters += characters + 1;
    if (draft.characters > MAX_GAME_CHARACTERS) draft.fault ??= new Fault(TOO_LONG, draft.firstLine);
    return draft;
  }
}
