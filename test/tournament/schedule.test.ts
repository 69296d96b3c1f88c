import fc from "fast-check";
import { expect, test } from "vitest";
import { openRound } from "../../src/formats/open-round.js";
import { openSlotsOf } from "../../src/formats/open-slots.js";
import { Scores } from "../../src/formats/scores.js";
import { seededRandom } from "../../src/game/index.js";
import { Schedule } from "../../src/tournament/schedule.js";

test("whatever was played before or is given back, each open slot is played exactly once", () => {
  fc.assert(
    fc.property(
      fc.integer({ min: 2, max: 6 }),
      fc.integer({ min: 1, max: 5 }),
      fc.boolean(),
      fc.nat(),
      (bots, pairs, gauntlet, seed) => {
        const random = seededRandom(seed);
        const entrants = Array.from({ length: bots }, (_, at) => 10 + at);
        const open = [];
        const filled = [];
        for (const red of entrants) {
          for (const yellow of entrants.filter((id) => id !== red && (!gauntlet || id === 10 || red === 10))) {
            const numbers = Array.from({ length: pairs }, (_, at) => at + 1);
            const played = numbers.filter(() => random() < 0.4);
            const missing = numbers.filter((pair) => !played.includes(pair));
            if (played.length > 0)
              filled.push({
                red,
                yellow,
                lastPair: played.at(-1),
                holes: missing.filter((pair) => pair < played.at(-1)),
              });
            open.push(...missing.map((pair) => `${red} ${yellow} ${pair}`));
          }
        }
        const format = gauntlet ? "gauntlet" : "round-robin";
        const plan = { entrants, withdrawn: [], format, gamesPerPairing: 2 * pairs };
        const schedule = new Schedule(openSlotsOf(openRound(plan, new Scores(plan, [])), filled));
        const played = [];
        while (!schedule.isEmpty) {
          const [pairing] = schedule.candidates(() => random() < 0.8);
          if (!pairing) continue;
          const slots = schedule.take(pairing.ids, 3);
          schedule.giveBack(pairing.ids, slots.splice(Math.floor(random() * 4)));
          played.push(
            ...slots.map((slot) => `${pairing.ids[slot % 2]} ${pairing.ids[1 - (slot % 2)]} ${(slot >> 1) + 1}`),
          );
        }
        expect(played.sort()).toEqual(open.sort());
      },
    ),
  );
});

test("a dropped entrant's slots are played by nobody, even those that come back", () => {
  const plan = { entrants: [7, 8, 9], withdrawn: [], format: "round-robin", gamesPerPairing: 4 };
  const schedule = new Schedule(openSlotsOf(openRound(plan, new Scores(plan, [])), []));
  const inPlay = schedule.take([7, 8], 2);
  schedule.drop(8);
  schedule.giveBack([7, 8], inPlay);
  expect([...schedule.candidates(() => true)].map(({ ids }) => ids.join())).toEqual(["7,9", "7,9"]);
  expect(schedule.take([7, 9], 100)).toEqual([0, 1, 2, 3]);
  expect(schedule.isEmpty).toBe(true);
});
