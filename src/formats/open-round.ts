import type { Plan } from "../../protocol/plan.js";
import type { Pairing } from "./format.js";
import { FORMATS } from "./index.js";
import type { Scores } from "./scores.js";

/** What is left of the first round that has games to play. */
export interface OpenRound {
  /** It is 1 for the first round, and grows with each later round and each pair of a tie-break. */
  number: number;
  /** The pair numbers up to this one belong to earlier rounds. */
  pairsBefore: number;
  pairings: Pairing[];
  /** The games that each entrant has yet to play in it. A match without a limit counts for none. */
  unplayed: Map<number, number>;
}

/** For a format whose rounds are not stored. Undefined once they are over. Nobody is owed a game against a withdrawn entrant. */
export function openRound(plan: Plan, scores: Scores): OpenRound | undefined {
  const format = FORMATS[plan.format];
  if (format.stage) return undefined;
  const withdrawn = new Set(plan.withdrawn);
  let number = 0;
  for (const round of format.rounds(plan, scores)) {
    const open: OpenRound = { number: ++number, pairsBefore: 0, pairings: [], unplayed: new Map() };
    for (const pairing of round) {
      const { bots, games } = pairing;
      const left = games - scores.games(bots[0], bots[1]);
      if (left <= 0 || withdrawn.has(bots[0]) || withdrawn.has(bots[1])) continue;
      open.pairings.push(pairing);
      for (const id of bots) open.unplayed.set(id, (open.unplayed.get(id) ?? 0) + (left === Infinity ? 0 : left));
    }
    if (open.pairings.length > 0) return open;
  }
  return undefined;
}
