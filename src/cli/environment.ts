import type { EventEmitter } from "node:events";
import type { Command, Option } from "commander";
import { UsageError } from "../game/errors.js";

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

/** Lets each option of a command be set by a `C4ARENA_*` variable. A flag outranks it, and an empty one is ignored. */
export function fromEnvironment(command: Command): Command {
  for (const option of command.options) {
    const variable = variableOf(option.name());
    if (!option.required || option.envVar || !process.env[variable]) continue;
    // Commander listens for a variable only if the option named it before it was added.
    option.env(variable);
    command.on(`optionEnv:${option.name()}`, (value) => {
      const key = option.attributeName();
      (command as Command & EventEmitter).emit(`option:${option.name()}`, value);
      command.setOptionValueWithSource(key, command.getOptionValue(key), "env");
    });
  }
  return command.hook("preAction", () => {
    for (const option of command.options.filter(({ required }) => !required)) {
      const value = switchValue(option);
      const key = option.attributeName();
      if (value !== undefined && command.getOptionValueSource(key) !== "cli") command.setOptionValue(key, value);
    }
  });
}
