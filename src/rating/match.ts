import { ELO_PER_LOGIT, eloOfScore, Z_95 } from "./elo.js";

/** Five counts: the pairs of games in which the first bot scored 0, ½, 1, 1½ and 2. */
export type PairCounts = readonly number[];

/** How the first of two bots compares with the second. */
export interface Match {
  elo: number;
  /** The 95% interval is `elo` ± this. */
  error95: number;
  /** The likelihood of superiority: the chance, from 0 to 1, that the first bot is the stronger. */
  los: number;
}

/**
 * Compares two bots on pairs of games that share an opening, so that the opening's bias cancels.
 * It also takes counts of other evenly spaced scores, such as the losses, draws and wins of single games.
 *
 * @example
 * matchOf([34, 54, 63, 64, 75]); // { elo: 55.4, error95: 27.6, los: 0.99997 }
 */
export function matchOf(counts: PairCounts): Match {
  // Adding half a loss and half a win keeps a sweep's Elo finite, and keeps a run of draws from looking certain.
  const last = counts.length - 1;
  const padded = counts.map((count, outcome) => (outcome === 0 || outcome === last ? count + 0.5 : count));
  const total = padded.reduce((sum, count) => sum + count);
  const meanOf = (value: (score: number) => number): number =>
    padded.reduce((sum, count, outcome) => sum + count * value(outcome / last), 0) / total;
  const mean = meanOf((score) => score);
  const standardError = Math.sqrt(meanOf((score) => (score - mean) ** 2) / total);
  return {
    elo: eloOfScore(mean),
    error95: (Z_95 * standardError * ELO_PER_LOGIT) / (mean * (1 - mean)),
    los: normalBelow((mean - 0.5) / standardError),
  };
}

/** The standard normal distribution function, by its series: the density times z + z³/3 + z⁵/15 + …. */
export function normalBelow(z: number): number {
  if (Math.abs(z) > 7) return Number(z > 0);
  let sum = 0;
  for (let term = z, odd = 3; sum + term !== sum; term *= (z * z) / odd, odd += 2) sum += term;
  return 0.5 + (sum * Math.exp((-z * z) / 2)) / Math.sqrt(2 * Math.PI);
}
