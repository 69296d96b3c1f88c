import { type Command, Option } from "commander";
import { readSetting, SETTING_FIELDS, type SettingField, type TournamentSettings } from "../../../protocol/plan.js";
import { duration } from "../options.js";

function optionOf(field: SettingField): Option {
  const option = new Option(field.flag, field.about);
  if (field.kind === "switch") return option;
  return option.argParser(field.kind === "duration" ? duration : (text) => readSetting(field, text));
}

/** Adds a flag for each of a tournament's settings. */
export function addSettingOptions(command: Command): void {
  for (const [, field] of SETTING_FIELDS) command.addOption(optionOf(field));
}

/** What those flags were given, by the settings' names. The schema has yet to check it. */
export const typedSettings = (flags: object): TournamentSettings =>
  Object.fromEntries(
    SETTING_FIELDS.map(([name, field]) => [name, Reflect.get(flags, optionOf(field).attributeName())]),
  );
