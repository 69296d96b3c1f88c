import { readFileSync } from "node:fs";
import type { Rules } from "../game/rules.js";
import { packagePath } from "../support/package-path.js";

/**
 * What each trait of a move adds to its rating. `scripts/fit-weights.ts` fits them so that searches take few nodes.
 * They change how long a search takes, never what it finds.
 */
export type Weights = Record<string, number[]>;

/** Rules of one family share their weights. The bitboard search has two families, and the general search five. */
export const flatFamily = (rules: Rules): string => (rules.height % 2 === 0 ? "even-height" : "odd-height");

export function generalFamily(rules: Rules): string {
  if (rules.goal !== "connect") return rules.goal;
  return rules.stonesPerTurn === 2 ? "double" : rules.entry === "top" ? "connect" : "sides";
}

export const weightsPath = (family: string): string => packagePath(`src/solver/weights/${family}.json`);

export const weightsOf = (family: string): Weights => JSON.parse(readFileSync(weightsPath(family), "utf8"));
