import { InvalidArgumentError, Option } from "commander";
import { DEFAULT_ANALYSIS_MS, DEFAULT_CLOCK, MAX_DURATION_MS } from "../../protocol/limits.js";
import { DEFAULT_RULES, parseRules } from "../game/rules.js";
import { UsageError } from "../support/errors.js";

const UNIT_MS: Record<string, number> = { ms: 1, s: 1000, m: 60_000, h: 3_600_000 };

/** Reads `250ms`, `1.5s`, `2m` or `0` as milliseconds. */
export function duration(text: string): number {
  if (text.trim() === "0") return 0;
  const match = /^(\d+(?:\.\d+)?|\.\d+) ?(ms|s|m|h)$/.exec(text.trim().toLowerCase());
  if (!match) throw new InvalidArgumentError("Write a duration with its unit, such as 250ms or 1s.");
  const ms = Math.round(Number(match[1]) * UNIT_MS[match[2]]);
  if (ms > MAX_DURATION_MS) throw new InvalidArgumentError("The limit is 24h.");
  return ms;
}

/** Reads `2030-06-01 18:00` in this machine's zone, a time with its own zone, or a wait such as `10m`, as ISO 8601. */
export function startTime(text: string): string {
  const typed = text.trim();
  if (/^[\d.]+ ?[a-z]+$/i.test(typed)) return new Date(Date.now() + duration(typed)).toISOString();
  const [, day, time] = /^(\d{4}-\d\d-\d\d)[T ](\d\d:\d\d[\d:.]*(?:Z|[+-]\d\d:\d\d)?)$/.exec(typed) ?? [];
  const at = new Date(`${day}T${time}`);
  // JavaScript would read 30 February as a day in March.
  if (!Number.isNaN(at.getTime()) && new Date(day).toISOString().startsWith(day)) return at.toISOString();
  throw new InvalidArgumentError(
    'Write a time such as "2030-06-01 18:00" or 2030-06-01T16:00Z, or a wait such as 10m.',
  );
}

export const showDuration = (ms: number): string => (ms >= 1000 && ms % 100 === 0 ? `${ms / 1000}s` : `${ms}ms`);

export const wholeNumber =
  (least: number, most: number) =>
  (text: string): number => {
    if (!/^\d+$/.test(text.trim()) || Number(text) < least || Number(text) > most) {
      throw new InvalidArgumentError(`Give a whole number from ${least} to ${most}.`);
    }
    return Number(text);
  };

export const port = wholeNumber(0, 65_535);

export const durationOption = (flags: string, description: string, defaultMs?: number): Option => {
  const option = new Option(flags, description).argParser(duration);
  return defaultMs === undefined ? option : option.default(defaultMs, showDuration(defaultMs));
};

/** `--rules`, read to its canonical name. */
export const rulesOption = (description = "the rules, such as 8x7,connect5 or 3d"): Option =>
  new Option("--rules <rules>", description)
    .argParser((text) => parseRules(text).name)
    .default(DEFAULT_RULES, DEFAULT_RULES);

export const moveTimeOption = (): Option =>
  durationOption("--move-time <duration>", "free time for each reply", DEFAULT_CLOCK.moveMs);

export const bankOption = (): Option =>
  durationOption("--bank <duration>", "each game's reserve for slower replies", DEFAULT_CLOCK.bankMs);

export const analysisTimeOption = (): Option =>
  durationOption(
    "--analysis-time <duration>",
    "the most time for the solver at the end; 0 is off",
    DEFAULT_ANALYSIS_MS,
  );

export const wakeTimeOption = (): Option =>
  durationOption("--wake-time <duration>", "how long a bot may take to start answering (default: 60s)");

export const dataOption = (): Option =>
  new Option("--data <dir>", "the arena's data folder").default("c4arena-data", "c4arena-data");

/** It has no parser, since Commander would quote a wrong value, password and all. */
export const databaseOption = (description: string): Option => new Option("--database <url>", description);

/** Commander would demand a mandatory option before the variables are read. */
export function requireDatabase({ database }: { database?: string }): string {
  if (database) return database;
  throw new UsageError("Name the PostgreSQL database with --database URL, or in C4ARENA_DATABASE.");
}

export const logLevelOption = (): Option =>
  new Option("--log-level <level>", "how much to log on stderr")
    .choices(["debug", "info", "warn", "error", "silent"])
    .default("info", "info");

export const serverOption = (): Option =>
  new Option("--server <url>", "the arena")
    .env("C4ARENA_SERVER")
    .default("http://127.0.0.1:4000", "http://127.0.0.1:4000");

export const tokenOption = (): Option =>
  new Option("--token <token>", "an owner's or the admin's token").env("C4ARENA_TOKEN");
