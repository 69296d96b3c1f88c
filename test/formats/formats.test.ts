import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { FORMATS } from "../../src/formats/index.js";
import { openRound } from "../../src/formats/open-round.js";
import { Scores } from "../../src/formats/scores.js";
import { emptyTally } from "../../src/rating/tally.js";
import { draftTournament } from "../../src/tournament/draft.js";
import { planOf } from "./simulate.js";

/** The tallies of a match of two games that the first bot won. */
const sweep = (winner, loser) => [
  { ...emptyTally(winner, loser), redWins: 1 },
  { ...emptyTally(loser, winner), yellowWins: 1 },
];

const roundAfter = (plan, ...matches) => openRound(plan, new Scores(plan, matches.flat()));
const pairingsAfter = (plan, ...matches) => roundAfter(plan, ...matches)?.pairings.map(({ bots }) => bots.join("-"));

test.each(Object.entries(FORMATS).filter(([, format]) => !format.stage))(
  "a %s ends, within its most games",
  (name, format) => {
    fc.assert(
      fc.property(fc.integer({ min: 2, max: 12 }), (bots) => {
        const plan = planOf(name, format.refuses?.({ bots, sprt: [0, 20] }) ? 2 : bots, { sprt: [0, 20] });
        const played = [];
        for (let round = roundAfter(plan); round; round = roundAfter(plan, ...played)) {
          played.push(...round.pairings.map((pairing) => sweep(...pairing.bots)));
          expect(2 * played.length).toBeLessThanOrEqual(format.mostGames(plan.entrants.length, 2));
        }
        expect(played.length).toBeGreaterThan(0);
      }),
    );
  },
);

test("what is left leaves out finished pairings and withdrawn bots", () => {
  expect(pairingsAfter(planOf("round-robin", 4, { withdrawn: [4] }), sweep(1, 3))).toEqual(["1-2", "2-3"]);
  expect(pairingsAfter(planOf("gauntlet", 4), sweep(1, 3))).toEqual(["1-2", "1-4"]);
  expect(Object.fromEntries(roundAfter(planOf("gauntlet", 3), sweep(1, 3).slice(1)).unplayed)).toEqual({
    1: 3,
    2: 2,
    3: 1,
  });
});

test("an SPRT without a limit is open, but owes no games", () => {
  const round = roundAfter(planOf("sprt", 2, { gamesPerPairing: null }), sweep(1, 2));
  expect([round.pairings.length, ...round.unplayed.values()]).toEqual([1, 0, 0]);
});

test("points rank only a finished schedule that is the same for all", () => {
  const rankBy = (format, isOver, ...matches) =>
    FORMATS[format].rankBy(new Scores(planOf(format, 3), matches.flat()), isOver);
  const [all, star] = [
    [sweep(1, 2), sweep(1, 3), sweep(2, 3)],
    [sweep(1, 2), sweep(1, 3)],
  ];
  expect([rankBy("round-robin", true, ...all), rankBy("round-robin", false, ...all)]).toEqual(["points", "rating"]);
  expect(rankBy("gauntlet", true, ...star)).toBe("rating");
});

test("a later round is paired only from a finished one", () => {
  FORMATS.winners = {
    *rounds(_, scores) {
      yield [{ bots: [1, 2], games: 2 }];
      yield [{ bots: [scores.points(1, 2) > 1 ? 1 : 2, 3], games: 2 }];
    },
  };
  onTestFinished(() => void delete FORMATS.winners);
  const plan = planOf("winners", 3);
  expect(pairingsAfter(plan, sweep(2, 1).slice(1))).toEqual(["1-2"]);
  expect(roundAfter(plan, sweep(2, 1))).toMatchObject({ number: 2, pairings: [{ bots: [2, 3] }] });
  expect(roundAfter(plan, sweep(2, 1), sweep(3, 2))).toBeUndefined();
});

test.each([
  [{ format: "gauntlet" }, "gauntlet"],
  [{ gauntlet: true }, "gauntlet"],
  [{ gauntlet: false }, "round-robin"],
  [{ gauntlet: true, sprt: [0, 5] }, "sprt"],
])("the settings %j mean a %s", (settings, format) => {
  expect(draftTournament(settings, 2).plan.format).toBe(format);
});

test.each([
  [{ format: "league" }, "The format is one of"],
  [{ format: "sprt" }, "needs its Elo bounds"],
  [{ format: "round-robin", gauntlet: true }, "does not go with"],
  [{ sprt: [5, 0] }, "the lower first"],
  [{ sprt: [0, Number.NaN] }, "two Elo bounds"],
  ...[3, 0, 2.5, 2e7, Number.NaN].map((games) => [{ games }, "an even number from 2"]),
  [{ rounds: 1 }, "Only a Swiss"],
  [{ format: "swiss", rounds: 2 }, "at most 1 round"],
  [{ format: "swiss", rounds: 0 }, "from 1 to 255"],
  [{ playoff: 3 }, "needs as many bots"],
  [{ playoff: 1 }, "at least 2"],
  [{ format: "knockout", playoff: 2 }, "only a round-robin or a Swiss"],
  ...[" ", "a\nb", "a\0", "x".repeat(101)].map((name) => [{ name }, "one line of 1 to 100"]),
  [{ wakeMs: 0 }, "The wake time"],
  [{ moveMs: 0, bankMs: 0 }, "not both 0"],
  [{ openings: "book" }, "The openings are"],
  [{ onDown: "wait" }, "stop, skip or forfeit"],
])("the settings %j are refused", (settings, cause) => {
  expect(() => draftTournament(settings, 2)).toThrow(cause);
});
