// Simulated bots of known strength, for the tests and the benchmark.
import { seededRandom } from "../../src/game/random.js";
import { expectedScore } from "../../src/rating/elo.js";
import { fitRatings } from "../../src/rating/fit.js";
import { sprt } from "../../src/rating/sprt.js";
import { emptyTally } from "../../src/rating/tally.js";

export const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
export const normal = (random) => Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());

/** Strengths in Elo, with mean 0 and a standard deviation of about `spread`. */
export function strengthsOf(bots, spread, random) {
  const strengths = Array.from({ length: bots }, () => spread * normal(random));
  const centre = mean(strengths);
  return strengths.map((strength) => strength - centre);
}

/** The score of one game for a bot that leads by `elo`. Between equals, `drawRate` of the games are drawn. */
export function playGame(elo, drawRate, random) {
  const expected = expectedScore(elo);
  const drawChance = 2 * drawRate * Math.min(expected, 1 - expected);
  const roll = random();
  return roll < drawChance ? 0.5 : Number(roll < expected + drawChance / 2);
}

/** Bots 0, 1, … of the given strengths, and the tallies of their games so far. */
export function arenaOf(strengths, random, { drawRate = 0.1, firstMoveElo = 50 } = {}) {
  const byPairing = new Map();
  const play = (red, yellow) => {
    const key = red * strengths.length + yellow;
    if (!byPairing.has(key)) byPairing.set(key, emptyTally(red, yellow));
    const score = playGame(strengths[red] - strengths[yellow] + firstMoveElo, drawRate, random);
    byPairing.get(key)[["yellowWins", "draws", "redWins"][2 * score]]++;
  };
  return {
    ids: strengths.map((_, id) => id),
    tallies: () => [...byPairing.values()],
    playPair(a, b) {
      play(a, b);
      play(b, a);
    },
  };
}

export function playRoundRobin(arena, games, ids = arena.ids) {
  for (const a of ids) {
    for (const b of ids) for (let pair = 0; a < b && pair < games / 2; pair++) arena.playPair(a, b);
  }
}

/** Each bot plays `pairs` pairs against bots at most `reach` places stronger or weaker. Strengths must be sorted. */
export function playNeighbours(arena, pairs, reach, random) {
  for (const a of arena.ids) {
    for (let pair = 0; pair < pairs; ) {
      const b = a + Math.round((2 * random() - 1) * reach);
      if (b === a || b < 0 || b >= arena.ids.length) continue;
      arena.playPair(a, b);
      pair++;
    }
  }
}

/** The share of bots whose interval holds their true strength. */
export const coveredShare = (ratings, strengths) =>
  mean(strengths.map((elo, id) => Number(ratings.get(id).low <= 1500 + elo && 1500 + elo <= ratings.get(id).high)));

export function roundRobinCoverage({ bots, games, spread, drawRate }, runs) {
  const random = seededRandom(`coverage ${bots} ${games} ${spread} ${drawRate}`);
  const shares = Array.from({ length: runs }, () => {
    const strengths = strengthsOf(bots, spread, random);
    const arena = arenaOf(strengths, random, { drawRate });
    playRoundRobin(arena, games);
    return coveredShare(fitRatings(arena.ids, arena.tallies()).ratings, strengths);
  });
  return mean(shares);
}

/** One SPRT between bots `elo` apart. */
export function runSprt({ elo, elo0, elo1, drawRate }, random) {
  const counts = [0, 0, 0, 0, 0];
  for (let pairs = 1; ; pairs++) {
    counts[2 * (playGame(elo, drawRate, random) + playGame(elo, drawRate, random))]++;
    const { verdict } = sprt(counts, elo0, elo1);
    if (verdict !== "undecided") return { verdict, pairs };
  }
}

/** How often the test passes a bot that is at `elo0` (α) and rejects one that is at `elo1` (β). */
export function sprtErrors(test, runs) {
  const random = seededRandom(`sprt ${test.elo0} ${test.elo1} ${test.drawRate}`);
  const shareOf = (elo, verdict) =>
    mean(Array.from({ length: runs }, () => Number(runSprt({ ...test, elo }, random).verdict === verdict)));
  return { alpha: shareOf(test.elo0, "passed"), beta: shareOf(test.elo1, "rejected") };
}
