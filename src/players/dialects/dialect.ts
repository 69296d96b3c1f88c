import type { Question } from "../../referee/player.js";

/** A wire format for asking a move. */
export interface Dialect {
  /** Why these rules cannot be played in this dialect, if they cannot. */
  refuses?(rules: string): string | undefined;
  /** A buffer that is returned is overwritten when this question is next encoded. */
  encode(question: Question): Buffer | string;
  /** Turns the parsed body into a reply of the native protocol, or into a `Fault`. */
  decode(json: unknown): unknown;
}
