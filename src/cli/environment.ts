import type { Command, Option } from "commander";
import { UsageError } from "../support/errors.js";

const SWITCH_WORDS = new Map([
  ...["1", "true", "yes", "on"].map((word) => [word, true] as const),
  ...["0", "false", "no", "off"].map((word) => [word, false] as const),
]);

const variableOf = (name: string): string => `C4ARENA_${name.toUpperCase().replaceAll("-", "_")}`;

function readSwitch(variable: string): boolean | undefined {
  const word = process.env[variable]?.trim().toLowerCase();
  if (word && !SWITCH_WORDS.has(word)) throw new UsageError(`Set ${variable} to 1 or 0.`);
  return word ? SWITCH_WORDS.get(word) : undefined;
}

/** Commander would take any value of a switch's variable, even "0", to mean on. */
function switchValue(option: Option): boolean | undefined {
  const given = readSwitch(variableOf(option.name()));
  if (!option.negate) return given;
  return given === undefined ? readSwitch(variableOf(option.name().replace("no-", ""))) : !given;
}

/** A variable's value, read as the option's argument would be. An empty variable counts as unset. */
export function readVariable<Value>(variable: string, parse: (text: string) => Value): Value | undefined {
  const text = process.env[variable];
  try {
    return text ? parse(text) : undefined;
  } catch (error) {
    throw new UsageError(`${variable} is not valid. ${(error as Error).message}`);
  }
}

const argumentValue = (option: Option): unknown =>
  readVariable(variableOf(option.name()), (text) => option.parseArg?.<unknown>(text, undefined) ?? text);

/** Lets each option of a command be set by a `C4ARENA_*` variable. A flag outranks it. */
export const fromEnvironment = (command: Command): Command =>
  command.hook("preAction", () => {
    for (const option of command.options) {
      const key = option.attributeName();
      if (command.getOptionValueSource(key) === "cli") continue;
      const value = option.required ? argumentValue(option) : switchValue(option);
      if (value !== undefined) command.setOptionValue(key, value);
    }
  });
