import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { seededRandom } from "../../src/game/random.js";
import { UNRATED } from "../../src/rating/fit.js";
import { chooseOpponent, MAX_REST_MS, restMs } from "../../src/rating/pairing.js";
import { disorderOf, ladderOf, randomPairingDisorder } from "./ladder.js";
import { mean, strengthsOf } from "./simulate.js";

const bot = (id, rating, more = {}) => {
  const { margin = 60, ...others } = more;
  return { id, rating, low: rating - margin, high: rating + margin, games: 200, inPlay: false, ...others };
};

/** The share of 1,000 choices in which the middle bot picks the first. */
function shareOfFirst(byRating, gamesBetween = () => 0) {
  const random = seededRandom("choices");
  const picksFirst = () => Number(chooseOpponent(byRating[1], byRating, gamesBetween, random) === byRating[0]);
  return mean(Array.from({ length: 1000 }, picksFirst));
}

describe("choosing an opponent", () => {
  test("finds somebody else whenever there is anybody", () => {
    const ratings = fc.array(fc.oneof(fc.constant(1500), fc.integer({ min: -5000, max: 8000 })), {
      minLength: 1,
      maxLength: 200,
      size: "max",
    });
    fc.assert(
      fc.property(ratings, fc.nat(), fc.nat(500), (values, seed, margin) => {
        const byRating = values.toSorted((a, b) => a - b).map((rating, id) => bot(id, rating, { margin }));
        const seeker = byRating[seed % values.length];
        const chosen = chooseOpponent(seeker, byRating, () => seed, seededRandom(seed));
        expect(chosen === undefined).toBe(values.length === 1);
        expect(chosen).not.toBe(seeker);
      }),
    );
    const [alone] = [bot(1, 1500)];
    expect(chooseOpponent(alone, [alone], () => 0, seededRandom(1))).toBeUndefined();
  });

  test("prefers the near, the uncertain, the free and the seldom met", () => {
    const seeker = bot(1, 1500);
    expect(shareOfFirst([bot(0, 1480), seeker, bot(2, 1520)])).toBeCloseTo(0.5, 1);
    expect(shareOfFirst([bot(0, 1480), seeker, bot(2, 1700)])).toBeGreaterThan(0.9);
    expect(shareOfFirst([bot(0, 1480, { margin: 400 }), seeker, bot(2, 1520)])).toBeGreaterThan(0.7);
    expect(shareOfFirst([bot(0, 1480), seeker, bot(2, 1520, { inPlay: 1 })])).toBeGreaterThan(0.7);
    expect(shareOfFirst([bot(0, 1480), seeker, bot(2, 1520)], (_, other) => (other === 2 ? 100 : 0))).toBeGreaterThan(
      0.9,
    );
  });

  test("looks at a few dozen of 10,000 bots", () => {
    const byRating = Array.from({ length: 10_000 }, (_, id) => bot(id, 1000 + id / 10));
    let looks = 0;
    chooseOpponent(byRating[5000], byRating, () => 0 * looks++, seededRandom(1));
    expect(looks).toBeGreaterThan(10);
    expect(looks).toBeLessThan(40);
  });

  test("orders 50 bots (spread 600 Elo) as well as random pairing does with twice the games", () => {
    const runs = Array.from({ length: 12 }, (_, seed) => {
      const random = seededRandom(seed);
      const strengths = strengthsOf(50, 600, random);
      const ladder = ladderOf(strengths, random, { refitGames: 300 });
      while (ladder.games < 3000) ladder.playPair();
      return disorderOf(ladder.arena, strengths) - randomPairingDisorder(strengths, [6000], seed)[0];
    });
    expect(mean(runs)).toBeLessThanOrEqual(0);
  });
});

describe("resting", () => {
  test("is nil for the new and the uncertain, and longer once settled", () => {
    expect(restMs({ ...UNRATED, games: 0 })).toBe(0);
    expect(restMs(bot(1, 1500, { games: 60, margin: 200 }))).toBe(0);
    expect(restMs(bot(1, 1500, { games: 600, margin: 50 }))).toBe(32_000);
    expect(restMs(bot(1, 1500, { games: 600, margin: 200 }))).toBeLessThan(32_000);
  });

  test.each([2200, 1e9])("is longest after %i games even if the interval never narrowed", (games) => {
    expect(restMs({ ...UNRATED, games })).toBe(MAX_REST_MS);
  });

  test("five bots play steadily for their first hour, and little in a year", () => {
    const ladder = ladderOf([-900, -300, 200, 300, 2000], seededRandom("house"), { refitGames: 50 });
    let longestPauseMs = 0;
    while (ladder.nowMs < 3_600_000) {
      const beforeMs = ladder.nowMs;
      ladder.playPair();
      longestPauseMs = Math.max(longestPauseMs, ladder.nowMs - beforeMs);
    }
    expect(longestPauseMs).toBeLessThan(90_000);
    while (ladder.nowMs < 365 * 86_400_000) ladder.playPair();
    expect(ladder.games).toBeLessThan(15_000);
  });
});
