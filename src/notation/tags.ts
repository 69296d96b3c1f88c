import type { GameRecord } from "../../protocol/record.js";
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

/** A record's tags, a line each. Each piece closes the tag before it, since text of few pieces is quicker to write. */
export function tagLines(record: GameRecord, notation: Notation, safe: (text: string) => string = escapeTag): string {
  let text = record.id === undefined ? '[Red "' : `[Game "${safe(record.id)}"]\n[Red "`;
  text += `${safe(record.red)}"]\n[Yellow "${safe(record.yellow)}"]\n[Rules "${safe(record.rules)}`;
  text += `"]\n[Notation "${notation}"]\n[Result "${record.result}`;
  if (record.termination) text += `"]\n[Termination "${record.termination}`;
  if (record.date !== undefined) text += `"]\n[Date "${safe(record.date)}`;
  if (record.tournament !== undefined) text += `"]\n[Tournament "${safe(record.tournament)}`;
  if (record.pair) text += `"]\n[Pair "${record.pair}`;
  if (record.clock) text += `"]\n[Clock "${record.clock.moveMs}ms+${record.clock.bankMs}ms`;
  if (record.redVersion) text += `"]\n[RedVersion "${record.redVersion}`;
  if (record.yellowVersion) text += `"]\n[YellowVersion "${record.yellowVersion}`;
  if (record.opening) text += `"]\n[Opening "${record.opening}`;
  if (record.analysis) text += `"]\n[Analysis "${record.analysis}`;
  for (const name in record.tags) {
    checkOtherTag(name);
    text += `"]\n[${name} "${safe(record.tags[name])}`;
  }
  return `${text}"]\n`;
}
