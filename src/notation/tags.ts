import type { GameRecord } from "../../protocol/record.js";
import { type ByteWriter, type Phrase, phraseOf } from "../support/byte-writer.js";
import { InputError } from "../support/errors.js";
import { escapeTag, quoted } from "./escape.js";
import type { Notation } from "./stones.js";

/** The tags that stand for a record's own fields. They are written in this order. Any other is kept in its `tags`. */
export const KNOWN_TAGS = [
  "Game",
  "Red",
  "Yellow",
  "Rules",
  "Notation",
  "Result",
  "Termination",
  "Date",
  "Tournament",
  "Pair",
  "Clock",
  "RedVersion",
  "YellowVersion",
  "Opening",
  "Analysis",
] as const;
export type KnownTag = (typeof KNOWN_TAGS)[number];

const BY_LOWER_CASE = new Map<string, KnownTag>(KNOWN_TAGS.map((name) => [name.toLowerCase(), name]));

export const knownTag = (name: string): KnownTag | undefined => BY_LOWER_CASE.get(name.toLowerCase());

export const TAG_NAME = "\\p{L}[\\p{L}\\p{M}\\p{N}_-]{0,63}";
const WHOLE_TAG_NAME = new RegExp(`^${TAG_NAME}$`, "u");

/** Throws unless `name` is a valid tag name that is not one of the known tags. */
export function checkOtherTag(name: string): void {
  if (knownTag(name)) throw new InputError(`${quoted(name)} does not belong in "tags": the record has a field for it`);
  if (!WHOLE_TAG_NAME.test(name)) throw new InputError(`${quoted(name)} cannot name a tag: use one word`);
}

const OPENS = Object.fromEntries(KNOWN_TAGS.map((name) => [name, phraseOf(`[${name} "`)])) as Record<KnownTag, Phrase>;
const [CLOSE, MS_PLUS, MS] = ['"]\n', "ms+", "ms"].map(phraseOf);

type Escape = (text: string) => string;

function writeTag(out: ByteWriter, open: Phrase, value: string | undefined, safe: Escape): void {
  if (value === undefined) return;
  out.phrase(open);
  out.escaping(value, safe);
  out.phrase(CLOSE);
}

/** A count of 0 is left out. */
function writeCount(out: ByteWriter, open: Phrase, count: number | undefined): void {
  if (!count) return;
  out.phrase(open);
  out.number(count);
  out.phrase(CLOSE);
}

/** Writes a record's tags, a line each. */
export function writeTags(out: ByteWriter, record: GameRecord, notation: Notation, safe: Escape = escapeTag): void {
  writeTag(out, OPENS.Game, record.id, safe);
  writeTag(out, OPENS.Red, record.red, safe);
  writeTag(out, OPENS.Yellow, record.yellow, safe);
  writeTag(out, OPENS.Rules, record.rules, safe);
  writeTag(out, OPENS.Notation, notation, safe);
  writeTag(out, OPENS.Result, record.result, safe);
  writeTag(out, OPENS.Termination, record.termination, safe);
  writeTag(out, OPENS.Date, record.date, safe);
  writeTag(out, OPENS.Tournament, record.tournament, safe);
  writeCount(out, OPENS.Pair, record.pair);
  if (record.clock) {
    out.phrase(OPENS.Clock);
    out.number(record.clock.moveMs);
    out.phrase(MS_PLUS);
    out.number(record.clock.bankMs);
    out.phrase(MS);
    out.phrase(CLOSE);
  }
  writeCount(out, OPENS.RedVersion, record.redVersion);
  writeCount(out, OPENS.YellowVersion, record.yellowVersion);
  writeCount(out, OPENS.Opening, record.opening);
  writeTag(out, OPENS.Analysis, record.analysis, safe);
  for (const name in record.tags) {
    checkOtherTag(name);
    out.text(`[${name} "${safe(record.tags[name])}"]\n`);
  }
}
