import { Course } from "../../src/formats/course.js";
import { Scores } from "../../src/formats/scores.js";
import { seededRandom } from "../../src/game/index.js";
import { emptyTally } from "../../src/rating/tally.js";

export const planOf = (format, bots, others = {}) => ({
  format,
  entrants: Array.from({ length: bots }, (_, at) => at + 1),
  withdrawn: [],
  gamesPerPairing: 2,
  ...others,
});

/** Results that depend only on the slot, so that a resumed run gets the same ones. */
export const byChance = (seed, draws) => (red, yellow, pair) => {
  const random = seededRandom(`${seed} ${red} ${yellow} ${pair}`);
  return random() < draws ? "draws" : random() < 0.5 ? "redWins" : "yellowWins";
};

export const lowerIdWins = (red, yellow) => (red < yellow ? "redWins" : "yellowWins");

/**
 * Plays a plan as the director does, with no bots and no database. Like the director it keeps nothing between steps
 * but what is stored. `isCut` says whether a step's games are broken off at this point, as by a crash.
 */
export function simulate(plan, { resultOf = lowerIdWins, isDown = (_id, _step) => false, isCut = () => false } = {}) {
  const tallies = new Map();
  const slots = new Set();
  const rounds = new Map();
  const pairingMs = [];
  let absent = [];
  for (;;) {
    const started = performance.now();
    const stored = [...rounds.values()].map((json) => JSON.parse(json));
    const course = new Course(plan, new Scores(plan, [...tallies.values()], stored), stored);
    const round = course.roundToStore(absent);
    absent = [];
    if (round) {
      pairingMs.push(performance.now() - started);
      rounds.set(round.firstPair, JSON.stringify(round));
      continue;
    }
    if (!course.open) return { course, stored, slots, pairingMs };
    const { number, pairsBefore, pairings } = course.open;
    const down = [...course.open.unplayed.keys()].filter((id) => isDown(id, number));
    const isWhole = pairings.every(({ bots, games }) => {
      if (bots.some((id) => down.includes(id))) return true;
      for (let slot = 2 * pairsBefore; slot < 2 * pairsBefore + games; slot++) {
        const [red, yellow, pair] = [bots[slot % 2], bots[1 - (slot % 2)], (slot >> 1) + 1];
        if (slots.has(`${red} ${yellow} ${pair}`)) continue;
        slots.add(`${red} ${yellow} ${pair}`);
        if (!tallies.has(`${red} ${yellow}`)) tallies.set(`${red} ${yellow}`, emptyTally(red, yellow));
        tallies.get(`${red} ${yellow}`)[resultOf(red, yellow, pair)]++;
        if (isCut()) return false;
      }
      return true;
    });
    if (isWhole) absent = down;
  }
}
