export { InputError, UsageError } from "../support/errors.js";
export { type Aim, Position } from "./position.js";
export { type Random, seededRandom } from "./random.js";
export { BOARD_LIMITS, parseRules, type Rules } from "./rules.js";
export type { Shape } from "./shape.js";
export { type Cell, type Colour, type Outcome, opponentOf, type Result, type Termination } from "./types.js";
export type { Variant } from "./variant.js";
