import { MAX_TIE_BREAK_PAIRS } from "../../protocol/limits.js";
import type { ScoredMatch } from "./stage.js";

export interface MatchTerms {
  /** The games of a match, without a tie-break. */
  length: number;
  isAbsent(id: number): boolean;
  /** Only a bracket has this, and then a match must have a winner. */
  seedOf?: ((id: number) => number) | undefined;
}

/** Says how a match stands, from the points that its bots have taken from each other in it. */
export function scoreMatch(bots: number[], points: number[], { length, isAbsent, seedOf }: MatchTerms): ScoredMatch {
  if (bots.length === 1)
    return { bots, points: [seedOf ? 0 : length], games: 0, due: 0, winner: bots[0], decidedBy: "bye" };
  const games = points[0] + points[1];
  const over = { bots, points, games, due: games };
  const betterSeed = seedOf ? bots[Number(seedOf(bots[1]) < seedOf(bots[0]))] : null;
  if (bots.some(isAbsent)) {
    const present = bots.find((id) => !isAbsent(id));
    return {
      ...over,
      points: bots.map((id) => (id === present ? length : 0)),
      winner: present ?? betterSeed,
      decidedBy: present === undefined && seedOf ? "seed" : "walkover",
    };
  }
  const isTied = points[0] === points[1];
  const goesOn = seedOf && (games % 2 === 1 || (isTied && games < length + 2 * MAX_TIE_BREAK_PAIRS));
  if (games < length || goesOn)
    return { ...over, due: Math.max(length, games + 2 - (games % 2)), winner: null, decidedBy: null };
  if (isTied) return { ...over, winner: betterSeed, decidedBy: seedOf ? "seed" : "points" };
  return {
    ...over,
    winner: bots[Number(points[1] > points[0])],
    decidedBy: seedOf && games > length ? "tie-break" : "points",
  };
}
