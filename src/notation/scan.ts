import { quoted } from "./escape.js";
import { Fault, faultAt } from "./fault.js";
import { resultFrom } from "./read-tags.js";
import type { Gap, Replay } from "./replay.js";

const [WORD, DIGIT, SPACE, SIGN] = [0, 1, 2, 3];
const KINDS = Uint8Array.from({ length: 128 }, (_, code) => {
  const character = String.fromCharCode(code);
  return /\d/.test(character) ? DIGIT : /\s/.test(character) ? SPACE : "|,{#?*=(.)".includes(character) ? SIGN : WORD;
});
const WIDE_SPACE = /[\s\u200b]/;
const FORFEIT_SIGN = /\*\*(?:\s*\(\w\))?/y;

function kindAt(text: string, at: number): number {
  const code = text.charCodeAt(at);
  return code < 128 ? KINDS[code] : WIDE_SPACE.test(text[at]) ? SPACE : WORD;
}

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
    if (end < 0) throw faultAt(replay.position, "a comment is not closed; add a }");
    replay.remark(text.slice(at + 1, end));
    return end + 1;
  } else if (text.startsWith("(=)", at)) {
    replay.offer();
    return at + "(=)".length;
  } else throw faultAt(replay.position, `${quoted(text.slice(at))} is neither a move nor a sign`);
  return at + 1;
}

/**
 * Cuts lines of moves into tokens and feeds them to a replay. In a `digitString`, the digits that open
 * the game are a stone each.
 */
export function scanMoves(lines: string[], lineNumbers: number[], digitString: boolean, replay: Replay): void {
  let gap: Gap = "space";
  for (let row = 0; row < lines.length; row++) {
    const text = lines[row];
    let at = 0;
    try {
      while (at < text.length) {
        const kind = kindAt(text, at);
        if (kind === SPACE) {
          if (gap === "none") gap = "space";
          at++;
        } else if (kind === SIGN) {
          if (text[at] === "|") {
            gap = "place";
            at++;
          } else at = scanSign(text, at, gap, replay);
        } else {
          let end = at;
          let number = 0;
          while (end < text.length && kindAt(text, end) === DIGIT) number = number * 10 + text.charCodeAt(end++) - 48;
          if (end > at && end < text.length && (text[end] === "." || text[end] === ")")) {
            const ofYellow = text[end + 1] === "." && text[end + 2] === ".";
            replay.number(number, ofYellow);
            gap = "place";
            at = end + (ofYellow ? 3 : 1);
            continue;
          }
          if (digitString && end > at && replay.moves.length === 0) {
            for (let digit = at; digit < end; digit++) replay.stone(text[digit], false);
          } else {
            while (end < text.length && kindAt(text, end) <= DIGIT) end++;
            const word = text.slice(at, end);
            const result = word.length > 2 ? resultFrom(word) : undefined;
            if (result) replay.finalResult(result);
            else if (!digitString) replay.stone(word, true);
            else throw faultAt(replay.position, `${quoted(word)} follows a digit string, which must be a whole game`);
          }
          gap = "none";
          at = end;
        }
      }
    } catch (thrown) {
      // A line holds line breaks where a comment runs over several.
      throw Fault.from(thrown, lineNumbers[row] + text.slice(0, at).split("\n").length - 1);
    }
    if (gap === "none") gap = "space";
  }
}
