// A simulated ladder that runs the real fit and the real policy against a clock.
import { seededRandom } from "../../src/game/random.js";
import { fitRatings, UNRATED } from "../../src/rating/fit.js";
import { chooseOpponent, restMs } from "../../src/rating/pairing.js";
import { arenaOf, mean } from "./simulate.js";

/** How long a pair of games keeps its seeker busy. */
const PAIR_MS = 1000;

/** The bot whose rest ends first seeks a pair. Ratings are refitted only after every `refitGames` games. */
export function ladderOf(strengths, random, { refitGames = strengths.length, ...games } = {}) {
  const arena = arenaOf(strengths, random, games);
  const bots = arena.ids.map((id) => ({ id, ...UNRATED, games: 0, inPlay: false, dueMs: random() }));
  const met = new Map();
  const keyOf = (a, b) => Math.min(a, b) * bots.length + Math.max(a, b);
  const gamesBetween = (a, b) => met.get(keyOf(a, b)) ?? 0;
  let byRating = bots;
  const ladder = {
    arena,
    bots,
    games: 0,
    nowMs: 0,
    playPair() {
      const seeker = bots.reduce((first, bot) => (bot.dueMs < first.dueMs ? bot : first));
      const other = chooseOpponent(seeker, byRating, gamesBetween, random);
      arena.playPair(seeker.id, other.id);
      met.set(keyOf(seeker.id, other.id), gamesBetween(seeker.id, other.id) + 2);
      for (const counter of [seeker, other, ladder]) counter.games += 2;
      ladder.nowMs = seeker.dueMs;
      seeker.dueMs += PAIR_MS + restMs(seeker);
      if (ladder.games % refitGames >= 2) return;
      const { ratings } = fitRatings(arena.ids, arena.tallies());
      byRating = bots.map((bot) => Object.assign(bot, ratings.get(bot.id))).sort((a, b) => a.rating - b.rating);
    },
  };
  return ladder;
}

/** The share of all couples of bots that the ratings put in the wrong order (Kendall's distance). */
export function disorderOf(arena, strengths) {
  const { ratings } = fitRatings(arena.ids, arena.tallies());
  const isWrong = (a, b) => strengths[a] < strengths[b] !== ratings.get(a).rating < ratings.get(b).rating;
  return mean(arena.ids.flatMap((a) => arena.ids.slice(a + 1).map((b) => Number(isWrong(a, b)))));
}

/** The disorder after each of `budgets` games when the bots take turns to play a pair against anyone at random. */
export function randomPairingDisorder(strengths, budgets, seed) {
  const random = seededRandom(`random pairing ${seed}`);
  const arena = arenaOf(strengths, random);
  const bots = strengths.length;
  let pairs = 0;
  return budgets.map((games) => {
    for (; 2 * pairs < games; pairs++)
      arena.playPair(pairs % bots, (pairs + 1 + Math.floor(random() * (bots - 1))) % bots);
    return disorderOf(arena, strengths);
  });
}
