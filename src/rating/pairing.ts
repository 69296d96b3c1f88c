import type { Random } from "../game/random.js";
import { Z_95 } from "./elo.js";
import type { Rating } from "./fit.js";

/** A bot that may be given a ladder game: it is online and under its daily cap. */
export interface Candidate extends Rating {
  id: number;
  /** Its games so far, repeats included. Unlike the rating, this should be up to date. */
  games: number;
  /** Whether it is playing now, or the number of games that it is playing. */
  inPlay: boolean | number;
}

/** Opponents come from within this much Elo of the seeker, plus the error of the seeker's rating. */
const REACH_ELO = 300;
/** Bots within this many ranks also qualify, so that a bot far from all others still has a choice. */
const REACH_PLACES = 3;
const SHORTLIST = 32;
const MAX_CROWD_FOCUS_ELO = 250;
/** An opponent is half as attractive after this many games against it. */
const STALE_AFTER_GAMES = 6;
const BUSY_DISCOUNT = 0.25;

const NEW_GAMES = 30;
/** After this many games even a bot with a wide interval rests. A perfect score or a repeated game never narrows it. */
const UNCERTAIN_GAMES = 100;
const SETTLED_ERROR_ELO = 50;
const BASE_REST_MS = 1000;
const REST_DOUBLING_GAMES = 120;
export const MAX_REST_MS = 12 * 3_600_000;

/**
 * Whom `seeker` should play its next pair of games against, or undefined if there is nobody else.
 * `byRating` is in ascending order of rating and may hold the seeker. The time taken grows with its logarithm.
 * The choice is a weighted draw, so seekers spread out even while the ratings are stale.
 *
 * @example
 * const byRating = candidates.toSorted((a, b) => a.rating - b.rating);
 * const opponent = chooseOpponent(byRating[0], byRating, (a, b) => met.get(`${a} ${b}`) ?? 0, Math.random);
 */
export function chooseOpponent<Bot extends Candidate>(
  seeker: Candidate,
  byRating: readonly Bot[],
  gamesBetween: (seekerId: number, otherId: number) => number,
  random: Random,
  suits?: (other: Bot) => boolean,
): Bot | undefined {
  const reachElo = REACH_ELO + errorOf(seeker);
  const place = placeOf(byRating, seeker.rating);
  const from = Math.max(0, Math.min(placeOf(byRating, seeker.rating - reachElo), place - REACH_PLACES));
  const to = Math.min(byRating.length, Math.max(placeOf(byRating, seeker.rating + reachElo), place + REACH_PLACES + 1));
  const stride = Math.max(1, (to - from) / SHORTLIST);

  let chosen: Bot | undefined;
  let total = 0;
  for (let at = from + stride * random(); at < to; at += stride) {
    const other = byRating[Math.floor(at)];
    if (other.id === seeker.id || suits?.(other) === false) continue;
    const freshness = 1 / (1 + gamesBetween(seeker.id, other.id) / STALE_AFTER_GAMES);
    const weight = worthOf(seeker, other, to - from) * freshness * (other.inPlay ? BUSY_DISCOUNT : 1);
    total += weight;
    if (random() * total <= weight) chosen = other;
  }
  return chosen;
}

/**
 * How useful a game would be. Among few bots, playing the next in rank does most to settle the order. Among many, games
 * across wider gaps are needed to keep the scale consistent, so the preferred gap grows by one Elo a bot in reach.
 */
function worthOf(seeker: Rating, other: Rating, botsInReach: number): number {
  const gapError = Math.hypot(errorOf(seeker), errorOf(other));
  const focusElo = Math.hypot(0.4 * gapError, Math.min(botsInReach, MAX_CROWD_FOCUS_ELO));
  const nearness = 1 / (1 + ((seeker.rating - other.rating) / focusElo) ** 2) ** 2;
  // An opponent with a wider interval has more to gain from a game, so it counts up to twice as much.
  return nearness * Math.min((1 + errorOf(other)) / (1 + errorOf(seeker)), 2);
}

/**
 * How long a bot waits before it seeks its next pair of games. While it rests, others may still choose it.
 * Once it is no longer new, the rest doubles every 120 games. A wide interval cuts it to as little as a quarter,
 * but the rest of every bot reaches 12 hours in the end.
 *
 * @example
 * restMs({ rating: 1500, low: 1450, high: 1550, games: 600 }); // 32,000
 */
export function restMs(bot: Rating & Pick<Candidate, "games">): number {
  const certainty = Math.min(1, (SETTLED_ERROR_ELO / errorOf(bot)) ** 2);
  if (bot.games < (certainty < 1 ? UNCERTAIN_GAMES : NEW_GAMES)) return 0;
  const settledMs = BASE_REST_MS * 2 ** (bot.games / REST_DOUBLING_GAMES);
  return Math.round(Math.min(MAX_REST_MS, settledMs * Math.max(certainty, 0.25)));
}

const errorOf = ({ low, high }: Rating): number => (high - low) / (2 * Z_95);

/** How many of `byRating` are rated below `rating`. */
function placeOf(byRating: readonly Rating[], rating: number): number {
  let [from, to] = [0, byRating.length];
  while (from < to) {
    const middle = (from + to) >>> 1;
    if (byRating[middle].rating < rating) from = middle + 1;
    else to = middle;
  }
  return from;
}
