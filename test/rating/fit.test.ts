import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { seededRandom } from "../../src/game/random.js";
import { fieldOf } from "../../src/rating/field.js";
import { fitRatings } from "../../src/rating/fit.js";
import { Precision } from "../../src/rating/precision.js";
import { fitStrengths } from "../../src/rating/strengths.js";
import { emptyTally } from "../../src/rating/tally.js";
import { exactVariances, sampledVariances } from "../../src/rating/variance.js";
import {
  arenaOf,
  coveredShare,
  mean,
  playNeighbours,
  playRoundRobin,
  roundRobinCoverage,
  strengthsOf,
} from "./simulate.js";

const tally = (red, yellow, redWins, draws, yellowWins, repeats = 0) => ({
  ...emptyTally(red, yellow),
  redWins,
  draws,
  yellowWins,
  repeats,
});
const widthOf = ({ low, high }) => high - low;

const IDS = [2, 3, 50, 51, 999, 2 ** 40];
const count = fc.oneof(fc.constant(0), fc.nat(5), fc.nat(1_000_000));
const anyTallies = fc
  .uniqueArray(fc.tuple(fc.constantFrom(...IDS), fc.constantFrom(...IDS), count, count, count), {
    selector: ([red, yellow]) => `${red} ${yellow}`,
    maxLength: 20,
  })
  .map((rows) => rows.map((row) => tally(...row)));

describe("ratings", () => {
  test("a score of 75% is a lead of 191 Elo, with the binomial error", () => {
    const { ratings, firstMoveElo } = fitRatings([1, 2], [tally(1, 2, 7500, 0, 2500), tally(2, 1, 2500, 0, 7500)]);
    expect(ratings.get(1).rating - ratings.get(2).rating).toBeCloseTo(400 * Math.log10(3), 1);
    expect(widthOf(ratings.get(1))).toBeCloseTo((1.96 * 173.72) / Math.sqrt(20_000 * 0.75 * 0.25), 1);
    expect(firstMoveElo).toBeCloseTo(0, 3);
  });

  test("wins that come from moving first go to the first move, not to whoever had Red more often", () => {
    const { ratings, firstMoveElo } = fitRatings([1, 2], [tally(1, 2, 7500, 0, 2500), tally(2, 1, 750, 0, 250)]);
    expect(firstMoveElo).toBeCloseTo(191, 0);
    expect(ratings.get(1).rating).toBeCloseTo(1500, 0);
  });

  test("any results give finite ratings with mean 1500, the same to the last bit in any order", () => {
    fc.assert(
      fc.property(anyTallies, (tallies) => {
        const fit = fitRatings(IDS, tallies);
        for (const { rating, low, high } of fit.ratings.values()) {
          expect(Number.isFinite(low + high) && low < rating && rating < high).toBe(true);
        }
        expect(mean([...fit.ratings.values()].map(({ rating }) => rating))).toBeCloseTo(1500, 6);
        expect(fitRatings(IDS.toReversed(), tallies.toReversed()).ratings).toEqual(fit.ratings);
      }),
    );
  });

  test("the fit reaches the summit, however lopsided the results", () => {
    fc.assert(
      fc.property(anyTallies, (tallies) => {
        const field = fieldOf(tallies);
        const { parameters, slopes, information, prior } = fitStrengths(field);
        const gradient = slopes.map((slope, at) => slope - prior[at] * parameters[at]);
        const stepLeft = new Precision(field, information, prior).solve(gradient, 1e-18);
        expect(Math.max(...stepLeft.map(Math.abs))).toBeLessThan(0.003);
      }),
    );
  });

  test("a chain of perfect scores keeps its order", () => {
    const ids = Array.from({ length: 40 }, (_, id) => id);
    const { ratings } = fitRatings(
      ids,
      ids.slice(1).flatMap((id) => [tally(id, id - 1, 500, 0, 0), tally(id - 1, id, 0, 0, 500)]),
    );
    for (const id of ids.slice(1)) expect(ratings.get(id).rating).toBeGreaterThan(ratings.get(id - 1).rating + 50);
  });

  test("a bot without games stands at 1500 and changes nobody's figures", () => {
    const tallies = [tally(1, 2, 6, 1, 3), tally(2, 1, 4, 1, 5)];
    const { ratings } = fitRatings([1, 2, 3], tallies);
    expect(ratings.get(3).rating).toBe(1500);
    expect(widthOf(ratings.get(3))).toBeGreaterThan(2000);
    expect(ratings.get(1)).toEqual(fitRatings([1, 2], tallies).ratings.get(1));
    expect(fitRatings([], [])).toMatchObject({ ratings: new Map(), firstMoveElo: 0 });
  });
});

describe("intervals", () => {
  test("one game replayed 1,000 times tells what it told once", () => {
    const once = fitRatings([1, 2], [tally(1, 2, 1, 0, 0), tally(2, 1, 0, 1, 0)]);
    expect(fitRatings([1, 2], [tally(1, 2, 1000, 0, 0, 999), tally(2, 1, 0, 1000, 0, 999)]).ratings).toEqual(
      once.ratings,
    );
  });

  test("groups that never met stay wide, however much they play among themselves", () => {
    const { ratings } = fitRatings(
      [1, 2, 3, 4],
      [
        [1, 2],
        [2, 1],
        [3, 4],
        [4, 3],
      ].map(([red, yellow]) => tally(red, yellow, 5000, 0, 5000)),
    );
    expect(widthOf(ratings.get(1))).toBeGreaterThan(500);
  });

  test.each([
    { bots: 4, games: 10, spread: 200, drawRate: 0 },
    { bots: 8, games: 10, spread: 400, drawRate: 0.1 },
    { bots: 8, games: 10, spread: 100, drawRate: 0.9 },
    { bots: 20, games: 4, spread: 200, drawRate: 0.6 },
  ])("cover 93 to 97% of true strengths: %o", (field) => {
    const covered = roundRobinCoverage(field, 2400 / field.bots);
    expect(covered).toBeGreaterThan(0.93);
    expect(covered).toBeLessThan(0.97);
  });

  test("cover as well in a field too big for exact variances", () => {
    const random = seededRandom("big");
    const strengths = strengthsOf(2000, 300, random);
    const arena = arenaOf(strengths, random, { drawRate: 0.5 });
    playNeighbours(arena, 15, 2000, random);
    const covered = coveredShare(fitRatings(arena.ids, arena.tallies()).ratings, strengths);
    expect(covered).toBeGreaterThan(0.93);
    expect(covered).toBeLessThan(0.97);
  });

  test("sampled widths are near the exact ones, also for an island", () => {
    const random = seededRandom("island");
    const arena = arenaOf(strengthsOf(150, 200, random), random);
    playRoundRobin(arena, 2, arena.ids.slice(3));
    playRoundRobin(arena, 2000, [0, 1, 2]);
    const field = fieldOf(arena.tallies());
    const { information, prior } = fitStrengths(field);
    const precision = new Precision(field, information, prior);
    const anchor = new Float64Array(151).fill(1 / 150, 0, 150);
    const exact = exactVariances(precision, anchor);
    const ratios = [...sampledVariances(precision, anchor)].map((variance, node) => Math.sqrt(variance / exact[node]));
    expect(Math.min(...ratios)).toBeGreaterThan(0.75);
    expect(Math.max(...ratios)).toBeLessThan(1.25);
    expect(mean(ratios)).toBeCloseTo(1, 1);
  });
});
