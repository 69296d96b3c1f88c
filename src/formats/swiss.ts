import type { Pairs } from "./circle.js";
import type { Format } from "./format.js";
import { Matching } from "./matching.js";
import type { History, Stage } from "./stage.js";
import { findReserve, Meetings, reserveAfter } from "./swiss-reserve.js";

function pointsOf({ seeds, rounds }: History): Map<number, number> {
  const totals = new Map(seeds.map((id) => [id, 0]));
  for (const { bots, points } of rounds.flat())
    for (const [at, id] of bots.entries()) totals.set(id, (totals.get(id) as number) + points[at]);
  return totals;
}

/** Points, and then the sum of the opponents' points. */
function merits(history: History): (id: number) => number[] {
  const points = pointsOf(history);
  const records = new Map([...points].map(([id, own]) => [id, [own, 0]]));
  for (const { bots } of history.rounds.flat())
    for (const [at, id] of bots.entries()) (records.get(id) as number[])[1] += points.get(bots[1 - at]) ?? 0;
  return (id) => records.get(id) ?? [0, 0];
}

/** The bots that lost the last round's match by not playing it. */
const absentOf = ({ rounds }: History): number[] =>
  (rounds.at(-1) ?? []).flatMap(({ bots, winner, decidedBy }) =>
    decidedBy === "walkover" ? bots.filter((id) => id !== winner) : [],
  );

/**
 * Bots are their places in the seeds here. With an odd number there is one more place, and whoever meets it has the
 * bye, so that no rematch also means no second bye.
 */
function pair(history: History, count: number, down: readonly number[]): number[][] {
  const { seeds, rounds } = history;
  const size = seeds.length + (seeds.length % 2);
  const bye = seeds.length;
  const placeOf = new Map(seeds.map((id, place) => [id, place]));
  const played = rounds.map((matches) => matches.map(({ bots }) => [0, 1].map((at) => placeOf.get(bots[at]) ?? bye)));
  const points = [...pointsOf(history).values()];
  const table = [...seeds.keys()].sort((one, other) => points[other] - points[one] || one - other);

  /** From the top down, each bot gets the best score that is left. Among equals, the best seed meets the worst. */
  function nearest(): Pairs | undefined {
    const matching = Matching.of(size, new Meetings(size, played).mayMeet);
    if (!matching) return undefined;
    const absent = new Set([...absentOf(history), ...down].map((id) => placeOf.get(id)));
    // A bot that is down should not score a won match.
    const byeOrder = table.toReversed().sort((one, other) => Number(absent.has(one)) - Number(absent.has(other)));
    if (bye < size) byeOrder.some((place) => matching.settle(bye, place));
    const opponents = table.toSorted((one, other) => points[other] - points[one] || other - one);
    for (const one of table) if (!matching.isSettled(one)) opponents.some((other) => matching.settle(one, other));
    return matching.pairs;
  }

  function nearestInReserve(): Pairs {
    const lowest = Math.min(...points);
    const gapOf = (pairs: Pairs): number =>
      pairs.reduce((sum, [one, other]) => sum + ((points[one] ?? lowest) - (points[other] ?? lowest)) ** 2, 0);
    return reserveAfter(size, played, count).reduce((best, pairs) => (gapOf(pairs) < gapOf(best) ? pairs : best));
  }

  // While each bot may still meet half of the field, everyone can be paired (Dirac's theorem). A longer Swiss could
  // be cornered, so there a round is taken only if a way to pair all the later ones is in reserve.
  const wanted = nearest();
  const isSafe = wanted && (count <= size / 2 || findReserve(size, [...played, wanted], count));
  const standingOf = new Map(table.map((place, at) => [place, at]));
  const byStanding = (one: number, other: number): number =>
    (standingOf.get(one) ?? size) - (standingOf.get(other) ?? size);
  return (isSafe ? wanted : nearestInReserve())
    .map((places) => places.filter((place) => place !== bye).sort(byStanding))
    .sort((one, other) => other.length - one.length || byStanding(one[0], other[0]))
    .map((places) => places.map((place) => seeds[place]));
}

const stage: Stage = {
  roundCount: (bots, { rounds }) => Math.max(0, Math.min(bots - 1, rounds ?? Math.ceil(Math.log2(bots)) + 2)),
  matchCount: (bots, rounds) => Math.floor(bots / 2) * rounds,
  isBracket: false,
  pair,
  merits,
};

/** In each round, bots with near scores meet, and never the same two twice. */
export const swiss: Format = {
  title: "Swiss",
  takesPlayoff: true,
  refuses: ({ bots, rounds = 0 }) =>
    rounds < bots
      ? undefined
      : `No two bots meet twice in a Swiss, so ${bots} bots have at most ${bots === 2 ? "1 round" : `${bots - 1} rounds`}.`,
  stage,
};
