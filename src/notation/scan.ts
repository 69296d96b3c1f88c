import { quoted } from "./escape.js";
import { Fault, faultAt } from "./fault.js";
import { verdictAt } from "./grammar.js";
import { lineAt } from "./lines.js";
import { resultFrom } from "./read-tags.js";
import type { Gap, Replay } from "./replay.js";

const WORD = 0;
const DIGIT = 1;
const SPACE = 2;
const BAR = 3;
const NUMBER_END = 4;
/** The characters of each kind above, then those that begin a sign or a comment. */
const KIND_PATTERNS = [/[^\d\s|.),{#?!*=(]/, /\d/, /\s/, /\|/, /[.)]/, /./];
const KINDS = Uint8Array.from({ length: 128 }, (_, code) =>
  KIND_PATTERNS.findIndex((pattern) => pattern.test(String.fromCharCode(code))),
);
const WIDE_SPACE = /[\s\u200b]/;
const SIGNED_NUMBER = /^\W\d+$/;
const JUDGEMENT = /[?!]+/y;
const FORFEIT_SIGN = /\*\*(?:\s*\(\w\))?/y;

const kindOf = (code: number): number =>
  code < 128 ? KINDS[code] : WIDE_SPACE.test(String.fromCharCode(code)) ? SPACE : WORD;

/** Feeds the sign or comment at `at` to the replay, and returns where it ends. */
function scanSign(text: string, at: number, gap: Gap, replay: Replay): number {
  const sign = text[at];
  if (sign === ",") replay.comma();
  else if (sign === "?" || sign === "!") {
    // Of the marks that chess players add, only ? and ?? are kept.
    JUDGEMENT.lastIndex = at;
    if (!(JUDGEMENT.exec(text) as string[])[0].includes("!")) replay.blunder();
    return JUDGEMENT.lastIndex;
  } else if (sign === "=") replay.end(sign);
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

/** Feeds a word other than a move number to the replay, and returns where it ends. A result may take several words. */
function scanWord(text: string, from: number, to: number, replay: Replay): number {
  if (to - from <= 2) {
    replay.stone(text, from, to);
    return to;
  }
  const word = text.slice(from, to);
  const verdict = verdictAt(text, from);
  const result = verdict?.result ?? resultFrom(word);
  if (result) replay.finalResult(result);
  else if (/^resigns?$/i.test(word)) replay.end("**");
  else replay.stone(text, from, to);
  return verdict?.end ?? to;
}

/** Cuts lines of moves into tokens and feeds them to a replay. Beside letter cells, a bare number is a move number. */
export function scanMoves(lines: string[], lineNumbers: number[], hasLetterCells: boolean, replay: Replay): void {
  let gap: Gap = "space";
  for (let row = 0; row < lines.length; row++) {
    const text = lines[row];
    const { length } = text;
    let at = row === 0 && !hasLetterCells ? replay.start(text) : 0;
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
          if (number >= 0 && (kind === NUMBER_END || hasLetterCells)) {
            const ofYellow = end + 2 < length && text.charCodeAt(end + 1) === code && text.charCodeAt(end + 2) === code;
            const dots = kind !== NUMBER_END ? 0 : ofYellow ? 3 : 1;
            replay.number(number, dots);
            gap = "place";
            at = end + dots;
          } else {
            if (hasLetterCells && SIGNED_NUMBER.test(text.slice(at, end)))
              throw faultAt(replay.position, `${quoted(text.slice(at, end))} is no stone beside letter cells`);
            at = scanWord(text, at, end, replay);
            gap = "none";
          }
        }
      }
    } catch (thrown) {
      throw Fault.from(thrown, lineAt(lineNumbers[row], text.slice(0, at)));
    }
    if (gap === "none") gap = "space";
  }
}
