import { memoize } from "../support/memoize.js";
import { Entry } from "./entry.js";
import { GOALS, type Goal } from "./goal.js";
import type { Rules } from "./rules.js";
import { Shape } from "./shape.js";
import { Turns } from "./turns.js";

const UNBOUNDED_STONE_LIMIT = 200;

/** The independent parts that a rules set is composed of. */
export interface Variant {
  readonly rules: Rules;
  readonly shape: Shape;
  readonly entry: Entry;
  readonly turns: Turns;
  readonly goal: Goal;
  /** The most stones that a game can have. */
  readonly maxStones: number;
  /** The only legal first cells, which the referee plays itself. */
  readonly forcedStart: readonly number[];
}

export const variantOf: (rules: Rules) => Variant = memoize(
  (rules: Rules): Variant => {
    const shape = new Shape(rules);
    return {
      rules,
      shape,
      entry: new Entry(rules, shape),
      turns: new Turns(rules),
      goal: GOALS[rules.goal],
      maxStones: rules.unbounded ? Math.min(UNBOUNDED_STONE_LIMIT, shape.size) : shape.size,
      forcedStart: rules.unbounded ? [rules.width >> 1] : [],
    };
  },
  (rules) => rules.name,
);
