import type { MoveRecord } from "../../protocol/record.js";
import { Position } from "../game/position.js";
import type { Rules } from "../game/rules.js";
import { opponentOf, type Result, type Termination } from "../game/types.js";
import { playBareTurns } from "./bare-turns.js";
import { chosenEnding, describeEnding, type Ending, offerStands } from "./ending.js";
import { quoted } from "./escape.js";
import { colourName, faultAfter, faultAt } from "./fault.js";
import { NOT_UTF8 } from "./foreign.js";
import { Numbering } from "./numbering.js";
import type { OptionNames } from "./options.js";
import { userText } from "./read-tags.js";
import { playMove } from "./record.js";
import { type Counting, findStone } from "./stones.js";
import { BETTER, ENDING_SIGNS } from "./turns.js";

/** What separates a token from the stone before it. A `place` is a turn's number or a table's bar. */
export type Gap = "none" | "space" | "place";

/** What is known of a game before its moves are read. */
interface Context {
  counting: Counting;
  optionNames: OptionNames;
  taggedEnding: Termination | undefined;
  isTable: boolean;
  /** The length of a game that is written as one word. */
  maxStones: number;
}

const joined = (before: string | undefined, text: string): string =>
  before === undefined ? text : `${before} ${text}`;

/** Plays a transcript's tokens on a board to find what they mean. Each method throws a `Fault` for a bad token. */
export class Replay {
  readonly position: Position;
  readonly moves: MoveRecord[] = [];
  /** The ending that a sign gave. */
  ending: Ending | undefined;
  /** The result after the moves. */
  result: Result | undefined;
  /** The comments that follow no stone. */
  comment: string | undefined;
  private readonly numbering: Numbering;
  /** What separates the last stone from the next, apart from spaces. */
  private separator: "comma" | "number" | undefined;
  /** Whether all the stones so far were separated by commas or numbers. */
  private isList = true;
  /** How many stones there were at the last `?`. */
  private questionedAt = -1;

  constructor(
    rules: Rules | string,
    private readonly context: Context,
  ) {
    this.position = new Position(rules);
    this.numbering = new Numbering(this.position, context.isTable);
  }

  /** Plays what a shortcut can of a game's first text, and returns where the tokens must go on. */
  start(text: string): number {
    const at =
      this.context.maxStones === Infinity ? playBareTurns(text, this.position, this.moves, this.context.counting) : 0;
    if (at > 0) this.isList = false;
    return at;
  }

  number(number: number, dots: number): void {
    this.numbering.number(number, dots);
    this.separator = "number";
  }

  /** Plays the stone that is written in `text` between `from` and `to`. */
  stone(text: string, from: number, to: number): void {
    const { position, context, separator } = this;
    if (separator === "comma") this.checkComma();
    else if (!separator && position.stones > 0) this.isList = false;
    const found =
      position.stones < context.maxStones
        ? findStone(text, position, context.counting, from, to)
        : "follows a digit string or a list, which must be a whole game with at most its score after it";
    const lacksNumber = this.numbering.play();
    const problem = this.takePlace(true) ?? (lacksNumber ? "is out of step: a move number is missing" : undefined);
    if (typeof found === "number" && !problem) this.moves.push(playMove(position, found));
    else {
      const word = text.slice(from, to);
      const reason = `${quoted(word)} ${typeof found === "string" ? found : problem}`;
      throw faultAt(position, /[\0\ufffd]/.test(word) ? NOT_UTF8 : reason);
    }
  }

  comma(): void {
    if (this.separator || this.moves.length === 0) throw faultAt(this.position, "a stone is missing before a comma");
    this.separator = "comma";
  }

  /** Unless the game is a comma-separated list, a comma between Yellow's stone and Red's suggests two stones a turn. */
  private checkComma(): void {
    const { position, context } = this;
    if (this.isList || !position.startsTurn || position.player === 2) return;
    const hint = `if these are the wrong rules, give a Rules tag or ${context.optionNames.rules}`;
    const reason = `on ${position.rules.name} this turn has no further stone, and a comma joins the stones of one turn`;
    throw faultAfter(position, `${reason}; ${hint}`);
  }

  /** Called after the last token. */
  finish(): void {
    this.numbering.finish();
  }

  forcedWin(): void {
    const move = this.signed("#");
    move.mark = move.mark?.includes("?") ? "#?" : "#";
  }

  /** A turn's `?` belongs to each stone that names better moves or, if none does, to its last. */
  blunder(): void {
    const move = this.signed("?");
    this.questionedAt = this.moves.length;
    const earlier = this.moves.at(-2);
    if (!(earlier?.player === move.player && earlier.best)) this.markBlunder(move);
  }

  offer(): void {
    this.signed("(=)").offerDraw = true;
  }

  won(gap: Gap): void {
    const { player } = this.signed("##");
    const { position } = this;
    const { outcome, variant } = position;
    if (!outcome) throw faultAfter(position, "## says that the game is won, but on the board it is not over");
    // After a space, the sign may be the mover's own, typed loosely, or it may stand in place of Yellow's turn.
    const loserCanEnd = !variant.goal.lineEnds || variant.goal.lineValue < 0;
    const alone = gap === "place" || (gap === "space" && player === 1 && loserCanEnd);
    const claimed = alone ? opponentOf(player) : gap === "space" && outcome.winner ? outcome.winner : player;
    if (claimed !== outcome.winner) {
      throw faultAfter(position, `## there says that ${colourName(claimed)} has won, but ${describeEnding(outcome)}`);
    }
    if (alone) this.ending = outcome;
  }

  /** A sign in place of a stone, such as `**(t)` or `=`. */
  end(sign: string): void {
    const { position } = this;
    const { outcome } = position;
    const termination = (Object.keys(ENDING_SIGNS) as Termination[]).find((name) => ENDING_SIGNS[name] === sign);
    if (!termination) throw faultAt(position, `${quoted(sign)} is not a sign; those are **, **(t), **(i) and **(e)`);
    if (outcome && (termination !== "agreement" || outcome.winner !== 0)) {
      throw faultAt(position, `${sign} comes after the end: ${describeEnding(outcome)}`);
    }
    this.numbering.play();
    const problem = this.takePlace(!outcome);
    if (problem) throw faultAt(position, `${sign} ${problem}`);
    const unoffered = termination === "agreement" && !outcome && !offerStands(position, this.moves);
    if (unoffered && this.context.taggedEnding !== "agreement") {
      throw faultAt(position, "= says that the game is drawn, but the board is not full and no (=) offers a draw");
    }
    this.ending = outcome ?? chosenEnding(position, termination);
  }

  finalResult(result: Result): void {
    if (this.result && this.result !== result) throw faultAfter(this.position, `${result} follows ${this.result}`);
    this.result = result;
  }

  /** Takes a comment. `raw` must still be escaped, because only then can it be told from a list of better moves. */
  remark(raw: string): void {
    const move = this.ending || this.result ? undefined : this.moves.at(-1);
    if (!move) this.comment = joined(this.comment, userText(raw));
    else if (!this.readBetter(raw, move)) move.comment = joined(move.comment, userText(raw));
  }

  private readBetter(raw: string, move: MoveRecord): boolean {
    const { position } = this;
    // The first stone of a turn has its comment before the turn's `?`.
    const questioned = this.questionedAt === this.moves.length || !position.startsTurn;
    if (!questioned || move.best || !raw.startsWith(BETTER)) return false;
    const played = position.moves[position.stones - 1];
    position.undo();
    const words = raw.slice(BETTER.length).split(",");
    const cells = words.map((word) => findStone(word.trim(), position, this.context.counting));
    position.play(played);
    if (!cells.every((cell) => typeof cell === "number")) return false;
    this.markBlunder(move);
    move.best = cells.map((cell) => position.shape.cellAt(cell));
    return true;
  }

  private markBlunder(move: MoveRecord): void {
    move.mark = move.mark?.includes("#") ? "#?" : "?";
  }

  /** The stone that a sign follows. */
  private signed(sign: string): MoveRecord {
    const move = this.moves.at(-1);
    if (move && !this.ending && !this.result) return move;
    throw faultAt(this.position, `${sign} must follow a stone`);
  }

  /** Returns why no stone, or sign in place of one, may come now. Returns undefined if one may. */
  private takePlace(needsComma: boolean): string | undefined {
    if (this.ending || this.result) return "comes after the end of the game";
    if (needsComma && this.separator !== "comma" && !this.position.startsTurn) {
      return "comes in mid-turn: a stone is missing, or the comma that joins the two";
    }
    this.separator = undefined;
    return undefined;
  }
}
