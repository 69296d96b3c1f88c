import { MAX_TIE_BREAK_PAIRS } from "../../protocol/limits.js";
import type { Plan } from "../../protocol/plan.js";
import { matchLength } from "./format.js";
import { FORMATS } from "./index.js";
import { bracket } from "./knockout.js";
import type { Stage } from "./stage.js";

/** The settings that decide how long a tournament is. */
export type Extent = Pick<Plan, "format" | "gamesPerPairing" | "rounds" | "playoff">;

/** How many pair numbers, and so openings, a round has to itself. */
export const pairsPerRound = (plan: Extent, stage?: Stage): number =>
  matchLength(plan) / 2 + (stage?.isBracket ? MAX_TIE_BREAK_PAIRS : 0);

export const mainRounds = (plan: Extent, bots: number): number =>
  bots < 2 ? 0 : (FORMATS[plan.format].stage?.roundCount(bots, plan) ?? 1);

/** Fewer bots than planned may have entered an open tournament. */
export const playoffSize = ({ playoff = 0 }: Extent, bots: number): number => (bots < 2 ? 0 : Math.min(playoff, bots));

/** The highest pair number that a tournament can come to. */
export function mostPairs(plan: Extent, bots: number): number {
  const size = playoffSize(plan, bots);
  const main = mainRounds(plan, bots) * pairsPerRound(plan, FORMATS[plan.format].stage);
  return size === 0 ? main : main + bracket.roundCount(size, plan) * pairsPerRound(plan, bracket);
}

/** The most games that a tournament can come to. An arena holds this against its limits. */
export function mostGames(plan: Extent, bots: number): number {
  const gamesOf = (stage: Stage, size: number): number =>
    size < 2 ? 0 : 2 * pairsPerRound(plan, stage) * stage.matchCount(size, stage.roundCount(size, plan));
  const format = FORMATS[plan.format];
  const main = format.stage ? gamesOf(format.stage, bots) : format.mostGames(bots, matchLength(plan));
  return main + gamesOf(bracket, playoffSize(plan, bots));
}
