import { expect, test } from "vitest";
import { seededRandom } from "../../src/game/random.js";
import { asShown, forPairing } from "../../src/rating/anchor.js";
import { fieldOf } from "../../src/rating/field.js";
import { fitRatings } from "../../src/rating/fit.js";
import { chooseOpponent } from "../../src/rating/pairing.js";
import { standingsOf } from "../../src/rating/standings.js";
import { fitStrengths } from "../../src/rating/strengths.js";
import { exactVariances, precisionOf, sampledVariances } from "../../src/rating/variance.js";
import { pinned } from "../../src/store/migrations/005-ratings.js";
import { draftTournament } from "../../src/tournament/draft.js";
import { driftOf, PINNED, pinnedCoverage } from "./joining.js";
import { arenaOf, mean, playNeighbours, playRoundRobin, strengthsOf } from "./simulate.js";

test("an anchor moves the scale and keeps the gaps, and one without games leaves the mean at 1500", () => {
  const arena = arenaOf([0, 200, 400], seededRandom(1));
  playRoundRobin(arena, 40);
  const fit = (anchor) => fitRatings([0, 1, 2, 9], arena.tallies(), { anchor });
  const [free, fixed] = [fit(undefined), fit({ id: 1, rating: 1000 })];
  expect(fixed.ratings.get(1)).toEqual({ rating: 1000, low: 1000, high: 1000 });
  const { rating, high } = fixed.ratings.get(2);
  expect(rating - 1000).toBeCloseTo(free.ratings.get(2).rating - free.ratings.get(1).rating);
  expect(free.leads([[2, 1]])).toMatchObject([
    { elo: expect.closeTo(rating - 1000), error95: expect.closeTo(high - rating) },
  ]);
  expect(fit({ id: 9, rating: 0 }).ratings).toEqual(free.ratings);
});

test.each([-800, 800])("100 bots that join %i Elo away hardly move a settled bot", (gap) => {
  expect(mean([0, 1, 2].map((seed) => Math.abs(driftOf({ elo: 350, joining: 100, gap }, seed))))).toBeLessThan(45);
});

test("intervals cover the distance from the anchor on a ladder", () => {
  expect(Math.abs(pinnedCoverage({ bots: 6, games: 100, spread: 300 }, 300) - 0.95)).toBeLessThan(0.02);
});

test("the ladder chooses the anchor as often as another bot of its rating", () => {
  const rows = [0, 1, 2]
    .map((id) => ({ id, rating: 1500, low: 1400, high: 1600, games: 50, inPlay: false, pinned: id === 0 }))
    .map(asShown);
  const [seen, random] = [forPairing(rows), seededRandom(3)];
  const chosen = Array.from({ length: 1000 }, () => chooseOpponent(seen[2], seen, () => 0, random));
  expect(mean(chosen.map(({ pinned }) => Number(pinned)))).toBeCloseTo(0.5, 1);
  expect(seen.map(asShown)).toEqual(rows);
});

test("a large field's sampled widths from the anchor are near the exact ones", () => {
  const random = seededRandom(2);
  const arena = arenaOf(
    strengthsOf(200, 400, random).sort((a, b) => a - b),
    random,
  );
  playNeighbours(arena, 30, 40, random);
  const field = fieldOf(arena.tallies());
  const { information, prior } = fitStrengths(field);
  const [precision, shares] = [precisionOf(field, information, prior), prior.map((_, at) => Number(at === 50))];
  const [exact, sampled] = [exactVariances, sampledVariances].map((variances) => variances(precision, shares));
  expect(sampled[50]).toBe(0);
  for (const node of arena.ids)
    if (node !== 50) expect(Math.abs(Math.sqrt(sampled[node] / exact[node]) - 1)).toBeLessThan(0.15);
});

test("no bot stands above one whose whole interval is higher", () => {
  for (let seed = 0; seed < 200; seed++) {
    const random = seededRandom(seed);
    const arena = arenaOf(strengthsOf(8, 600, random), random);
    for (const id of arena.ids.slice(1)) playRoundRobin(arena, 2 + 40 * random() ** 2, [id, Math.floor(id * random())]);
    const fit = fitRatings(arena.ids, arena.tallies(), PINNED);
    const entrants = arena.ids.map((id) => ({ id, name: `bot-${id}` }));
    const rows = standingsOf(entrants, arena.tallies(), "rating", { fit, provisionalBelow: 20 });
    expect(rows.filter((row, at) => rows.slice(at).some(({ low }) => low > row.high))).toEqual([]);
  }
});

test("an anchor is written as NAME=RATING", () => {
  expect(draftTournament({ anchor: "my bot = -20.5" }, 2).plan.anchor).toEqual({ name: "my bot", rating: -20.5 });
  for (const anchor of ["greedy", "greedy=", "=1500", "greedy=high"])
    expect(() => draftTournament({ anchor }, 2)).toThrow(/greedy=1500/);
});

test("the migration takes out a climb that newcomers caused, even while the anchor has no new point", () => {
  const truth = new Map([
    [1, 1500],
    [2, 1700],
    [3, 1300],
  ]);
  const points = [];
  function record(at, versions) {
    const centre = mean([...truth.values()]);
    for (const version of versions) {
      const rating = 1500 + truth.get(version) - centre;
      points.push({ version, rules: "7x6", games: at, at, rating, low: rating - 30, high: rating + 30 });
    }
  }
  record(100, [1, 2, 3]);
  for (let version = 4; version < 14; version++) {
    truth.set(version, 800);
    record(100 * version, [version]);
  }
  record(2000, [2]);
  truth.delete(3);
  truth.set(14, 1900);
  record(3000, [14]);
  record(4000, [2]);
  const of = (version, list) =>
    list.filter((point) => point.version === version).map(({ rating }) => Math.round(rating));
  expect(of(2, points)[1]).toBeGreaterThan(2200);
  const moved = pinned(points, new Set([1]), new Map([[3, 2500]]));
  expect([of(1, moved), of(2, moved), of(13, moved), of(14, moved)]).toEqual([
    [1500],
    [1700, 1700, 1700],
    [800],
    [1900],
  ]);
  expect(pinned(points, new Set([99]), new Map())).toEqual(points);
});
