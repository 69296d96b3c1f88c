import { nameKey } from "../../protocol/names.js";
import type { Tournament } from "../../protocol/results.js";
import { mainRounds } from "../formats/extent.js";
import { fitRatings } from "../rating/fit.js";
import { matchOf } from "../rating/match.js";
import { gamesOf } from "../rating/tally.js";
import { findTournaments, isPending, type StoredTournament } from "../store/competitions.js";
import { versionNames } from "../store/labels.js";
import type { Db } from "../store/schema.js";
import { competitionIds } from "../store/tallies.js";
import { houseVersions } from "../store/versions.js";
import { readCourse } from "./next-step.js";
import { roundsIn, withStages } from "./round-report.js";
import { rank } from "./standings.js";
import { summaryOf } from "./summary.js";

const MAX_CROSSTABLE_BOTS = 200;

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
  const [course, scores] = await readCourse(db, tournament, !brief);
  const { series, tallies } = scores;
  const { unplayed, rankBy } = course;
  const unplayedOf = course.open?.unplayed ?? new Map<number, number>();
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
  const ranked = await rank(db, competitionIds(db).where("id", "=", id), { entrants, tallies, rankBy, fit });
  const standings = withStages(ranked, course);
  const [bot, opponent] = plan.entrants.slice(0, 2).map((entrant) => standings.find((row) => row.id === entrant)?.name);
  const house = brief
    ? []
    : (await houseVersions(db)).flatMap((version) => entrants.find((each) => each.id === version) ?? []);
  const scoreOf = (one: number, other: number) => ({
    points: scores.points(one, other),
    games: scores.games(one, other),
  });
  const tabled = brief || standings.length > MAX_CROSSTABLE_BOTS ? [] : standings.map((row) => row.id);
  return {
    ...summaryOf(tournament),
    games: sum(tallies.map(gamesOf)),
    unplayed,
    repeats: sum(tallies.map((tally) => tally.repeats)),
    rankedBy: course.playoff || course.main?.kind.isBracket ? "bracket" : rankBy === "rating" ? rankBy : "points",
    standings: standings.map(({ id: one, ...standing }) =>
      house.length === 0 ? standing : { ...standing, againstHouse: house.map((other) => scoreOf(one, other.id)) },
    ),
    ...(house.length > 0 && { houseBots: house.map(({ name }) => name) }),
    mainRounds: mainRounds(plan, plan.entrants.length),
    rounds: roundsIn(tournament, course, new Map(entrants.map((entrant) => [entrant.id, entrant.name]))),
    crosstable: tabled.map((one) => tabled.map((other) => scoreOf(one, other))),
    match:
      series && bot && opponent && sum(series.counts) > 0 ? { bot, opponent, ...matchOf(series.counts) } : undefined,
    sprt: series?.test,
    down: tournament.down,
  };
}
