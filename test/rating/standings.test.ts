import { expect, test } from "vitest";
import { standingsOf } from "../../src/rating/standings.js";
import { emptyTally } from "../../src/rating/tally.js";

const entrantsOf = (...names) => names.map((name, at) => ({ id: at + 1, name }));
const tally = (red, yellow, counts) => ({ ...emptyTally(red, yellow), ...counts });
const even = (a, b, wins, losses, more = {}) => [
  tally(a, b, { redWins: wins, yellowWins: losses, ...more }),
  tally(b, a, { redWins: losses, yellowWins: wins, ...more }),
];
const ranksOf = (standings) => standings.map(({ rank, name }) => `${rank} ${name}`).join(", ");

test("a row counts both colours, and the forfeits of its own bot", () => {
  const tallies = [
    tally(1, 2, { redWins: 3, draws: 1, yellowWins: 1, yellowForfeits: 2 }),
    tally(2, 1, { redWins: 1, yellowWins: 4, redForfeits: 1, yellowForfeits: 1 }),
  ];
  const [alpha, beta] = standingsOf(
    [
      { id: 2, name: "beta", unplayed: 4 },
      { id: 1, name: "alpha" },
    ],
    tallies,
    "points",
  );
  expect(alpha).toMatchObject({
    rank: 1,
    id: 1,
    games: 10,
    wins: 7,
    draws: 1,
    losses: 2,
    forfeits: 1,
    unplayed: 0,
    points: 7.5,
  });
  expect(beta).toMatchObject({
    rank: 2,
    wins: 2,
    losses: 7,
    forfeits: 3,
    unplayed: 4,
    points: 2.5,
    provisional: false,
  });
  expect(alpha.rating + beta.rating).toBe(3000);
  expect([alpha.rating, alpha.low, alpha.high].every(Number.isInteger)).toBe(true);
});

test("a tie on points goes to the games among the tied", () => {
  const wins = [
    [2, 1],
    [1, 3],
    [1, 4],
    [2, 3],
    [4, 2],
    [3, 4],
  ].flatMap(([a, b]) => even(a, b, 1, 0));
  expect(ranksOf(standingsOf(entrantsOf("a", "b", "c", "d"), wins, "points"))).toBe("1 b, 2 a, 3 c, 4 d");
});

test.each(["points", "rating"])("equal records share a rank by %s, and the next rank is skipped", (rankBy) => {
  const wins = [
    [1, 2],
    [2, 3],
    [3, 1],
    [1, 4],
    [2, 4],
    [3, 4],
  ].flatMap(([a, b]) => even(a, b, 1, 0));
  const standings = standingsOf(entrantsOf("bot-10", "bot-9", "bot-2", "bot-1"), wins, rankBy);
  expect(ranksOf(standings)).toBe("1 bot-2, 1 bot-9, 1 bot-10, 4 bot-1");
});

test("a provisional bot stands at its interval's low end, repeats do not lift the mark, and one without games is last", () => {
  const tallies = [...even(1, 2, 15, 5), ...even(3, 1, 100, 0, { repeats: 99 })];
  const standings = standingsOf(entrantsOf("alpha", "beta", "lucky", "idle"), tallies, "rating", {
    provisionalBelow: 20,
  });
  expect(ranksOf(standings)).toBe("1 alpha, 2 lucky, 3 beta, 4 idle");
  expect(standings.map(({ provisional }) => provisional)).toEqual([false, true, false, true]);
  expect(standings[1].rating).toBeGreaterThan(standings[0].rating);
});

test("if all are provisional, the best of them leads", () => {
  const standings = standingsOf(entrantsOf("alpha", "beta", "idle"), even(2, 1, 1, 0), "rating", {
    provisionalBelow: 20,
  });
  expect(ranksOf(standings)).toBe("1 beta, 2 alpha, 3 idle");
});

test("a retired bot links its opponents and counts in their records, but has no row and no part in the mean", () => {
  const standings = standingsOf(
    entrantsOf("alpha", "beta"),
    [...even(1, 99, 10, 40), ...even(2, 99, 25, 25)],
    "rating",
  );
  expect(ranksOf(standings)).toBe("1 beta, 2 alpha");
  expect(standings.map(({ games }) => games)).toEqual([100, 100]);
  expect(standings[0].rating + standings[1].rating).toBe(3000);
  expect(standings[0].rating - standings[1].rating).toBeGreaterThan(230);
});
