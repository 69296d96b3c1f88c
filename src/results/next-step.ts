import { Course } from "../formats/course.js";
import { FORMATS } from "../formats/index.js";
import { type OpenSlots, openSlotsOf } from "../formats/open-slots.js";
import { pairGameOf, Scores } from "../formats/scores.js";
import type { PairedRound } from "../formats/stage.js";
import { type PairGame, PairSeries } from "../rating/pair-series.js";
import { filledSlots, resultPages, type StoredTournament } from "../store/competitions.js";
import { roundsOf } from "../store/rounds.js";
import type { Db } from "../store/schema.js";
import { competitionIds, talliesOf } from "../store/tallies.js";

type Planned = Pick<StoredTournament, "id" | "plan">;

async function* eachPairGame(db: Db, { id, plan }: Planned): AsyncGenerator<PairGame[]> {
  for await (const rows of resultPages(db, id))
    yield rows.flatMap((row) => pairGameOf(plan, row, row.repeat === 1) ?? []);
}

/** The games between a plan's first two entrants. */
export async function pairGames(db: Db, tournament: Planned): Promise<PairGame[]> {
  const games: PairGame[] = [];
  for await (const page of eachPairGame(db, tournament)) games.push(...page);
  return games;
}

/** With `withMatch`, two bots get their series of game pairs even if the format has no test. */
export async function readCourse(db: Db, tournament: Planned, withMatch = false): Promise<[Course, Scores]> {
  const { id, plan } = tournament;
  const hasRounds = FORMATS[plan.format].stage !== undefined || plan.playoff !== undefined;
  const rounds = hasRounds ? await roundsOf(db, id) : [];
  const players = plan.entrants.toSorted((one, other) => one - other);
  const tallies = [...(await talliesOf(db, competitionIds(db).where("id", "=", id), players))];
  // If a round began meanwhile, its games may be in the tallies, and must not be taken for an earlier round's.
  if (hasRounds) rounds.push(...(await roundsOf(db, id, rounds.at(-1)?.firstPair)));
  const scores = new Scores(plan, tallies, rounds);
  const isMatch = withMatch && scores.entrants.length === 2;
  scores.series = FORMATS[plan.format].test?.(plan) ?? (isMatch ? new PairSeries() : undefined);
  if (scores.series)
    for await (const page of eachPairGame(db, tournament)) for (const game of page) scores.series.add(game);
  return [new Course(plan, scores, rounds), scores];
}

/** A round to store, or else the slots to play. It has neither once the tournament is over. */
export interface Step {
  round?: PairedRound | undefined;
  slots?: OpenSlots | undefined;
}

/** What is to be done next, by the games and rounds that are stored. */
export async function nextStep(db: Db, tournament: Planned, absent: number[]): Promise<Step> {
  const [course] = await readCourse(db, tournament);
  const { open } = course;
  const round = course.roundToStore(absent);
  if (round || !open) return { round };
  return { slots: openSlotsOf(open, await filledSlots(db, tournament.id, open.pairsBefore)) };
}

/** The entrants that may have a game still to come. */
export async function stillToPlay(db: Db, tournament: Planned): Promise<number[]> {
  const [{ isOver, main, open }] = await readCourse(db, tournament);
  const { entrants, playoff } = tournament.plan;
  return isOver ? [] : main || playoff ? entrants : [...(open?.unplayed.keys() ?? [])];
}
