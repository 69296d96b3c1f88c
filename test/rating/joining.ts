// What becomes of ratings on a simulated ladder when other bots join, or feed one of them.
import { seededRandom } from "../../src/game/random.js";
import { forPairing } from "../../src/rating/anchor.js";
import { fitRatings, UNRATED } from "../../src/rating/fit.js";
import { chooseOpponent, restMs } from "../../src/rating/pairing.js";
import { arenaOf, mean, normal, strengthsOf } from "./simulate.js";

/** Roughly the five house bots, with greedy first, as Elo above greedy. */
const HOUSE = [0, -650, 300, 400, 1000];
export const PINNED = { anchor: { id: 0, rating: 1500 } };

/** A ladder with the real fit and pairing, whose bots join when they are told to. */
function growingLadder(strengths, random) {
  const arena = arenaOf(strengths, random);
  const bots = [];
  const met = new Map();
  const keyOf = (a, b) => Math.min(a, b) * strengths.length + Math.max(a, b);
  let [byRating, nowMs, pairs] = [[], 0, 0];
  function refit() {
    const { ratings } = fitRatings(arena.ids.slice(0, bots.length), arena.tallies(), PINNED);
    const seen = forPairing(bots.map(({ id }) => ({ ...ratings.get(id), pinned: id === PINNED.anchor.id })));
    byRating = bots.map((bot) => Object.assign(bot, seen[bot.id])).sort((a, b) => a.rating - b.rating);
    return ratings;
  }
  return {
    bots,
    /** Lets the first `count` bots play until `isDone`, and returns their ratings. */
    play(count, isDone) {
      while (bots.length < count)
        bots.push({ id: bots.length, ...UNRATED, games: 0, inPlay: false, dueMs: nowMs + random() });
      refit();
      for (let refitAt = pairs + count; !isDone(); pairs++) {
        const seeker = bots.reduce((first, bot) => (bot.dueMs < first.dueMs ? bot : first));
        const other = chooseOpponent(seeker, byRating, (a, b) => met.get(keyOf(a, b)) ?? 0, random);
        arena.playPair(seeker.id, other.id);
        met.set(keyOf(seeker.id, other.id), (met.get(keyOf(seeker.id, other.id)) ?? 0) + 2);
        for (const bot of [seeker, other]) bot.games += 2;
        nowMs = seeker.dueMs;
        seeker.dueMs += 1000 + restMs(seeker);
        if (pairs < refitAt) continue;
        refit();
        refitAt = pairs + count + bots.at(-1).games * count * 0.15;
      }
      return refit();
    },
  };
}

/** How far a bot with 400 games moves while `joining` bots, `gap` Elo from it, come and play 100 games each. */
export function driftOf({ elo, joining, gap }, seed) {
  const random = seededRandom(`drift ${elo} ${joining} ${gap} ${seed}`);
  const strengths = [...HOUSE, elo, ...Array.from({ length: joining }, () => elo + gap + 100 * normal(random))];
  const { bots, play } = growingLadder(strengths, random);
  const id = HOUSE.length;
  const before = play(id + 1, () => bots[id].games >= 400).get(id);
  const after = play(strengths.length, () => bots.at(-1).games >= 100).get(id);
  return after.rating - before.rating;
}

/** The share of intervals that hold a bot's true distance from the anchor. */
export function pinnedCoverage({ bots: count, games, spread }, runs) {
  const random = seededRandom(`pinned coverage ${count} ${games} ${spread}`);
  const shares = Array.from({ length: runs }, () => {
    const strengths = strengthsOf(count, spread, random);
    const { bots, play } = growingLadder(strengths, random);
    const ratings = play(count, () => bots.reduce((sum, bot) => sum + bot.games, 0) >= games * count);
    const holds = ({ low, high }, rating) => Number(low <= rating && rating <= high);
    return mean(bots.slice(1).map(({ id }) => holds(ratings.get(id), 1500 + strengths[id] - strengths[0])));
  });
  return mean(shares);
}
