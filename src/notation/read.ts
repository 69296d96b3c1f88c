import type { GameRecord } from "../../protocol/record.js";
import { DEFAULT_RULES, parseRules } from "../game/rules.js";
import { Fault, NotationError } from "./fault.js";
import { LIST, nestingOf, OBJECT, required } from "./json.js";
import { readKaggleReplay } from "./kaggle.js";
import { Lines } from "./lines.js";
import { readRecord } from "./read-record.js";
import { MAX_GAME_CHARACTERS, opensTranscript, TOO_LONG, TranscriptSplitter } from "./split-transcripts.js";
import type { Notation } from "./stones.js";

export interface ReadOptions {
  /** The name that errors give the input. */
  file?: string | undefined;
  /** The rules of games that name none. Default `7x6`. */
  rules?: string | undefined;
  /** How plain numbers count in games without a Notation tag. By default, in the one way that is legal. */
  from?: Notation | undefined;
}

/** A game and the line that it starts on, or why it cannot be read. */
export type Reading = { game: GameRecord; line: number; error?: never } | { error: NotationError; game?: never };

/** A comment or a JSON document that runs over several lines. */
interface Unclosed {
  text: string;
  line: number;
  afterBlank: boolean;
  /** The brackets that JSON has open; undefined in a comment. */
  depth: number | undefined;
  /** In a JSON list, a line that starts an object is no new document. */
  isList?: boolean;
  /** Whether its last line was a digit string. Two in a row are games. */
  afterDigits?: boolean;
}

const MAX_LISTED_GAMES = 20_000;
const OPENS_JSON = /^(?:\{\s*"[^"]*"\s*:|\[\s*(?:\{|\]?$))/;
const DIGITS = /^\d{3,}$/;
const JSON_KEY = /^"[^"]*"\s*:/;

const leavesCommentOpen = (text: string): boolean =>
  text.includes("{") && text.lastIndexOf("{") > text.lastIndexOf("}");

/**
 * Reads transcripts, tables, digit strings, game records and Kaggle replays, in any mix, from text that
 * arrives in pieces of any size. It holds one game's text at a time, and replays every game under its rules.
 *
 * @example
 * const reader = new GameReader({ file: "games.c4n" });
 * for await (const piece of createReadStream("games.c4n", "utf8")) reader.push(piece).forEach(use);
 * reader.end().forEach(use);
 */
export class GameReader {
  private readonly rules: string;
  private readonly lines = new Lines(
    MAX_GAME_CHARACTERS,
    (text, line) => this.takeLine(text, line),
    (text, from, line) => this.skim(text, from, line),
  );
  private readonly transcripts = new TranscriptSplitter((draft) =>
    this.report(draft.firstLine, () => draft.toRecord(this.rules, this.options.from)),
  );
  private readings: Reading[] = [];
  private unclosed: Unclosed | undefined;
  private afterBlank = false;

  constructor(private readonly options: ReadOptions = {}) {
    this.rules = parseRules(options.rules ?? DEFAULT_RULES).name;
  }

  get linesRead(): number {
    return this.lines.number;
  }

  /** The games that this piece shows to be whole. Bad input never makes it throw. */
  push(piece: string): Reading[] {
    this.lines.push(piece);
    const { readings } = this;
    this.readings = [];
    return readings;
  }

  /** The games that were waiting for the end of the input. */
  end(): Reading[] {
    this.lines.end();
    this.close();
    this.transcripts.finish();
    return this.push("");
  }

  private skim(text: string, from: number, line: number): number {
    const end = this.unclosed ? from : this.transcripts.skim(text, from, line);
    if (end > from) this.afterBlank = false;
    return end;
  }

  private takeLine(raw: string, line: number): void {
    // Trimming also drops a byte order mark, which joined files have in their middle.
    const text = raw.length > MAX_GAME_CHARACTERS ? raw : raw.trim();
    const { unclosed, afterBlank } = this;
    this.afterBlank = text === "";
    if (unclosed && !this.interrupts(unclosed, raw, text, afterBlank)) this.extend(unclosed, raw, text);
    else if (text !== "") {
      if (unclosed) this.close();
      if (OPENS_JSON.test(text)) {
        this.openJson(text, line);
        return;
      }
      const rest = text[0] === "[" ? this.transcripts.tags(text, line, afterBlank) : text;
      if (rest === "") return;
      if (leavesCommentOpen(rest)) this.unclosed = { text: rest, line, afterBlank, depth: undefined };
      else this.transcripts.moves(rest, line, afterBlank);
    }
  }

  /** Whether a line is clearly the next game, so that what was never closed must not swallow it. */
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
    // Nearly always the line is the whole document, which parsing finds out sooner than counting brackets.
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
      if (fault) this.fail(fault, line);
    }
  }

  /** Reports the games of a JSON document, or returns why it is none. */
  private readJson(text: string, line: number): Fault | undefined {
    let document: unknown;
    try {
      document = JSON.parse(text);
    } catch (error) {
      return new Fault(`this is not valid JSON (${(error as Error).message.replace(/\s+/g, " ")})`);
    }
    const listed = OBJECT.holds(document) && !document.moves ? document.games : document;
    const items = LIST.holds(listed) ? listed : [document];
    if (items.length > MAX_LISTED_GAMES)
      return new Fault(`a list holds at most ${MAX_LISTED_GAMES} games; use a line each`);
    items.forEach((item, at) => {
      const read = (): GameRecord => {
        const json = required(item, "game", OBJECT);
        return "steps" in json ? readKaggleReplay(json) : readRecord(json, this.rules);
      };
      this.report(line, read, items.length > 1 ? ` (game ${at + 1} of the list)` : "");
    });
    return undefined;
  }

  private report(line: number, read: () => GameRecord, note = ""): void {
    try {
      this.readings.push({ game: read(), line });
    } catch (thrown) {
      this.fail(Fault.from(thrown, line), line, note);
    }
  }

  private fail(fault: Fault, line: number, note = ""): void {
    this.readings.push({
      error: new NotationError(this.options.file, fault.line ?? line, fault.move, fault.reason + note),
    });
  }
}

/**
 * Every game in a text. Throws the `NotationError` of the first that cannot be read.
 *
 * @example readGames("1. 0 0 2. +1 +1 3. -1# **")[0].result // "1-0"
 */
export function readGames(text: string, options: ReadOptions = {}): GameRecord[] {
  const reader = new GameReader(options);
  return [...reader.push(text), ...reader.end()].map(({ game, error }) => {
    if (error) throw error;
    return game;
  });
}
