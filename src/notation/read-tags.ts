import { parseRules } from "../game/rules.js";
import { RESULTS, type Result, TERMINATIONS } from "../game/types.js";
import { quoted, unescapeText } from "./escape.js";
import { Fault } from "./fault.js";
import { NOT_UTF8 } from "./foreign.js";
import type { Header } from "./record.js";
import { NOTATIONS, type Notation, plainDashes } from "./stones.js";
import { KNOWN_TAGS, type KnownTag, knownTag, TAG_NAME } from "./tags.js";

/** Unescapes a tag or comment. The writer escapes U+FFFD, so an unescaped one means that the file was not UTF-8. */
export function userText(escaped: string): string {
  if (escaped.includes("\ufffd")) throw new Fault(NOT_UTF8);
  return unescapeText(escaped);
}

/** Reads a result in any of its spellings. Returns undefined for other text. */
export function resultFrom(text: string): Result | undefined {
  const at = RESULTS.indexOf(text as Result);
  if (at >= 0 || !/^ *[01½].*[^a-z]$/.test(text) || text.includes(":")) return RESULTS[at];
  const plain = plainDashes(text).replaceAll("½", "1/2").replaceAll(" ", "");
  return RESULTS.find((result) => result === plain);
}

function refuse(name: string, value: string, expected: string): never {
  throw new Fault(`the ${name} tag is ${quoted(value)}, but must be ${expected}`);
}

function oneOf<Word extends string>(name: string, value: string, words: readonly Word[]): Word {
  const at = words.indexOf(value as Word);
  if (at >= 0) return words[at];
  const tidy = plainDashes(value).trim().toLowerCase().replace("center", "centre");
  return words.find((word) => word === tidy) ?? refuse(name, value, `one of ${words.join(", ")}`);
}

function count(name: string, value: string, least: number): number {
  const number = Number(value);
  return Number.isSafeInteger(number) && number >= least ? number : refuse(name, value, `a whole number from ${least}`);
}

const DURATION = "(\\d+(?:\\.\\d+)?(?:e[+-]\\d\\d?)?) ?(ms|s)";
const CLOCK = new RegExp(`^${DURATION} ?\\+ ?${DURATION}$`);

/** Caches only the last answer. Most games in a file have the same value, and comparing is cheaper than hashing. */
function repeating<Value>(read: (text: string) => Value): (text: string) => Value {
  let last: { text: string; value: Value } | undefined;
  return (text) => {
    if (last?.text !== text) last = { text, value: read(text) };
    return last.value;
  };
}

const rulesName = repeating((value) => parseRules(value).name);
const clock = repeating((value) => {
  const match = CLOCK.exec(value) ?? refuse("Clock", value, "the move time and the bank, such as 1000ms+2000ms");
  return {
    moveMs: Number(match[1]) * (match[2] === "s" ? 1000 : 1),
    bankMs: Number(match[3]) * (match[4] === "s" ? 1000 : 1),
  };
});

/** The tags of one game. */
export class Tags {
  readonly header: Header = {};
  notation: Notation | undefined;
  /** A bit for each known tag that was given. */
  private seen = 0;

  has({ name, known }: Tag): boolean {
    return known < 0 ? Object.hasOwn(this.header.tags ?? {}, name) : (this.seen & (1 << known)) !== 0;
  }

  add(tag: Tag): void {
    if (this.has(tag)) throw new Fault(`the ${tag.name} tag is given twice; keep one`);
    if (tag.known >= 0) this.set(tag.known, userText(tag.value));
    else {
      this.header.tags ??= {};
      this.header.tags[tag.name] = userText(tag.value);
    }
  }

  /** Uses PGN's White and Black tags for any player that no other tag has named. */
  nameFromChessTags(): void {
    const { header } = this;
    const { tags } = header;
    if (!tags) return;
    for (const name of Object.keys(tags)) {
      const player = /^white$/i.test(name) ? "red" : /^black$/i.test(name) ? "yellow" : undefined;
      if (!player || (header[player] ?? "?") !== "?") continue;
      header[player] = tags[name];
      delete tags[name];
    }
    if (Object.keys(tags).length === 0) header.tags = undefined;
  }

  /** Takes the value of `KNOWN_TAGS[known]`. */
  set(known: number, value: string): void {
    this.seen |= 1 << known;
    const name = KNOWN_TAGS[known];
    const { header } = this;
    if (name === "Game") header.id = value;
    else if (name === "Red") header.red = value;
    else if (name === "Yellow") header.yellow = value;
    else if (name === "Date") header.date = value;
    else if (name === "Tournament") header.tournament = value;
    else if (value === "" || value === "?") return;
    else if (name === "Rules") header.rules = rulesName(value);
    else if (name === "Notation") this.notation = oneOf(name, value, NOTATIONS);
    else if (name === "Result") header.result = resultFrom(value) ?? oneOf(name, value, RESULTS);
    else if (name === "Termination") header.termination = oneOf(name, value, TERMINATIONS);
    else if (name === "Pair") header.pair = count(name, value, 1);
    else if (name === "Clock") header.clock = { ...clock(value) };
    else if (name === "RedVersion") header.redVersion = count(name, value, 1);
    else if (name === "YellowVersion") header.yellowVersion = count(name, value, 1);
    else if (name === "Opening") header.opening = count(name, value, 0);
    else header.analysis = oneOf(name, value, ["complete", "partial"] as const);
  }
}

export interface Tag {
  name: string;
  /** Its place in `KNOWN_TAGS`, or −1. */
  known: number;
  /** The value, with its escapes not yet undone. */
  value: string;
  /** Where it ends in its line. */
  end: number;
}

/** The value ends at the first quote that is not escaped and comes before a bracket. Curly quotes count too. */
const OPENING = new RegExp(`\\s*\\[\\s*(${TAG_NAME})\\s*(["“”„])`, "uy");
const STRAIGHT_CLOSING = /\\.|"\s*\]/g;
const CURLY_CLOSING = /\\.|["“”]\s*\]/g;

/** The tag that starts at `from`, or undefined if no tag starts there. */
export function tagAt(line: string, from: number): Tag | undefined {
  OPENING.lastIndex = from;
  const [, name, quote] = OPENING.exec(line) ?? [];
  if (!name) return undefined;
  const closing = quote === '"' ? STRAIGHT_CLOSING : CURLY_CLOSING;
  closing.lastIndex = OPENING.lastIndex;
  let match = closing.exec(line);
  while (match?.[0].startsWith("\\")) match = closing.exec(line);
  if (!match) return undefined;
  const known = KNOWN_TAGS.indexOf(knownTag(name) as KnownTag);
  return { name, known, value: line.slice(OPENING.lastIndex, match.index), end: closing.lastIndex };
}
