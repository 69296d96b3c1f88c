import type { MoveRecord } from "../../protocol/record.js";
import { Position } from "../game/position.js";
import { opponentOf, type Result, type Termination } from "../game/types.js";
import { chosenEnding, describeEnding, type Ending, offerStands } from "./ending.js";
import { quoted } from "./escape.js";
import { colourName, faultAfter, faultAt, nextTurn } from "./fault.js";
import { NOT_UTF8, userText } from "./read-tags.js";
import { playMove } from "./record.js";
import { findStone, type Notation } from "./stones.js";
import { BETTER, ENDING_SIGNS } from "./turns.js";

/** What parts a token from the stone before it. A `place` is a turn's number or a table's bar. */
export type Gap = "none" | "space" | "place";

const joined = (before: string | undefined, text: string): string =>
  before === undefined ? text : `${before} ${text}`;

/** Gives a transcript's tokens their meaning, by playing them on a board. Each method throws a `Fault`. */
export class Replay {
  readonly position: Position;
  readonly moves: MoveRecord[] = [];
  /** The ending that a sign gave. */
  ending: Ending | undefined;
  /** The result after the moves. */
  result: Result | undefined;
  /** The comments that follow no stone. */
  comment: string | undefined;
  private afterComma = false;
  /** How many stones there were at the last `?`. */
  private questionedAt = -1;

  constructor(
    rules: string,
    private readonly notation: Notation,
    private readonly taggedEnding: Termination | undefined,
  ) {
    this.position = new Position(rules);
  }

  /** `ofYellow` is the form `3...`, which goes on after a comment. */
  number(number: number, ofYellow: boolean): void {
    const { position } = this;
    const turn = nextTurn(position);
    if (turn === (number - 1) * 2 + Number(ofYellow) && (position.outcome || position.startsTurn)) return;
    throw faultAt(position, `the number ${number} is out of step: a stone before it is missing or one too many`);
  }

  /** The stone between `from` and `to`. `needsComma` is false in a digit string, which has no room for one. */
  stone(text: string, from: number, to: number, needsComma: boolean): void {
    const { position } = this;
    const found = findStone(text, position, this.notation, from, to);
    const problem = this.takePlace(needsComma);
    if (typeof found === "number" && !problem) this.moves.push(playMove(position, found));
    else {
      const word = text.slice(from, to);
      const reason = `${quoted(word)} ${typeof found === "string" ? found : problem}`;
      throw faultAt(position, /[\0\ufffd]/.test(word) ? NOT_UTF8 : reason);
    }
  }

  comma(): void {
    const { position } = this;
    if (!this.afterComma && !position.variant.turns.startsTurnAt(position.stones)) this.afterComma = true;
    else {
      const hint = "a comma joins the stones of one turn; if these are the wrong rules, give a Rules tag or --rules";
      throw faultAfter(position, `on ${position.rules.name} this turn has no further stone, and ${hint}`);
    }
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
    // After a space it may be the mover's sign typed loosely, unless it can stand for Yellow's turn on that line.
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
    const problem = this.takePlace(!outcome);
    if (problem) throw faultAt(position, `${sign} ${problem}`);
    const unoffered = termination === "agreement" && !outcome && !offerStands(position, this.moves);
    if (unoffered && this.taggedEnding !== "agreement") {
      throw faultAt(position, "= says that the game is drawn, but the board is not full and no (=) offers a draw");
    }
    this.ending = outcome ?? chosenEnding(position, termination);
  }

  finalResult(result: Result): void {
    if (this.result && this.result !== result) throw faultAfter(this.position, `${result} follows ${this.result}`);
    this.result = result;
  }

  /** `raw` is what stands between the braces, still escaped: only then can it be told from the better moves. */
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
    const cells = words.map((word) => findStone(word.trim(), position, this.notation));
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

  /** Why no stone, and no sign in place of one, may come now; undefined if it may. */
  private takePlace(needsComma: boolean): string | undefined {
    if (this.ending || this.result) return "comes after the end of the game";
    if (needsComma && !this.afterComma && !this.position.startsTurn) {
      return "comes in mid-turn: a stone is missing, or the comma that joins the two";
    }
    this.afterComma = false;
    return undefined;
  }
}
