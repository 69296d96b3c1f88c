import type { Draft } from "./draft.js";
import { Fault } from "./fault.js";
import { foreignFormat } from "./foreign.js";
import { BRACKETS } from "./grammar.js";
import { nestingOf } from "./json.js";
import { Lines, type Skimmed } from "./lines.js";
import { type Reading, type ReadOptions, type ReadSettings, settingsFrom } from "./options.js";
import { MAX_GAME_CHARACTERS, opensTranscript, TOO_LONG, TranscriptSplitter } from "./split-transcripts.js";

/** Parsed JSON, whose games `withJsonRead` finds. */
export interface JsonDocument {
  json: unknown;
  line: number;
}

export type Found = Reading | JsonDocument;

/** A comment or a JSON document that runs over several lines. */
interface Unclosed {
  text: string;
  line: number;
  afterBlank: boolean;
  /** How many brackets are open in JSON. It is undefined in a comment. */
  depth: number | undefined;
  /** In a JSON list, a line that starts an object does not start a new document. */
  isList?: boolean;
  /** Whether its last line was a digit string. Two such lines in a row are taken for games. */
  afterDigits?: boolean;
}

const OPENS_JSON = /^(?:\{\s*"[^"]*"\s*:|\[\s*(?:[{[]|\]?$))/;
const DIGITS = /^\d{3,}$/;
const JSON_KEY = /^"[^"]*"\s*:/;

const leavesCommentOpen = (text: string): boolean =>
  text.includes("{") && text.lastIndexOf("{") > text.lastIndexOf("}");

/** Cuts text that arrives in pieces into transcripts, which it reads, and JSON documents, which it only parses. */
export class TextReader {
  readonly settings: ReadSettings;
  /** Set by an error after which the rest of the input cannot be trusted. */
  stopped = false;
  private readonly lines = new Lines(
    MAX_GAME_CHARACTERS,
    (text, line) => this.takeLine(text, line),
    (text, from, line) => this.skim(text, from, line),
  );
  private readonly transcripts: TranscriptSplitter;
  private found: Found[] = [];
  private lastDraft: Draft | undefined;
  private hasGames = false;
  private unclosed: Unclosed | undefined;
  private afterBlank = false;

  constructor(options: ReadOptions = {}) {
    this.settings = settingsFrom(options);
    this.transcripts = new TranscriptSplitter(this.settings, (draft) => this.takeDraft(draft));
  }

  /** Returns the games and documents that this piece completes. Bad input never makes it throw. */
  push(piece: string): Found[] {
    if (!this.stopped) this.lines.push(piece);
    const { partial, number } = this.lines;
    // A device or a binary file may never end its line.
    if (partial.length > MAX_GAME_CHARACTERS) {
      const reason = number === 0 ? foreignFormat(partial) : undefined;
      if (reason || this.settings.gamePerLine) this.stop(reason ?? `${TOO_LONG}; give one position a line`, number + 1);
    }
    const { found } = this;
    this.found = [];
    return found;
  }

  /** Returns whatever was still waiting for the end of the input. */
  end(): Found[] {
    this.lines.end();
    this.close();
    this.transcripts.finish(false);
    return this.push("");
  }

  private skim(text: string, from: number, line: number): Skimmed | undefined {
    const skimmed = this.unclosed ? undefined : this.transcripts.skim(text, from, line);
    if (skimmed) this.afterBlank = false;
    return skimmed;
  }

  private takeLine(raw: string, line: number): void {
    if (this.stopped) return;
    // Trimming also drops a byte order mark, which joined files have in their middle.
    const text = raw.length > MAX_GAME_CHARACTERS ? raw : raw.trim();
    const { unclosed, afterBlank } = this;
    this.afterBlank = text === "";
    if (unclosed && !this.interrupts(unclosed, raw, text, afterBlank)) this.extend(unclosed, raw, text);
    else if (text !== "") {
      if (unclosed) this.close();
      const foreign = this.hasGames || this.transcripts.hasBegun ? undefined : foreignFormat(text);
      if (foreign) this.stop(foreign, line);
      else if (OPENS_JSON.test(text)) this.openJson(text, line);
      else this.takeTranscriptLine(text, line, afterBlank);
    }
  }

  private takeTranscriptLine(text: string, line: number, afterBlank: boolean): void {
    const rest = text[0] === "[" && !BRACKETS.test(text) ? this.transcripts.tags(text, line, afterBlank) : text;
    if (rest === "") return;
    if (leavesCommentOpen(rest)) this.unclosed = { text: rest, line, afterBlank, depth: undefined };
    else this.transcripts.moves(rest, line, afterBlank);
  }

  /** Whether a line clearly starts the next game, so that an unclosed comment or document must end before it. */
  private interrupts(
    { isList, depth, afterDigits }: Unclosed,
    raw: string,
    text: string,
    afterBlank: boolean,
  ): boolean {
    if (raw[0] === "{" && !isList && (text === "{" ? depth !== undefined : OPENS_JSON.test(text))) return true;
    if (afterDigits && DIGITS.test(text)) return true;
    return (afterBlank || depth !== undefined) && text !== "" && opensTranscript(text);
  }

  private extend(unclosed: Unclosed, raw: string, text: string): void {
    if (
      unclosed.depth === undefined &&
      unclosed.text.length < 8 &&
      unclosed.text.trim() === "{" &&
      JSON_KEY.test(text)
    ) {
      this.transcripts.finish();
      unclosed.depth = 1;
    }
    if (unclosed.text.length <= MAX_GAME_CHARACTERS) unclosed.text += `\n${raw}`;
    unclosed.afterDigits = DIGITS.test(text);
    if (unclosed.depth !== undefined) unclosed.depth += nestingOf(text).open;
    if (unclosed.depth === undefined ? text.includes("}") && !leavesCommentOpen(text) : unclosed.depth <= 0)
      this.close();
  }

  private openJson(text: string, line: number): void {
    this.transcripts.finish();
    // The line is nearly always the whole document, and parsing it is faster than counting its brackets first.
    if (text.length <= MAX_GAME_CHARACTERS && text.endsWith("}") && !this.readJson(text, line)) return;
    const depth = nestingOf(text).open;
    this.unclosed = { text, line, afterBlank: false, depth, isList: text[0] === "[" };
    if (depth <= 0) this.close();
  }

  private close(): void {
    if (!this.unclosed) return;
    const { text, line, afterBlank, depth } = this.unclosed;
    this.unclosed = undefined;
    if (depth === undefined) this.transcripts.moves(text.trimEnd(), line, afterBlank);
    else {
      const fault = text.length > MAX_GAME_CHARACTERS ? new Fault(TOO_LONG) : this.readJson(text, line);
      if (fault) this.report({ error: Fault.from(fault, line).in(this.settings.file) });
    }
  }

  /** Passes on a JSON document, or returns why the text is not one. */
  private readJson(text: string, line: number): Fault | undefined {
    let document: unknown;
    try {
      document = JSON.parse(text);
    } catch (error) {
      return new Fault(`this is not valid JSON (${(error as Error).message.replace(/\s+/g, " ")})`);
    }
    // An indented list of numbers is one game, and a list of such lists is several.
    const lists = Array.isArray(document) && Array.isArray(document[0]) ? document : [document];
    if (lists.every((list) => Array.isArray(list) && list.length > 0 && list.every(Number.isInteger))) {
      for (const list of lists) this.transcripts.moves(JSON.stringify(list), line, true);
    } else this.report({ json: document, line });
    return undefined;
  }

  private takeDraft(draft: Draft): void {
    const above = this.lastDraft;
    this.lastDraft = draft;
    try {
      this.report(draft.read(above));
    } catch (thrown) {
      const fault = Fault.from(thrown, draft.firstLine);
      const note =
        fault.ends === "game" || !this.hasGames ? "" : ". The lines before it were read from 1, and may be wrong";
      this.report({ error: fault.in(this.settings.file, note) });
    }
  }

  private stop(reason: string, line: number): void {
    const fault = new Fault(reason, line);
    fault.ends = "input";
    this.report({ error: fault.in(this.settings.file) });
  }

  private report(item: Found): void {
    if (this.stopped) return;
    this.found.push(item);
    if ("error" in item && item.error) this.stopped = item.error.ends !== "game";
    else this.hasGames = true;
  }
}
