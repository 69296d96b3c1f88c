import { quoted } from "./escape.js";
import { Fault, faultAt } from "./fault.js";
import { resultFrom } from "./read-tags.js";
import type { Gap, Replay } from "./replay.js";

const WORD = 0;
const DIGIT = 1;
const SPACE = 2;
const BAR = 3;
const NUMBER_END = 4;
/** The characters of each kind above, then those that begin a sign or a comment. */
const KIND_PATTERNS = [/[^\d\s|.),{#?*=(]/, /\d/, /\s/, /\|/, /[.)]/, /./];
const KINDS = Uint8Array.from({ length: 128 }, (_, code) =>
  KIND_PATTERNS.findIndex((pattern) => pattern.test(String.fromCharCode(code))),
);
const WIDE_SPACE = /[\s\u200b]/;
const FORFEIT_SIGN = /\*\*(?:\s*\(\w\))?/y;

const kindOf = (code: number): number =>
  code < 128 ? KINDS[code] : WIDE_SPACE.test(String.fromCharCode(code)) ? SPACE : WORD;

/** Feeds the sign or comment at `at` to the replay, and returns where it ends. */
function scanSign(text: string, at: number, gap: Gap, replay: Replay): number {
  const sign = text[at];
  if (sign === ",") replay.comma();
  else if (sign === "?") replay.blunder();
  else if (sign === "=") replay.end(sign);
  else if (sign === "#" && text[at + 1] !== "#") replay.forcedWin();
  else if (sign === "*" && text[at + 1] !== "*") replay.finalResult("*");
  else if (sign === "#") {
    replay.won(gap);
    return at + "##".length;
  } else if (sign === "*") {
    FORFEIT_SIGN.lastIndex = at;
    replay.end((FORFEIT_SIGN.exec(text) as string[])[0].replace(/\s/g, "").toLowerCase());
    return FORFEIT_SIGN.lastIndex;
  } else if (sign === "{") {
    const end = text.indexOf("}", at);
    if (end < 0 || text.lastIndexOf("{", end) !== at)
      throw faultAt(replay.position, "a comment is not closed; add a }");
    replay.remark(text.slice(at + 1, end));
    return end + 1;
  } else if (text.startsWith("(=)", at)) {
    replay.offer();
    return at + "(=)".length;
  } else throw faultAt(replay.position, `${quoted(text.slice(at).split(/\s/, 1)[0])} is neither a move nor a sign`);
  return at + 1;
}

/** The line on which `text` ends, if it starts on line `first`. Several lines can be gathered as one. */
export const lineAt = (first: number, text: string): number => first + text.split("\n").length - 1;

/** Feeds a word that is no turn number to the replay. */
function scanWord(text: string, from: number, to: number, digitString: boolean, replay: Replay): void {
  const result = to - from > 2 ? resultFrom(text.slice(from, to)) : undefined;
  if (result) replay.finalResult(result);
  else if (!digitString) replay.stone(text, from, to, true);
  else if (replay.moves.length === 0) for (let at = from; at < to; at++) replay.stone(text, at, at + 1, false);
  else {
    const word = quoted(text.slice(from, to));
    throw faultAt(replay.position, `${word} follows a digit string, which must be a whole game`);
  }
}

/**
 * Cuts lines of moves into tokens and feeds them to a replay. In a `digitString`, the digits that open
 * the game are a stone each.
 */
export function scanMoves(lines: string[], lineNumbers: number[], digitString: boolean, replay: Replay): void {
  let gap: Gap = "space";
  for (let row = 0; row < lines.length; row++) {
    const text = lines[row];
    const { length } = text;
    let at = 0;
    try {
      while (at < length) {
        let code = text.charCodeAt(at);
        let kind = kindOf(code);
        if (kind === SPACE || kind === BAR) {
          if (kind === BAR || gap === "none") gap = kind === BAR ? "place" : "space";
          at++;
        } else if (kind > BAR) at = scanSign(text, at, gap, replay);
        else {
          let end = at;
          /** The word's value while it is all digits, else −1. */
          let number = 0;
          do {
            number = kind === DIGIT && number >= 0 && number < 1e6 ? number * 10 + code - 48 : -1;
            code = ++end < length ? text.charCodeAt(end) : 32;
            kind = kindOf(code);
          } while (kind <= DIGIT);
          if (kind === NUMBER_END && number >= 0) {
            const ofYellow = end + 2 < length && text.charCodeAt(end + 1) === code && text.charCodeAt(end + 2) === code;
            replay.number(number, ofYellow);
            gap = "place";
            at = end + (ofYellow ? 3 : 1);
          } else {
            scanWord(text, at, end, digitString, replay);
            gap = "none";
            at = end;
          }
        }
      }
    } catch (thrown) {
      throw Fault.from(thrown, lineAt(lineNumbers[row], text.slice(0, at)));
    }
    if (gap === "none") gap = "space";
  }
}
