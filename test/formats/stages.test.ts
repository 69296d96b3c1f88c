import fc from "fast-check";
import { expect, test } from "vitest";
import { mostGames, mostPairs } from "../../src/formats/extent.js";
import { Matching } from "../../src/formats/matching.js";
import { reserveAfter } from "../../src/formats/swiss-reserve.js";
import { seededRandom } from "../../src/game/index.js";
import { standingsOf } from "../../src/rating/standings.js";
import { byChance, planOf, simulate } from "./simulate.js";

const fields = fc.oneof(fc.integer({ min: 2, max: 16 }), fc.integer({ min: 2, max: 200 }));
const chances = fc
  .record({ seed: fc.nat(), draws: fc.constantFrom(0, 0.3, 0.95), outages: fc.constantFrom(0, 0.05, 0.5) })
  .map(({ seed, draws, outages }) => ({
    seed,
    resultOf: byChance(seed, draws),
    isDown: (id, step) => seededRandom(`${seed} ${id} ${step}`)() < outages,
  }));

const botsOf = (stage) => stage.rounds.map((matches) => matches.map(({ bots }) => bots.join("-")));
const ranksOf = (plan, course) => {
  const entrants = plan.entrants.map((id) => ({ id, name: "" }));
  return new Map(standingsOf(entrants, [], course.rankBy).map(({ id, rank }) => [id, rank]));
};

function expectSoundSwiss(plan, { rounds }, count) {
  expect(rounds).toHaveLength(count);
  for (const matches of rounds) {
    expect(matches.flatMap(({ bots }) => bots).sort((a, b) => a - b)).toEqual(plan.entrants);
    expect(matches).toHaveLength(Math.ceil(plan.entrants.length / 2));
  }
  // A second bye would be the same single bot twice.
  const meetings = rounds.flat().map(({ bots }) => String(bots.toSorted()));
  expect(new Set(meetings).size).toBe(meetings.length);
}

function expectSoundBracket(stage, ranks) {
  const { seeds, rounds } = stage;
  const size = 2 ** rounds.length;
  expect(size >= seeds.length && size < 2 * seeds.length).toBe(true);
  const byes = rounds.flat().flatMap(({ bots }) => (bots.length === 1 ? bots : []));
  expect(new Set(byes)).toEqual(new Set(seeds.slice(0, size - seeds.length)));
  for (const { bots } of rounds[0].filter(({ bots }) => bots.length === 2))
    expect(stage.seedOf(bots[0]) + stage.seedOf(bots[1])).toBe(size + 1);
  rounds.forEach((matches, at) => {
    const winners = matches.map(({ winner }) => winner);
    if (at + 1 < rounds.length)
      expect(rounds[at + 1].flatMap(({ bots }) => bots).slice(0, winners.length)).toEqual(winners);
    for (const { bots, points, winner, games, decidedBy } of matches) {
      expect(bots).toContain(winner);
      if (decidedBy === "seed") expect(stage.seedOf(winner)).toBe(Math.min(...bots.map((id) => stage.seedOf(id))));
      else if (decidedBy !== "bye") expect(points[bots.indexOf(winner)]).toBeGreaterThan(Math.min(...points));
      expect(games).toBeLessThanOrEqual(12);
      const loser = bots.find((id) => id !== winner);
      if (loser && at + 2 < rounds.length) expect(ranks.get(loser)).toBe(matches.length + 1);
    }
  });
  const [final, third] = rounds.at(-1);
  const podium = [final, third].flatMap((match) => match?.bots.toSorted((id) => (id === match.winner ? -1 : 1)) ?? []);
  expect(podium.map((id) => ranks.get(id))).toEqual(seeds.length < 4 ? [1, 2] : [1, 2, 3, 4]);
  expect([...ranks.values()].filter((rank) => rank === 1)).toHaveLength(1);
}

test("a Swiss has no rematch and no second bye, and ranks by points and then the opponents'", () => {
  fc.assert(
    fc.property(fields, chances, (bots, chance) => {
      const plan = planOf("swiss", bots);
      const { course } = simulate(plan, chance);
      expectSoundSwiss(plan, course.main, Math.min(bots - 1, Math.ceil(Math.log2(bots)) + 2));
      const matches = Object.fromEntries(plan.entrants.map((id) => [id, []]));
      for (const match of course.main.rounds.flat()) for (const id of match.bots) matches[id].push(match);
      const pointsOf = (id) => matches[id].reduce((sum, { bots, points }) => sum + points[bots.indexOf(id)], 0);
      const opponentsOf = (id) => matches[id].flatMap(({ bots }) => bots.filter((other) => other !== id));
      for (const id of plan.entrants)
        expect(course.rankBy(id)).toEqual([
          pointsOf(id),
          opponentsOf(id).reduce((sum, other) => sum + pointsOf(other), 0),
        ]);
    }),
    { numRuns: 40 },
  );
});

test("a Swiss of any length is never cornered", () => {
  fc.assert(
    fc.property(fc.integer({ min: 2, max: 24 }), fc.nat(3), chances, (bots, fewer, chance) => {
      const plan = planOf("swiss", bots, { rounds: Math.max(1, bots - 1 - fewer) });
      expectSoundSwiss(plan, simulate(plan, chance).course.main, plan.rounds);
    }),
    { numRuns: 80 },
  );
  const plan = planOf("swiss", 40, { rounds: 39 });
  expectSoundSwiss(plan, simulate(plan, { resultOf: byChance(1, 0.2) }).course.main, 39);
});

test("the reserve of a Swiss that has not begun is a whole round-robin", () => {
  const meetings = reserveAfter(10, [], 9).flatMap((pairs) => pairs.map((pair) => String(pair.toSorted())));
  expect(new Set(meetings).size).toBe(45);
});

test("a Swiss pairs equal scores, and gives the bye to the last that has had none", () => {
  expect(botsOf(simulate(planOf("swiss", 8, { rounds: 3 })).course.main)).toEqual([
    ["1-8", "2-7", "3-6", "4-5"],
    ["1-4", "2-3", "5-8", "6-7"],
    ["1-2", "3-5", "4-6", "7-8"],
  ]);
  const { rounds } = simulate(planOf("swiss", 7, { rounds: 2 })).course.main;
  expect(rounds.map((matches) => matches.at(-1))).toMatchObject([
    { bots: [7], points: [2], winner: 7 },
    { bots: [6], points: [2], winner: 6 },
  ]);
});

test("a bot that stays down gets no bye and no point, even against another that is down", () => {
  const { course } = simulate(planOf("swiss", 21), { isDown: (id) => id === 3 || id === 4 });
  expect([course.rankBy(3)[0], course.rankBy(4)[0]]).toEqual([0, 0]);
});

test("a knockout has the right seeds and byes, and one winner", () => {
  fc.assert(
    fc.property(fields, chances, (bots, chance) => {
      const plan = planOf("knockout", bots);
      const { course } = simulate(plan, chance);
      expectSoundBracket(course.main, ranksOf(plan, course));
    }),
    { numRuns: 60 },
  );
});

test("if the better seed always wins, each round has the best seeds left", () => {
  for (const bots of [2, 3, 5, 16, 23, 200]) {
    const { rounds } = simulate(planOf("knockout", bots)).course.main;
    for (const matches of rounds.slice(0, -1))
      expect(Math.max(...matches.map(({ winner }) => winner))).toBe(matches.length);
    expect(rounds.at(-1)[0].bots).toEqual([1, 2]);
  }
});

test("a tie goes on by whole pairs, at most five, and then to the better seed", () => {
  const finalIf = (resultOf) =>
    simulate(planOf("knockout", 2, { gamesPerPairing: 4 }), { resultOf }).course.main.rounds[0][0];
  expect(finalIf(() => "redWins")).toMatchObject({ points: [7, 7], winner: 1, decidedBy: "seed" });
  expect(finalIf((red, _, pair) => (pair === 4 && red === 1 ? "draws" : "redWins"))).toMatchObject({
    points: [3.5, 4.5],
    winner: 2,
    decidedBy: "tie-break",
  });
});

const plans = fc
  .tuple(fc.constantFrom("swiss", "knockout", "round-robin"), fields, fc.integer({ min: 2, max: 16 }))
  .map(([format, bots, best]) => {
    const size = format === "round-robin" ? 2 + (bots % 30) : bots;
    return planOf(format, size, { playoff: format === "knockout" ? undefined : Math.min(best, size) });
  });

test("a playoff is seeded by the standings, and those outside it keep their order", () => {
  fc.assert(
    fc.property(plans, chances, (plan, chance) => {
      fc.pre(plan.playoff !== undefined);
      const { course } = simulate(plan, chance);
      const [ranks, before] = [ranksOf(plan, course), new Map(course.playoff.stored[0].mainRanks)];
      const { seeds } = course.playoff;
      expectSoundBracket(course.playoff, ranks);
      if (course.main) expect(before).toEqual(ranksOf(plan, simulate({ ...plan, playoff: undefined }, chance).course));
      const sorted = [...before.values()].sort((a, b) => a - b);
      expect(seeds.map((id) => before.get(id))).toEqual(sorted.slice(0, plan.playoff));
      for (const id of plan.entrants.filter((each) => !seeds.includes(each)))
        expect(ranks.get(id)).toBe(Math.max(before.get(id), plan.playoff + 1));
    }),
    { numRuns: 40 },
  );
});

test("a run that is broken off at any points has the same rounds and games, within the most", () => {
  fc.assert(
    fc.property(plans, chances, (plan, chance) => {
      const whole = simulate(plan, chance);
      const random = seededRandom(chance.seed);
      const cut = simulate(plan, { ...chance, isCut: () => random() < 25 / whole.slots.size });
      expect(cut.stored).toEqual(whole.stored);
      expect([...cut.slots].sort()).toEqual([...whole.slots].sort());
      expect([whole.course.isOver, whole.course.unplayed]).toEqual([true, 0]);
      expect(whole.slots.size).toBeLessThanOrEqual(mostGames(plan, plan.entrants.length));
      const last = whole.course.playoff ?? whole.course.main;
      expect(last.lastPairOf(whole.stored.at(-1))).toBe(mostPairs(plan, plan.entrants.length));
    }),
    { numRuns: 40 },
  );
});

test("a matching is found, and a pair is settled, exactly when trying every way finds one", () => {
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 6 }), fc.constantFrom(0.25, 0.4, 0.6), fc.nat(), (half, density, seed) => {
      const mayMeet = (a, b) => seededRandom(`${seed} ${Math.min(a, b)} ${Math.max(a, b)}`)() < density;
      const canPair = ([one, ...rest]) =>
        one === undefined || rest.some((other) => mayMeet(one, other) && canPair(rest.filter((at) => at !== other)));
      let left = [...Array(2 * half).keys()];
      const matching = Matching.of(2 * half, mayMeet);
      expect(matching !== undefined).toBe(canPair(left));
      if (!matching) return;
      for (const one of left)
        for (const other of left.toReversed()) {
          const rest = left.filter((at) => at !== one && at !== other);
          const fits = rest.length === left.length - 2 && mayMeet(one, other) && canPair(rest);
          expect(matching.settle(one, other)).toBe(fits);
          if (fits) left = rest;
        }
      expect(matching.pairs.filter(([one, other]) => mayMeet(one, other))).toHaveLength(half);
    }),
    { numRuns: 1000 },
  );
});
