import { ELO_PER_LOGIT, Z_95 } from "./elo.js";
import { fieldOf } from "./field.js";
import { type Match, normalBelow } from "./match.js";
import { dot } from "./precision.js";
import { WIDEST_SPREAD_ELO } from "./prior.js";
import { fitStrengths } from "./strengths.js";
import type { Tally } from "./tally.js";
import { precisionOf, variancesOf } from "./variance.js";

export const MEAN_RATING = 1500;

/** A rating in Elo, with its 95% interval. */
export interface Rating {
  rating: number;
  low: number;
  high: number;
}

/** A player whose rating is fixed. All others are measured from it. */
export interface Anchor {
  id: number;
  rating: number;
}

export interface Fit {
  ratings: Map<number, Rating>;
  /** The advantage of moving first. */
  firstMoveElo: number;
  /** The anchor's id, if it has played. */
  pinned: number | undefined;
  /** For each couple of rated players, how far the first leads the second. */
  leads(couples: (readonly [number, number])[]): Match[];
}

export interface Scale {
  anchor?: Anchor | undefined;
  /** Without an anchor that has played, these players average 1500. Default: all that are rated. */
  centred?: readonly number[] | undefined;
}

/** A lead's exact error costs a pass over all tallies for each couple. Past this many, it is estimated on the wide side. */
const MAX_EXACT_LEAD_WORK = 200_000;

/** The rating of a bot that has not played. */
export const UNRATED: Readonly<Rating> = ratingOf(MEAN_RATING, WIDEST_SPREAD_ELO);

/**
 * Rates `players` on all games at once. An interval is that of the distance from the anchor or, without one, from the
 * mean. Other ids in `tallies` are fitted too, but get no rating and do not count in the mean.
 *
 * @example
 * const { ratings } = fitRatings([3, 7], [{ ...emptyTally(3, 7), redWins: 6, yellowWins: 4 }]);
 * ratings.get(3); // { rating, low, high }
 */
export function fitRatings(players: readonly number[], tallies: Iterable<Tally>, scale: Scale = {}): Fit {
  const field = fieldOf(tallies);
  const { parameters, information, prior } = fitStrengths(field);
  const nodeOf = new Map(field.ids.map((id, node) => [id, node]));
  const nodesOf = (ids: readonly number[]): number[] => ids.flatMap((id) => nodeOf.get(id) ?? []);
  const anchor = scale.anchor && nodeOf.has(scale.anchor.id) ? scale.anchor : undefined;

  // Players without games do not count in the mean, or their uncertainty would widen every interval.
  const centred = nodesOf(anchor ? [anchor.id] : (scale.centred ?? players));
  const shares = new Float64Array(parameters.length);
  for (const node of centred) shares[node] = 1 / centred.length;
  const origin = dot(shares, parameters);
  const originRating = anchor?.rating ?? MEAN_RATING;

  // A single player always equals the mean, so its interval is measured against all who have played instead.
  if (!anchor && centred.length <= 1) shares.fill(1 / field.ids.length, 0, field.ids.length);
  const precision = precisionOf(field, information, prior);
  const variances = variancesOf(precision, shares);
  const ratings = new Map(players.map((id) => [id, ratingOf(originRating, WIDEST_SPREAD_ELO)]));
  for (const node of nodesOf(players)) {
    const rating = originRating + ELO_PER_LOGIT * (parameters[node] - origin);
    ratings.set(field.ids[node], ratingOf(rating, ELO_PER_LOGIT * Math.sqrt(variances[node])));
  }

  function leadOf([one, other]: number[], isExact: boolean): Match {
    const contrast = parameters.map((_, at) => Number(at === one) - Number(at === other));
    const variance = isExact ? dot(contrast, precision.solve(contrast, 1e-10)) : variances[one] + variances[other];
    const [lead, error] = [parameters[one] - parameters[other], Math.sqrt(variance)];
    return { elo: ELO_PER_LOGIT * lead, error95: Z_95 * ELO_PER_LOGIT * error, los: normalBelow(lead / error) };
  }
  return {
    ratings,
    firstMoveElo: ELO_PER_LOGIT * parameters[field.ids.length],
    pinned: anchor?.id,
    leads: (couples) =>
      couples.map((couple) => leadOf(nodesOf(couple), couples.length * field.games.length <= MAX_EXACT_LEAD_WORK)),
  };
}

function ratingOf(rating: number, standardError: number): Rating {
  return { rating, low: rating - Z_95 * standardError, high: rating + Z_95 * standardError };
}
