import { expectedScore } from "./elo.js";
import type { PairCounts } from "./match.js";

export interface Sprt {
  verdict: "passed" | "rejected" | "undecided";
  /** The log likelihood ratio of `elo1` to `elo0`. The test ends when it reaches `lower` or `upper`. */
  llr: number;
  lower: number;
  upper: number;
}

const ALPHA = 0.05;
const BETA = 0.05;
const LOWER = Math.log(BETA / (1 - ALPHA));
const UPPER = Math.log((1 - BETA) / ALPHA);
/** A hypothesis with a larger misfit is ruled out. A true one gets there too rarely to affect α or β. */
const REFUTED = 10;
/** Keeps a bound of many thousand Elo from rounding to a score of exactly 0 or 1. */
const SCORE_MARGIN = 1e-9;

/**
 * The sequential test of "the first bot leads by `elo1`" against "by `elo0`", in logistic Elo, with α = β = 0.05.
 * Call it after each pair, and stop at the first verdict.
 *
 * @example
 * sprt([223, 9863, 21279, 10037, 246], 0.5, 2.5); // { verdict: "rejected", llr: -3.07, lower: -2.94, upper: 2.94 }
 */
export function sprt(pairCounts: PairCounts, elo0: number, elo1: number): Sprt {
  if (!(elo0 < elo1)) throw new RangeError(`An SPRT needs elo0 below elo1, but got ${elo0} and ${elo1}.`);
  const [low, high] = [elo0, elo1].map((elo) => misfitOf(pairCounts, elo));
  const llr = low.misfit - high.misfit;
  // Identical bots under bounds such as −5 and 5 hold the ratio at 0 for ever, though both hypotheses are false.
  const liesBetween = low.isBeaten && !high.isBeaten && Math.min(low.misfit, high.misfit) > REFUTED;
  const verdict = llr >= UPPER ? "passed" : llr <= LOWER || liesBetween ? "rejected" : "undecided";
  return { verdict, llr, lower: LOWER, upper: UPPER };
}

/**
 * How badly a lead of `elo` fits: the log likelihood lost by the best chances of the five scores that give that lead.
 * Scores not seen yet may get a chance too, so no variance is estimated and the first pairs need no special care.
 * By Lagrange duality the loss is the maximum over `tilt` of Σ count × log(1 + tilt × (score − mean)).
 */
function misfitOf(pairCounts: PairCounts, elo: number): { misfit: number; isBeaten: boolean } {
  const mean = Math.min(Math.max(expectedScore(elo), SCORE_MARGIN), 1 - SCORE_MARGIN);
  const sumOf = (term: (excess: number) => number): number =>
    pairCounts.reduce((sum, count, outcome) => (count > 0 ? sum + count * term(outcome / 4 - mean) : sum), 0);
  let [least, most] = [-1 / (1 - mean), 1 / mean];
  for (let halvings = 0; halvings < 64; halvings++) {
    const tilt = (least + most) / 2;
    if (sumOf((excess) => excess / (1 + tilt * excess)) > 0) least = tilt;
    else most = tilt;
  }
  return { misfit: sumOf((excess) => Math.log1p(least * excess)), isBeaten: least > 0 };
}
