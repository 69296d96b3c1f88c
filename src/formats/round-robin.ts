import type { Plan } from "../../protocol/plan.js";
import { type Format, matchLength, type Pairing, pointsIfEven } from "./format.js";

/** They are made one at a time, since 1,000 bots have half a million. */
function* everyPairing(plan: Plan): Generator<Pairing> {
  for (const [at, one] of plan.entrants.entries()) {
    for (const other of plan.entrants.slice(at + 1)) yield { bots: [one, other], games: matchLength(plan) };
  }
}

/** Every bot plays every other. No pairing depends on a result, so there is one round. */
export const roundRobin: Format = {
  title: "Round-robin",
  takesPlayoff: true,
  mostGames: (bots, games) => (games * bots * (bots - 1)) / 2,
  rounds: (plan) => [everyPairing(plan)],
  rankBy: pointsIfEven,
};
