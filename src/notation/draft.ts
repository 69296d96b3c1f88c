import type { GameRecord } from "../../protocol/record.js";
import { parseRules, type Rules } from "../game/rules.js";
import { settle } from "./ending.js";
import { Fault, faultAfter } from "./fault.js";
import type { PlainShape } from "./grammar.js";
import { lineAt } from "./lines.js";
import type { ReadGame, ReadSettings } from "./options.js";
import { type PlainLine, readPlainLine } from "./plain-line.js";
import { Tags } from "./read-tags.js";
import { recordOf } from "./record.js";
import { Replay } from "./replay.js";
import { scanMoves } from "./scan.js";
import { type Counting, columnOfLetter, DASHES } from "./stones.js";

/** How a game's moves are laid out, which decides where the next game begins. */
export type Layout = "numbered" | PlainShape;

const NO_GAME = "this is no game: it has neither tags nor moves";
const COMMENTS = /\{[^{}]*\}/g;
const LONE_LETTER = /[a-z](?<![a-z(].)(?![a-z])/i;
const RESULTS = new RegExp(`(?<![^\\s#*=)])(?:1[${DASHES}]0|0[${DASHES}]1|1/2[${DASHES}]1/2)`, "g");
const SIGNED = new RegExp(`[+${DASHES}]\\d`);
const ZERO = /(?<![\da-z])0(?!\d)/i;

/** The text of one transcript, gathered until it is known to be whole. */
export class Draft {
  readonly tags = new Tags();
  hasTags = false;
  hasTitle = false;
  tableHeader: string | undefined;
  /** Undefined until a line holds more than comments. */
  layout: Layout | undefined;
  /** The first fault found. After it, further lines are read only to find where the game ends. */
  fault: Fault | undefined;
  characters = 0;
  private readonly lines: string[] = [];
  private readonly lineNumbers: number[] = [];
  private plain: PlainLine | undefined;

  constructor(
    readonly firstLine: number,
    private readonly settings: ReadSettings,
  ) {}

  add(text: string, line: number): void {
    if (this.fault) return;
    this.lines.push(text);
    this.lineNumbers.push(line);
  }

  /** Whether the game was one word with a score or a label after it. Known once it has been read. */
  get hasRemark(): boolean {
    return this.plain?.hasRemark === true;
  }

  /** Replays the game, or throws a `Fault`. `above` is the game before it in the input. */
  read(above: Draft | undefined): ReadGame {
    if (this.fault) throw this.fault;
    if (!this.hasTags && !this.layout) throw new Fault(NO_GAME);
    if (this.hasTags) this.tags.nameFromChessTags();
    const given = this.tags.notation ?? this.settings.from;
    const underRemark = above?.hasRemark === true && above.firstLine === this.firstLine - 1;
    const counting = this.layout && this.layout !== "numbered" ? this.spellOut(given, underRemark) : given;
    const game = counting ? this.replay(counting) : this.replayAsLegal();
    if (game instanceof Fault) throw game;
    if (this.plain && !this.hasTags && game.moves.length === 0) throw new Fault(NO_GAME);
    return { game, line: this.firstLine, word: this.plain?.word };
  }

  private withoutComments(): string {
    const text = this.lines.length === 1 ? this.lines[0] : this.lines.join("\n");
    return text.includes("{") ? text.replace(COMMENTS, " ") : text;
  }

  /** Whether a stone is written like `d1`, `d` or `4a`. */
  private hasLetterCells(rules: Rules): boolean {
    if (this.plain?.form === "digits") return false;
    const text = this.withoutComments();
    const at = text.search(LONE_LETTER);
    return at >= 0 && (/\d/.test(text.charAt(at - 1)) || columnOfLetter(text[at]) <= rules.width);
  }

  /** Rewrites a game without turn numbers for the scanner, and returns how its numbers count. */
  private spellOut(given: Counting | undefined, underRemark: boolean): Counting {
    const { rules } = this.tags.header;
    const at = Math.max(
      this.lines.findIndex((text) => text[0] !== "{"),
      0,
    );
    try {
      this.plain = readPlainLine(this.lines[at], rules ? parseRules(rules) : this.settings.rules, given, underRemark);
    } catch (thrown) {
      throw Fault.from(thrown, this.lineNumbers[at]);
    }
    const { text, form } = this.plain;
    this.lines[at] = text;
    if (given && !(given === "centre" && form === "digits")) return given;
    const stones = this.withoutComments().replace(RESULTS, "");
    if (form !== "digits" && SIGNED.test(stones)) return "centre";
    if (form !== "brackets" && !ZERO.test(stones)) return "simple";

    const names = this.settings.optionNames;
    const [cause, other] =
      form === "brackets"
        ? ["programs count columns from 0 or from 1", `, or ${names.simple} if it is 1`]
        : ["there is a 0 among them", form === "digits" ? "" : `, or ${names.centre} if 0 is the middle one`];
    const reason = `these numbers are ambiguous, since ${cause}; use ${names.zero} if the left column is 0${other}`;
    const fault = new Fault(reason, this.lineNumbers[at]);
    // The other games were probably written the same way, even where they do not show it, so all reading stops.
    if (!this.hasTags) fault.ends = "all inputs";
    throw fault;
  }

  /** Tries centre and simple notation. Returns the one legal game, or a fault if there is none or there are two. */
  private replayAsLegal(): GameRecord | Fault {
    const names = this.settings.optionNames;
    const centre = this.replay("centre");
    const simple = this.replay("simple");
    if (centre instanceof Fault) {
      if (!(simple instanceof Fault)) return simple;
      const { reason, line, move } = simple.stones > centre.stones ? simple : centre;
      const hint = this.replay("zero") instanceof Fault ? "" : `; if the left column is 0, use ${names.zero}`;
      return new Fault(reason + hint, line, move);
    }
    if (simple instanceof Fault || centre.moves.every((move, at) => move.column === simple.moves[at].column))
      return centre;
    return new Fault(
      "these numbers are a legal game in both centre and simple notation, so it is ambiguous; " +
        `use ${names.centre} or ${names.simple}, or a Notation tag`,
      this.lineNumbers[0],
    );
  }

  private replay(counting: Counting): GameRecord | Fault {
    const { header } = this.tags;
    const { rules, optionNames } = this.settings;
    try {
      const replay = new Replay(header.rules ?? rules, {
        counting,
        optionNames,
        taggedEnding: header.termination,
        isTable: this.tableHeader !== undefined || this.lines[0]?.[0] === "|",
        maxStones: this.plain?.stones ?? Number.POSITIVE_INFINITY,
      });
      scanMoves(this.lines, this.lineNumbers, this.hasLetterCells(replay.position.rules), replay);
      replay.finish();
      const { position, moves, result = header.result } = replay;
      if (header.result && result !== header.result) {
        throw faultAfter(position, `the result after the moves is ${result}, but the Result tag is ${header.result}`);
      }
      header.comment = replay.comment;
      const ending = settle(position, moves, { result, termination: header.termination }, replay.ending);
      return recordOf(header, position, moves, ending);
    } catch (thrown) {
      return Fault.from(thrown, lineAt(this.lineNumbers.at(-1) ?? this.firstLine, this.lines.at(-1) ?? ""));
    }
  }
}
