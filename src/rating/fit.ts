import { ELO_PER_LOGIT, Z_95 } from "./elo.js";
import { fieldOf } from "./field.js";
import { dot } from "./precision.js";
import { WIDEST_SPREAD_ELO } from "./prior.js";
import { fitStrengths } from "./strengths.js";
import type { Tally } from "./tally.js";
import { variancesOf } from "./variance.js";

export const MEAN_RATING = 1500;

/** A rating in Elo, with its 95% interval. */
export interface Rating {
  rating: number;
  low: number;
  high: number;
}

export interface Fit {
  ratings: Map<number, Rating>;
  /** The advantage of moving first. */
  firstMoveElo: number;
}

/** The rating of a bot that has not played. */
export const UNRATED: Readonly<Rating> = ratingOf(MEAN_RATING, WIDEST_SPREAD_ELO);

/**
 * Rates `players` on all games at once. Their mean is 1500, and an interval is that of the distance from this mean.
 * Other ids in `tallies` are fitted too, but get no rating and do not count in the mean.
 *
 * @example
 * const { ratings } = fitRatings([3, 7], [{ ...emptyTally(3, 7), redWins: 6, yellowWins: 4 }]);
 * ratings.get(3); // { rating, low, high }
 */
export function fitRatings(players: readonly number[], tallies: Iterable<Tally>): Fit {
  const field = fieldOf(tallies);
  const { parameters, information, prior } = fitStrengths(field);

  // Players without games get the mean rating but do not count in it, or their uncertainty would widen every interval.
  const ratings = new Map(players.map((id) => [id, { ...UNRATED }]));
  const listed = field.ids.flatMap((id, node) => (ratings.has(id) ? [node] : []));
  const anchor = new Float64Array(parameters.length);
  for (const node of listed) anchor[node] = 1 / listed.length;
  const mean = dot(anchor, parameters);

  // A single player always equals the mean, so its interval is measured against all who have played instead.
  if (listed.length === 1) anchor.fill(1 / field.ids.length, 0, field.ids.length);
  const variances = variancesOf(field, information, prior, anchor);
  for (const node of listed) {
    const rating = MEAN_RATING + ELO_PER_LOGIT * (parameters[node] - mean);
    ratings.set(field.ids[node], ratingOf(rating, ELO_PER_LOGIT * Math.sqrt(variances[node])));
  }
  return { ratings, firstMoveElo: ELO_PER_LOGIT * parameters[field.ids.length] };
}

function ratingOf(rating: number, standardError: number): Rating {
  return { rating, low: rating - Z_95 * standardError, high: rating + Z_95 * standardError };
}
