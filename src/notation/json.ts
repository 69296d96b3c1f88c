import { quoted } from "./escape.js";
import { Fault } from "./fault.js";

export type JsonObject = Record<string, unknown>;

/** A kind of JSON value, and how an error message names it. */
export interface Kind<Value> {
  name: string;
  holds(value: unknown): value is Value;
}

const kind = <Value>(name: string, holds: (value: unknown) => boolean): Kind<Value> => ({ name, holds }) as Kind<Value>;

export const TEXT = kind<string>("a string", (value) => typeof value === "string");
export const FLAG = kind<boolean>("true or false", (value) => typeof value === "boolean");
export const LIST = kind<unknown[]>("a list", Array.isArray);
export const OBJECT = kind<JsonObject>(
  "an object",
  (value) => typeof value === "object" && !!value && !LIST.holds(value),
);
export const TIME = kind<number>("a number from 0", (value) => Number.isFinite(value) && (value as number) >= 0);

const wholeFrom = (least: number): Kind<number> =>
  kind(`a whole number from ${least}`, (value) => Number.isSafeInteger(value) && (value as number) >= least);
export const INDEX = wholeFrom(0);
export const COUNT = wholeFrom(1);

export const oneOf = <const Value>(values: readonly Value[]): Kind<Value> =>
  kind(`one of ${values.map((value) => JSON.stringify(value)).join(", ")}`, (value) => values.includes(value as Value));

/** A value that must be of a kind. The zod schemas say the same, but take longer to load than most files to read. */
export function required<Value>(value: unknown, name: string, kind: Kind<Value>): Value {
  if (kind.holds(value)) return value;
  if (value === undefined) throw new Fault(`"${name}" is missing; it must be ${kind.name}`);
  const shown = TEXT.holds(value)
    ? quoted(value)
    : LIST.holds(value)
      ? LIST.name
      : OBJECT.holds(value)
        ? OBJECT.name
        : value;
  throw new Fault(`"${name}" is ${shown}, but must be ${kind.name}`);
}

/** As `required`, but null and a missing value count as absent. */
export const optional = <Value>(value: unknown, name: string, kind: Kind<Value>): Value | undefined =>
  value === undefined || value === null ? undefined : required(value, name, kind);

/** How many more brackets a piece of JSON opens than it closes, and the most that it has open at once. */
export function nestingOf(text: string): { open: number; deepest: number } {
  let open = 0;
  let deepest = 0;
  let inString = false;
  for (let at = 0; at < text.length; at++) {
    const character = text[at];
    if (character === '"') inString = !inString;
    else if (inString) at += Number(character === "\\");
    else if (character === "{" || character === "[") deepest = Math.max(deepest, ++open);
    else if (character === "}" || character === "]") open--;
  }
  return { open, deepest };
}
