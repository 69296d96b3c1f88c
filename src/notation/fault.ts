import type { Position } from "../game/position.js";
import { InputError } from "../support/errors.js";
import { escapeControls } from "./escape.js";

/** How much an error spoils. If it is more than one game, the reader takes no more text. */
export type Reach = "game" | "input" | "all inputs";

/** Why one game cannot be read. It is not an `Error`, so that trying a second notation costs no stack trace. */
export class Fault {
  ends: Reach = "game";

  constructor(
    readonly reason: string,
    /** It is unknown in JSON, where the document's first line is used instead. */
    public line?: number,
    /** Such as `move 3 (Yellow)`. */
    readonly move?: string,
    /** How many stones were read before it. */
    readonly stones = 0,
  ) {}

  /** Turns what was thrown while reading into a fault. A bug in the reader itself is thrown again. */
  static from(thrown: unknown, line: number): Fault {
    if (thrown instanceof InputError) return new Fault(thrown.message.replace(/\.$/, ""), line);
    if (!(thrown instanceof Fault)) throw thrown;
    thrown.line ??= line;
    return thrown;
  }

  /** Turns this fault into an error that names the file. `note` follows the reason. */
  in(file: string | undefined, note = ""): NotationError {
    return new NotationError(file, this.line ?? 1, this.move, this.reason + note, this.ends);
  }
}

export const colourName = (colour: number): string => (colour === 1 ? "Red" : "Yellow");

/** The 0-based turn that comes next. If the board ended the game in mid-turn, that turn counts as over. */
export const nextTurn = ({ variant: { turns }, stones, outcome }: Position): number =>
  outcome ? turns.turnAt(stones - 1) + 1 : turns.turnAt(stones);

export const turnName = (turn: number): string => `move ${(turn >> 1) + 1} (${colourName((turn & 1) + 1)})`;

/** A fault in the turn that comes next. */
export const faultAt = (position: Position, reason: string): Fault =>
  new Fault(reason, undefined, turnName(nextTurn(position)), position.stones);

/** A fault in what is said of the last stone, or of the position after it. */
export const faultAfter = (position: Position, reason: string): Fault =>
  position.stones === 0
    ? faultAt(position, reason)
    : new Fault(reason, undefined, turnName(position.variant.turns.turnAt(position.stones - 1)), position.stones);

/** A game that cannot be read. The message starts with its place: `games.c4n:12: move 3 (Yellow): …`. */
export class NotationError extends InputError {
  constructor(
    readonly file: string | undefined,
    readonly line: number,
    readonly move: string | undefined,
    readonly reason: string,
    readonly ends: Reach = "game",
  ) {
    super(`${file === undefined ? "line " : `${file}:`}${line}: ${move ? `${move}: ` : ""}${escapeControls(reason)}.`);
  }
}
