import type { TournamentSummary } from "../../../protocol/results.js";
import type { Match, TournamentRound } from "../../../protocol/rounds.js";
import { bracketTitle } from "../../formats/round-titles.js";

export interface Seeded {
  name: string;
  seed: number | undefined;
}

/** A place for a match in a bracket. Until its round is paired it has no `match`, and only the bots that are through. */
export interface Berth {
  match?: Match | undefined;
  bots: (Seeded | undefined)[];
}

export interface BracketTree {
  rounds: { title: string; berths: Berth[] }[];
  thirdPlace: Berth | undefined;
}

export const isBracketRound = (
  { format }: Pick<TournamentSummary, "format">,
  { stage }: Pick<TournamentRound, "stage">,
): boolean => stage === "playoff" || format === "knockout";

const berthOf = (match: Match): Berth => ({
  match,
  bots: match.bots.map((name, at) => ({ name, seed: match.seeds?.[at] })),
});

/** The winner of a berth's match, or its loser. Undefined until there is one. */
const outcomeOf = ({ match, bots }: Berth, won: boolean): Seeded | undefined =>
  match?.winner ? bots.find((bot) => (bot?.name === match.winner) === won) : undefined;

/** The whole bracket that these rounds begin, down to its final. */
export function bracketTree(paired: Pick<TournamentRound, "matches">[]): BracketTree {
  const known = paired.map(({ matches }) => matches.filter((match) => !match.thirdPlace).map(berthOf));
  const levels = [known[0]];
  for (let before = known[0]; before.length > 1; before = levels[levels.length - 1]) {
    const waiting = Array.from({ length: before.length / 2 }, (_, at) => ({
      bots: before.slice(2 * at, 2 * at + 2).map((berth) => outcomeOf(berth, true)),
    }));
    levels.push(known[levels.length] ?? waiting);
  }
  const third = paired.at(-1)?.matches.find((match) => match.thirdPlace);
  const semis = levels.at(-2);
  const expectsThird = paired.length < levels.length && semis?.every(({ bots }) => bots.length === 2);
  return {
    rounds: levels.map((berths, at) => ({ title: bracketTitle(levels.length - 1 - at), berths })),
    thirdPlace: third
      ? berthOf(third)
      : semis && expectsThird
        ? { bots: semis.map((berth) => outcomeOf(berth, false)) }
        : undefined,
  };
}

/** At most `depth` rounds of a bracket, which hold the berth at `place` in round `round`. Both count from 0. */
export function sectionOf(tree: BracketTree, depth: number, round: number, place: number): BracketTree {
  const from = Math.max(0, Math.min(round, tree.rounds.length - depth));
  const section = place >> (depth - 1 - (round - from));
  const rounds = tree.rounds.slice(from, from + depth).map(({ title, berths }, at) => {
    const size = 2 ** (depth - 1 - at);
    return { title, berths: berths.slice(section * size, (section + 1) * size) };
  });
  return { rounds, thirdPlace: from + depth >= tree.rounds.length ? tree.thirdPlace : undefined };
}
