// The statistics' speed and their behaviour in seeded simulation. Name sections to run only those:
// `npm run bench -- rating speed coverage pinned sprt order idle`.
import { seededRandom } from "../../src/game/random.js";
import { fitRatings } from "../../src/rating/fit.js";
import { chooseOpponent, MAX_REST_MS } from "../../src/rating/pairing.js";
import { driftOf, pinnedCoverage } from "../rating/joining.js";
import { disorderOf, ladderOf, randomPairingDisorder } from "../rating/ladder.js";
import {
  arenaOf,
  coveredShare,
  mean,
  playNeighbours,
  roundRobinCoverage,
  sprtErrors,
  strengthsOf,
} from "../rating/simulate.js";

const percent = (share, digits = 1) => `${(100 * share).toFixed(digits)}%`;

function cpuMs(work) {
  const before = process.cpuUsage();
  work();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000;
}

function speed() {
  console.log("CPU time of a fit (best of 3), and of choosing an opponent");
  for (const [bots, pairs, reach] of [
    [30, 60, 30],
    [100, 100, 100],
    [1000, 350, 1000],
    [1000, 250, 100],
    [10_000, 25, 10_000],
    [10_000, 25, 1000],
  ]) {
    const random = seededRandom(bots);
    const arena = arenaOf(
      strengthsOf(bots, 400, random).sort((a, b) => a - b),
      random,
    );
    playNeighbours(arena, pairs, reach, random);
    const tallies = arena.tallies();
    let ratings;
    const fitMs = Math.min(...[1, 2, 3].map(() => cpuMs(() => ({ ratings } = fitRatings(arena.ids, tallies)))));
    const byRating = arena.ids.map((id) => ({ id, ...ratings.get(id), games: 100, inPlay: false }));
    byRating.sort((a, b) => a.rating - b.rating);
    const choiceUs =
      cpuMs(() => {
        for (let at = 0; at < 10_000; at++) chooseOpponent(byRating[at % bots], byRating, () => 0, random);
      }) / 10;
    console.log(
      `  ${bots} bots, ${tallies.length} tallies within ${reach} places: ${fitMs.toFixed(1)} ms, ${choiceUs.toFixed(1)} µs`,
    );
  }
}

function coverage() {
  console.log(
    "Coverage of 95% intervals in round-robins (spread 200 Elo), with 0, 30, 60 and 90% draws between equals",
  );
  for (const [bots, games] of [
    [2, 10],
    [2, 100],
    [3, 10],
    [4, 2],
    [4, 10],
    [8, 10],
    [20, 4],
  ]) {
    const shares = [0, 0.3, 0.6, 0.9].map((drawRate) =>
      roundRobinCoverage({ bots, games, spread: 200, drawRate }, 4000 / bots),
    );
    console.log(`  ${bots} bots, ${games} games a pairing: ${shares.map((share) => percent(share)).join(" ")}`);
  }
  console.log("…and on five ladders of 1,000 bots (spread 400 Elo)");
  const budgets = [50, 100, 200];
  const runs = Array.from({ length: 5 }, (_, seed) => {
    const random = seededRandom(`big ladder ${seed}`);
    const strengths = strengthsOf(1000, 400, random);
    const ladder = ladderOf(strengths, random, { refitGames: 4000 });
    return budgets.map((games) => {
      while (ladder.games < 500 * games) ladder.playPair();
      return coveredShare(fitRatings(ladder.arena.ids, ladder.arena.tallies()).ratings, strengths);
    });
  });
  for (const [at, games] of budgets.entries())
    console.log(`  ${games} games a bot: ${percent(mean(runs.map((shares) => shares[at])))}`);
}

function pinned() {
  const RUNS = 20;
  const report = (text, isMet) => {
    console.log(`  ${text}: ${isMet ? "pass" : "MISS"}`);
    if (!isMet) process.exitCode = 1;
  };
  console.log(`How far a bot with 400 games moves when others join, in ${RUNS} runs. Each must be under 60.`);
  for (const elo of [-300, 0, 350]) {
    for (const [joining, gap] of [10, 100].flatMap((count) => [
      [count, -800],
      [count, 800],
    ])) {
      const moves = Array.from({ length: RUNS }, (_, seed) => driftOf({ elo, joining, gap }, seed));
      const largest = Math.max(...moves.map(Math.abs));
      const figures = `mean ${mean(moves).toFixed(0)}, largest ${largest.toFixed(0)}`;
      report(`at ${1500 + elo}, ${joining} join at ${1500 + elo + gap}: ${figures}`, largest < 60);
    }
  }
  console.log("Coverage of the distance from the anchor on a ladder (spread 300 Elo). It must be from 93 to 97%.");
  for (const [bots, games, runs] of [
    [6, 100, 1000],
    [6, 400, 600],
    [20, 200, 400],
    [50, 200, 200],
  ]) {
    const share = pinnedCoverage({ bots, games, spread: 300 }, runs);
    report(`${bots} bots, ${games} games each: ${percent(share)}`, share >= 0.93 && share <= 0.97);
  }
}

function sprt() {
  console.log("SPRT's errors in 2,000 runs at each bound (standard error 0.5%)");
  for (const [elo0, elo1, drawRate] of [
    [0, 30, 0.3],
    [0, 50, 0],
    [0, 50, 0.9],
    [-50, 50, 0.3],
    [0, 200, 0.1],
    [0, 600, 0],
  ]) {
    const { alpha, beta } = sprtErrors({ elo0, elo1, drawRate }, 2000);
    console.log(`  ${elo0},${elo1} with ${percent(drawRate, 0)} draws: α ${percent(alpha)}, β ${percent(beta)}`);
  }
}

function order() {
  console.log(
    "50 bots, 200 fields each: couples in the wrong order, ladder against random pairing with twice the games",
  );
  const budgets = [1000, 2500, 5000];
  for (const spread of [200, 400, 600]) {
    const runs = Array.from({ length: 200 }, (_, seed) => {
      const random = seededRandom(seed);
      const strengths = strengthsOf(50, spread, random);
      const ladder = ladderOf(strengths, random, { refitGames: 100 });
      const atRandom = randomPairingDisorder(
        strengths,
        budgets.map((games) => 2 * games),
        seed,
      );
      return budgets.map((games, at) => {
        while (ladder.games < games) ladder.playPair();
        const { ratings } = fitRatings(ladder.arena.ids, ladder.arena.tallies());
        return [disorderOf(ladder.arena, strengths), atRandom[at], coveredShare(ratings, strengths)];
      });
    });
    budgets.forEach((games, at) => {
      const [ladder, atRandom, covered] = [0, 1, 2].map((figure) => mean(runs.map((run) => run[at][figure])));
      console.log(
        `  spread ${spread} Elo, ${games} games: ${percent(ladder, 2)} against ${percent(atRandom, 2)}; coverage ${percent(covered)}`,
      );
    });
  }
}

function idle() {
  console.log(
    `Games so far in an idle arena. At the longest rest, each bot adds ${(2 * 86_400_000) / MAX_REST_MS} a day.`,
  );
  for (const strengths of [[-900, -300, 200, 300, 1200], strengthsOf(50, 400, seededRandom("idle"))]) {
    const ladder = ladderOf(strengths, seededRandom("idle"), { refitGames: 10 * strengths.length });
    const totals = Object.entries({ minute: 1 / 60, hour: 1, day: 24, month: 720, year: 8760 }).map(([span, hours]) => {
      while (ladder.nowMs < hours * 3_600_000) ladder.playPair();
      return `${span} ${ladder.games}`;
    });
    console.log(`  ${strengths.length} bots: ${totals.join(", ")}`);
  }
}

const wanted = process.argv.slice(2);
for (const section of [speed, coverage, pinned, sprt, order, idle]) {
  if (wanted.length === 0 || wanted.includes(section.name)) section();
}
