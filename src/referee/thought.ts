import type { Info, Thought } from "../../protocol/bot.js";
import {
  LARGEST_INFO_NUMBER,
  MAX_INFO_NAME_CHARACTERS,
  MAX_INFO_NAMES,
  MAX_REPLY_LOG_BYTES,
} from "../../protocol/limits.js";

const CUT_NOTICE = `\n[Cut here, at the limit of ${MAX_REPLY_LOG_BYTES / 1024} KiB for a reply.]`;

/** A copy of a reply's `info`, or why it is ignored. As in the reply itself, null counts as absent. */
function readInfo(given: unknown): Info | string | undefined {
  if (given === undefined || given === null || given === false) return undefined;
  if (typeof given !== "object" || Array.isArray(given)) return "it is not an object";
  const names = Object.keys(given);
  if (names.length > MAX_INFO_NAMES) return `it has over ${MAX_INFO_NAMES} names`;
  // Unlike assignment, spreading copies a name such as `__proto__` as plain data.
  const info: Record<string, unknown> = { ...given };
  let numbers = 0;
  for (const name of names) {
    const number = info[name];
    if (name.length > MAX_INFO_NAME_CHARACTERS) return `a name has over ${MAX_INFO_NAME_CHARACTERS} characters`;
    if (number === null || number === undefined || Number.isNaN(number)) delete info[name];
    else if (typeof number !== "number") return "it holds something that is not a number";
    else if (name === "value" && Math.abs(number) > 1) return 'its "value" is not from -1 to 1';
    else if (Math.abs(number) > LARGEST_INFO_NUMBER) return `a number is beyond ${LARGEST_INFO_NUMBER}`;
    else numbers++;
  }
  return numbers > 0 ? (info as Info) : undefined;
}

/** The notice fits within the limit, so a log that is passed on is not cut a second time. */
function cutLog(log: string): string {
  if (Buffer.byteLength(log) <= MAX_REPLY_LOG_BYTES) return log.toWellFormed();
  const kept = Buffer.allocUnsafe(MAX_REPLY_LOG_BYTES - CUT_NOTICE.length);
  return kept.toString("utf8", 0, kept.write(log)) + CUT_NOTICE;
}

/** What is kept of a reply's `info` and `log`. */
export interface KeptThought extends Thought {
  /** Why one of them was not kept, for the checker to say. */
  ignored?: string | undefined;
}

export function readThought({ info, log }: Record<string, unknown>): KeptThought | undefined {
  if (info === undefined && log === undefined) return undefined;
  const numbers = readInfo(info);
  const isText = typeof log === "string";
  const text = isText && log ? cutLog(log) : undefined;
  if (typeof numbers === "string") return { log: text, ignored: `"info" is ignored, since ${numbers}.` };
  return {
    info: numbers,
    log: text,
    ignored: log && !isText ? '"log" is ignored, since it is not a string.' : undefined,
  };
}
