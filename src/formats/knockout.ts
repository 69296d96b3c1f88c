import type { Format } from "./format.js";
import type { History, ScoredMatch, Stage } from "./stage.js";

const roundCount = (bots: number): number => Math.ceil(Math.log2(bots));

/** The places in `seeds` from the top of a bracket to its bottom, such as 0 3 1 2. Each half has one of the best two. */
function bracketOrder(rounds: number): number[] {
  if (rounds === 0) return [0];
  return bracketOrder(rounds - 1).flatMap((place) => [place, 2 ** rounds - 1 - place]);
}

const inTwos = <Item>(items: Item[]): Item[][] =>
  items.flatMap((_, at) => (at % 2 === 0 ? [items.slice(at, at + 2)] : []));

const losersOf = (matches: ScoredMatch[]): number[] =>
  matches.flatMap(({ bots, winner }) => bots.filter((id) => id !== winner));

function pair({ seeds, rounds }: History, count: number): number[][] {
  const last = rounds.at(-1);
  // The worst places of a bracket that is not full are empty, which gives the best seeds their byes.
  if (!last) return inTwos(bracketOrder(count)).map((places) => places.flatMap((place) => seeds[place] ?? []));
  const matches = inTwos(last.map(({ winner }) => winner as number));
  const forThird = last.length === 2 ? losersOf(last) : [];
  return forThird.length === 2 ? [...matches, forThird] : matches;
}

/** The match for third place is the second of the last round. */
export const isForThird = (roundsAfter: number, match: number): boolean => roundsAfter === 0 && match === 1;

/** How many rounds a bot came through, and then whether it won its last match. */
function merits({ seeds, rounds }: History): (id: number) => number[] {
  const records = new Map(seeds.map((id) => [id, [0, 1]]));
  rounds.forEach((matches, round) => {
    matches.forEach(({ bots, winner }, at) => {
      const reached = isForThird(roundCount(seeds.length) - 1 - round, at) ? undefined : round + 1;
      for (const id of winner === null ? [] : bots) {
        const [before] = records.get(id) as number[];
        records.set(id, id === winner ? [reached ?? before, 1] : [before, 0]);
      }
    });
  });
  return (id) => records.get(id) ?? [-1, 0];
}

/** The loser of each match is out, but for a match for third place. A playoff is this stage too. */
export const bracket: Stage = {
  roundCount,
  matchCount: (bots) => (bots < 4 ? bots - 1 : bots),
  isBracket: true,
  pair,
  merits,
};

export const knockout: Format = { title: "Knockout", stage: bracket };
