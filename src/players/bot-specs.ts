import type { BotFunction } from "../../bots/create-bot.js";
import { HOUSE_BOTS } from "../../bots/house/names.js";
import { BOT_URL_RULE, SECRET, SECRET_RULE } from "../../protocol/bot-url.js";
import { MAX_CONCURRENCY } from "../../protocol/limits.js";
import { BOT_NAME, BOT_NAME_RULE, nameKey, tidyName } from "../../protocol/names.js";
import { UsageError } from "../support/errors.js";
import { functionEndpoint } from "./endpoints/function.js";
import { type Endpoint, readEndpoint } from "./endpoints/index.js";
import { programEndpoint } from "./endpoints/program.js";
import { nameFrom, stemOf } from "./program/hand-ins.js";
import { type ProgramDetails, readProgram } from "./program/program.js";

export interface BotDetails extends ProgramDetails {
  name?: string | undefined;
  /** A URL, or a house bot's name. Give this, `play`, `path` or `command`. */
  url?: string | undefined;
  play?: BotFunction | undefined;
  /** How many games it can play at once. */
  concurrency?: number | undefined;
  /** A `whsec_…` secret to sign its requests with. */
  secret?: string | undefined;
}

/** `"URL"`, `"name=URL"`, a house bot's name, a function, or any of them with details. */
export type BotSpec = string | BotFunction | BotDetails;

/** A `BotSpec` that has been checked, with its defaults filled in. It is not stored, so unlike an `Entrant` it has no id. */
export interface NamedBot {
  name: string;
  endpoint: Endpoint;
  concurrency: number;
  secret: string | null;
}

/** Splits `name=bot`. A name that is not allowed is split off too, so that the error is about the name. */
export function splitName(spec: string): BotDetails {
  const equals = [...spec.matchAll(/=/g)].map(({ index }) => ({
    name: spec.slice(0, index),
    url: spec.slice(index + 1),
  }));
  // The text before an equals sign may be part of a URL. It must not become a name, since errors quote names.
  const splits = equals.filter(({ name }) => !/:\/\/|:.*@/s.test(name));
  const isBot = ({ url }: { url: string }): boolean => readEndpoint(url, "host") !== undefined;
  return splits.find(isBot) ?? splits.find(({ name }) => !/[:/]/.test(name)) ?? { url: spec };
}

function detailsOf(spec: BotSpec): BotDetails {
  if (typeof spec === "function") return { play: spec, name: BOT_NAME.test(spec.name) ? spec.name : undefined };
  return typeof spec === "string" ? splitName(spec) : spec;
}

/** Names each bot and checks it against the rules, listing every problem at once. No message repeats a URL. */
export function readBotSpecs(specs: readonly BotSpec[], rules: string, concurrency = 1): NamedBot[] {
  const bots = specs.map(detailsOf);
  const given = bots.flatMap(({ name }) => (name === undefined ? [] : nameKey(name)));
  const taken = new Set(given);
  const unusedName = (nameAt: (number: number) => string): string => {
    let number = 1;
    while (taken.has(nameKey(nameAt(number)))) number++;
    taken.add(nameKey(nameAt(number)));
    return nameAt(number);
  };
  const seen = new Set<string>();
  const problems: string[] = [];

  const named = bots.flatMap((bot, at) => {
    const written = readEndpoint(bot.url ?? "", "host");
    const program = bot.path === undefined && bot.command === undefined ? undefined : readProgram(bot);
    const stem = bot.path === undefined ? written?.defaultName : nameFrom(stemOf(bot.path));
    const fallback = (number: number): string => (stem && number === 1 ? stem : `${stem ?? "bot"}-${number}`);
    const name = bot.name === undefined ? unusedName(fallback) : tidyName(bot.name);
    const endpoint: Endpoint | undefined = bot.play
      ? functionEndpoint(nameKey(name), bot.play)
      : typeof program === "object"
        ? programEndpoint(name, program.fingerprint, program)
        : written;
    const seats = bot.concurrency ?? Math.max(concurrency, endpoint?.concurrency ?? 0);
    const faults = [
      !BOT_NAME.test(name) && `its name must be ${BOT_NAME_RULE}`,
      seen.has(nameKey(name)) && "another bot has this name, whatever the letter case",
      typeof program === "string" && program,
      !endpoint && !program && `give ${BOT_URL_RULE}, or one of the house bots ${Object.keys(HOUSE_BOTS).join(", ")}`,
      endpoint?.refuses?.(rules),
      bot.secret !== undefined && !SECRET.test(bot.secret) && `its secret must be ${SECRET_RULE}`,
      !(Number.isInteger(seats) && seats >= 1 && seats <= MAX_CONCURRENCY) &&
        `its concurrency must be from 1 to ${MAX_CONCURRENCY}`,
    ];
    const word = bot.url?.trim().toLowerCase() ?? "";
    const label = bot.name ?? (/^[\w-]{1,40}$/.test(word) ? word : undefined);
    for (const fault of faults) if (fault) problems.push(`Bot ${at + 1}${label ? ` (${label})` : ""}: ${fault}.`);
    seen.add(nameKey(name));
    return endpoint ? { name, endpoint, concurrency: seats, secret: bot.secret ?? null } : [];
  });
  if (problems.length > 0) throw new UsageError(problems.join("\n"));
  return named;
}
