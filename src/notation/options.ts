import type { GameRecord } from "../../protocol/record.js";
import { DEFAULT_RULES, parseRules, type Rules } from "../game/rules.js";
import type { NotationError } from "./fault.js";
import type { Counting } from "./stones.js";

/** The names that errors use for each choice of `from` and for `rules`, so that they match what the user can set. */
export type OptionNames = Record<"centre" | "simple" | "zero" | "rules", string>;

const IN_CODE: OptionNames = {
  centre: 'from: "centre"',
  simple: 'from: "simple"',
  zero: 'from: "zero"',
  rules: "the rules option",
};

export interface ReadOptions {
  /** The name that errors give the input. */
  file?: string | undefined;
  /** The rules of games that name none. Default `7x6`. */
  rules?: string | undefined;
  /** How plain numbers count in games without a Notation tag. */
  from?: Counting | undefined;
  /** The input lists positions, so a line without turn numbers is a whole game, however short. */
  gamePerLine?: boolean | undefined;
  optionNames?: OptionNames | undefined;
}

export interface ReadSettings extends Omit<ReadOptions, "rules" | "optionNames"> {
  rules: Rules;
  optionNames: OptionNames;
}

export const settingsFrom = (options: ReadOptions): ReadSettings => ({
  ...options,
  rules: parseRules(options.rules ?? DEFAULT_RULES),
  optionNames: options.optionNames ?? IN_CODE,
});

/** A game and the line that it starts on. `word` is its moves as they were typed, if that was one word. */
export interface ReadGame {
  game: GameRecord;
  line: number;
  word?: string | undefined;
  error?: never;
}

/** A game, or why it cannot be read. */
export type Reading = ReadGame | { error: NotationError; game?: never };
