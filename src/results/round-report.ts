import type { TournamentStanding } from "../../protocol/results.js";
import type { Match, TournamentRound } from "../../protocol/rounds.js";
import { circleRounds } from "../formats/circle.js";
import type { Course } from "../formats/course.js";
import { FORMATS } from "../formats/index.js";
import { isForThird } from "../formats/knockout.js";
import type { PairedStage } from "../formats/paired-stage.js";
import { bracketTitle } from "../formats/round-titles.js";
import { scoreMatch } from "../formats/score-match.js";
import type { ScoredMatch } from "../formats/stage.js";
import type { StoredTournament } from "../store/competitions.js";
import type { VersionStanding } from "./standings.js";

/** A larger round-robin has more matches than anyone reads. */
const MAX_LISTED_BOTS = 100;

type Names = ReadonlyMap<number, string>;

const named = ({ bots, points, winner, decidedBy, games }: ScoredMatch, names: Names): Match => ({
  bots: bots.map((id) => names.get(id) as string),
  points,
  winner: winner === null ? null : (names.get(winner) as string),
  decidedBy,
  games,
});

function pairedRounds(stage: PairedStage, names: Names): TournamentRound[] {
  const { isBracket } = stage.kind;
  return stage.stored.map((round, at) => {
    const roundsAfter = stage.roundCount - round.number;
    return {
      stage: round.stage,
      number: round.number,
      title: isBracket ? bracketTitle(roundsAfter) : `Round ${round.number}`,
      firstPair: round.firstPair,
      lastPair: stage.lastPairOf(round),
      matches: stage.rounds[at].map((match, place) => ({
        ...named(match, names),
        ...(isBracket && { seeds: match.bots.map((id) => stage.seedOf(id) as number) }),
        ...(isBracket && isForThird(roundsAfter, place) && { thirdPlace: true }),
      })),
    };
  });
}

/** The matches of a format that stores no rounds. In their order, everyone's first comes before anyone's second. */
function onlyRound({ plan, lastPair }: StoredTournament, course: Course, names: Names): TournamentRound {
  const ids = names.size > MAX_LISTED_BOTS ? [] : [...names.keys()];
  const pairings = ids.length > 0 && !course.playoff ? (course.open?.pairings ?? []) : [];
  const open = new Set(pairings.flatMap(({ bots }) => [String(bots), String(bots.toReversed())]));
  const matches = circleRounds(ids.length + (ids.length % 2))
    .flat()
    .filter((places) => places.every((place) => place < ids.length))
    .flatMap((places) => {
      const bots = places.sort((one, other) => one - other).map((place) => ids[place]);
      const points = course.mainPoints(bots);
      const isOpen = open.has(String(bots));
      if (!isOpen && points[0] + points[1] === 0) return [];
      return named(scoreMatch(bots, points, { length: isOpen ? Infinity : 0, isAbsent: () => false }), names);
    });
  const pairs = plan.gamesPerPairing === null ? lastPair : plan.gamesPerPairing / 2;
  return { stage: "main", number: 1, title: FORMATS[plan.format].title, firstPair: 1, lastPair: pairs, matches };
}

/** `names` has the entrants in the order given. */
export function roundsIn(tournament: StoredTournament, course: Course, names: Names): TournamentRound[] {
  const { main, playoff } = course;
  const first = main ? pairedRounds(main, names) : names.size < 2 ? [] : [onlyRound(tournament, course, names)];
  return playoff ? [...first, ...pairedRounds(playoff, names)] : first;
}

/** For each bot, how many of a stage's matches it won in this way. */
function winsBy(decidedBy: Match["decidedBy"], stage: PairedStage | undefined): Map<number | null, number> {
  const wins = new Map<number | null, number>();
  for (const match of stage?.rounds.flat() ?? [])
    if (match.decidedBy === decidedBy) wins.set(match.winner, (wins.get(match.winner) ?? 0) + 1);
  return wins;
}

/** Adds seeds and tie-breakers to the standings, and the points of a Swiss's byes and walkovers. */
export function withStages(standings: VersionStanding[], course: Course): (TournamentStanding & VersionStanding)[] {
  const { main, playoff } = course;
  const bracket = playoff ?? (main?.kind.isBracket ? main : undefined);
  const swissMerits = main && !main.kind.isBracket ? main.kind.merits(main) : undefined;
  const [byes, walkovers] = (["bye", "walkover"] as const).map((way) => winsBy(way, swissMerits && main));
  const inPlayoff = new Map<number, number>();
  for (const { bots } of playoff?.rounds.flat() ?? []) {
    const points = course.playoffPoints(bots);
    for (const [at, id] of bots.entries()) inPlayoff.set(id, (inPlayoff.get(id) ?? 0) + points[at]);
  }
  const rows = standings.map((row) => {
    const later = inPlayoff.get(row.id) ?? 0;
    const [mainPoints, opponentPoints] = swissMerits?.(row.id) ?? [row.points - later];
    const seed = bracket?.seedOf(row.id);
    return {
      ...row,
      points: mainPoints + later,
      ...(seed && { seed }),
      ...(playoff && { mainPoints }),
      ...(swissMerits && { opponentPoints }),
      ...(byes.has(row.id) && { byes: byes.get(row.id) }),
      ...(walkovers.has(row.id) && { walkovers: walkovers.get(row.id) }),
    };
  });
  return rows.sort((one, other) => one.rank - other.rank || (one.seed ?? 0) - (other.seed ?? 0));
}
