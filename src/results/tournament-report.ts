import { nameKey } from "../../protocol/names.js";
import type { Tournament } from "../../protocol/results.js";
import { FORMATS } from "../formats/index.js";
import { openRound } from "../formats/open-round.js";
import { type OpenSlots, openSlotsOf } from "../formats/open-slots.js";
import { pairGameOf, Scores } from "../formats/scores.js";
import { fitRatings } from "../rating/fit.js";
import { matchOf } from "../rating/match.js";
import { type PairGame, PairSeries } from "../rating/pair-series.js";
import { gamesOf, type Tally } from "../rating/tally.js";
import { filledSlots, findTournaments, isPending, resultPages, type StoredTournament } from "../store/competitions.js";
import { versionNames } from "../store/labels.js";
import type { Db } from "../store/schema.js";
import { competitionIds, talliesOf } from "../store/tallies.js";
import { rank } from "./standings.js";
import { summaryOf } from "./summary.js";

const MAX_CROSSTABLE_BOTS = 200;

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
async function readScores(db: Db, tournament: Planned, withMatch = false): Promise<[Scores, Tally[]]> {
  const { id, plan } = tournament;
  const players = plan.entrants.toSorted((one, other) => one - other);
  const tallies = [...(await talliesOf(db, competitionIds(db).where("id", "=", id), players))];
  const scores = new Scores(plan, tallies);
  const isMatch = withMatch && scores.entrants.length === 2;
  scores.series = FORMATS[plan.format].test?.(plan) ?? (isMatch ? new PairSeries() : undefined);
  if (scores.series)
    for await (const page of eachPairGame(db, tournament)) for (const game of page) scores.series.add(game);
  return [scores, tallies];
}

/** What is to be played next, by the games that are stored. Undefined once the tournament is over. */
export async function openSlots(db: Db, tournament: Planned): Promise<OpenSlots | undefined> {
  const [scores] = await readScores(db, tournament);
  const round = openRound(tournament.plan, scores);
  return round && openSlotsOf(round, await filledSlots(db, tournament.id));
}

const sum = (numbers: Iterable<number>): number => [...numbers].reduce((total, number) => total + number, 0);

/** `brief` leaves out the crosstable and the match, which cost most and which a progress display does not need. */
export async function tournamentReport(db: Db, publicId: string, brief = false): Promise<Tournament> {
  const [tournament] = await findTournaments(db, { publicId });
  return reportOn(db, tournament, brief);
}

const NOTHING_PLAYED = { unplayed: 0, repeats: 0, standings: [], mainRounds: 0, rounds: [], crosstable: [], down: [] };

/** The report on a tournament whose row the caller has read already. */
export async function reportOn(db: Db, tournament: StoredTournament, brief = false): Promise<Tournament> {
  if (isPending(tournament)) return { ...summaryOf(tournament), ...NOTHING_PLAYED, rankedBy: "points" };
  const { id, plan } = tournament;
  const [scores, tallies] = await readScores(db, tournament, !brief);
  const { series } = scores;
  const unplayedOf = openRound(plan, scores)?.unplayed ?? new Map<number, number>();
  const unplayed = sum(unplayedOf.values()) / 2;
  const rankBy = FORMATS[plan.format].rankBy(scores, unplayed === 0);
  const names = await versionNames(db, scores.entrants, plan.oldVersions);
  const entrants = scores.entrants.map((entrant, at) => ({
    id: entrant,
    name: names[at],
    unplayed: unplayedOf.get(entrant) ?? 0,
  }));
  const pinned = entrants.find(({ name }) => plan.anchor && nameKey(name) === nameKey(plan.anchor.name));
  const fit = fitRatings(scores.entrants, tallies, {
    anchor: pinned && plan.anchor && { ...plan.anchor, id: pinned.id },
  });
  const standings = await rank(db, competitionIds(db).where("id", "=", id), { entrants, tallies, rankBy, fit });
  const [bot, opponent] = plan.entrants.slice(0, 2).map((entrant) => standings.find((row) => row.id === entrant)?.name);
  const tabled = brief || standings.length > MAX_CROSSTABLE_BOTS ? [] : standings.map((row) => row.id);
  return {
    ...summaryOf(tournament),
    games: sum(tallies.map(gamesOf)),
    unplayed,
    repeats: sum(tallies.map((tally) => tally.repeats)),
    rankedBy: rankBy === "rating" ? rankBy : "points",
    standings: standings.map(({ id: _, ...standing }) => standing),
    mainRounds: 1,
    rounds: [],
    crosstable: tabled.map((one) =>
      tabled.map((other) => ({ points: scores.points(one, other), games: scores.games(one, other) })),
    ),
    match:
      series && bot && opponent && sum(series.counts) > 0 ? { bot, opponent, ...matchOf(series.counts) } : undefined,
    sprt: series?.test,
    down: tournament.down,
  };
}
