import fc from "fast-check";
import { expect, test } from "vitest";
import { seededRandom } from "../../src/game/random.js";
import { matchOf } from "../../src/rating/match.js";
import { mean, playGame } from "./simulate.js";

const expectWithinOnePercent = (actual, expected) => expect(Math.abs(actual / expected - 1)).toBeLessThan(0.01);

test("figures agree with those of fastchess", () => {
  const games = matchOf([96, 111, 136]);
  expectWithinOnePercent(games.elo, 40.7);
  expectWithinOnePercent(games.error95, 30.43);
  const pairs = matchOf([332, 433, 498, 333, 334]);
  expectWithinOnePercent(pairs.elo, -8.64);
  expectWithinOnePercent(pairs.error95, 10.33);
  expectWithinOnePercent(pairs.los, 0.0505);
});

test.each([
  [1, 726, 1],
  [0, 0, 500],
  [500, 0, 0],
  [0, 0, 0],
])("%i wins, %i losses and %i draws give finite figures", (wins, losses, draws) => {
  for (const { elo, error95, los } of [matchOf([losses, draws, wins]), matchOf([losses, 0, draws, 0, wins])]) {
    expect(Number.isFinite(elo + error95) && error95 > 0).toBe(true);
    expect(Math.sign(elo)).toBe(Math.sign(wins - losses));
    expect(Math.sign(los - 0.5)).toBe(Math.sign(wins - losses));
  }
});

test("swapping the bots mirrors the result", () => {
  fc.assert(
    fc.property(fc.array(fc.nat(300), { minLength: 5, maxLength: 5 }), (counts) => {
      const [match, mirrored] = [matchOf(counts), matchOf(counts.toReversed())];
      expect(match.elo).toBeCloseTo(-mirrored.elo, 6);
      expect(match.error95).toBeCloseTo(mirrored.error95, 6);
      expect(match.los + mirrored.los).toBeCloseTo(1, 9);
      expect(match.los >= 0 && match.los <= 1).toBe(true);
    }),
  );
});

test.each([
  [20, 50, 0.1],
  [100, 200, 0.3],
  [100, 10, 0.9],
])("%i pairs at a lead of %i Elo and draw rate %f cover it 93 to 97 times in 100", (pairs, lead, drawRate) => {
  const random = seededRandom(pairs);
  const hits = Array.from({ length: 3000 }, () => {
    const counts = [0, 0, 0, 0, 0];
    for (let pair = 0; pair < pairs; pair++)
      counts[2 * (playGame(lead, drawRate, random) + playGame(lead, drawRate, random))]++;
    const { elo, error95 } = matchOf(counts);
    return Number(Math.abs(elo - lead) <= error95);
  });
  expect(mean(hits)).toBeGreaterThan(0.93);
  expect(mean(hits)).toBeLessThan(0.97);
});
