import type { InferResult } from "kysely";
import type { Tournament, TournamentSummary } from "../../protocol/results.js";
import { matchOf } from "../rating/match.js";
import { type PairGame, PairSeries } from "../rating/pair-series.js";
import { gamesOf, type Tally } from "../rating/tally.js";
import { findTournaments, type StoredTournament } from "./competitions.js";
import { formatOf, type Plan, pairGameOf, pairingsOf } from "./plan.js";
import type { Db } from "./schema.js";
import { rank, type VersionStanding } from "./standings.js";
import { competitionIds, talliesOf } from "./tallies.js";

const MAX_CROSSTABLE_BOTS = 200;
const PAGE_GAMES = 2000;

function summaryOf({ publicId, status, createdAt, rules, clock, plan, games }: StoredTournament): TournamentSummary {
  return {
    id: publicId,
    status,
    createdAt: new Date(createdAt).toISOString(),
    rules,
    clock,
    format: formatOf(plan),
    gamesPerPairing: plan.gamesPerPairing,
    openings: typeof plan.openings === "string" ? plan.openings : "file",
    seed: plan.seed,
    games,
  };
}

/** Newest first. `next` is the `before` of the following page. */
export async function tournamentSummaries(
  db: Db,
  { before, limit }: { before?: number | undefined; limit: number },
): Promise<{ tournaments: TournamentSummary[]; next: number | undefined }> {
  const found = await findTournaments(db, { before, limit: limit + 1 });
  return {
    tournaments: found.slice(0, limit).map(summaryOf),
    next: found.length > limit ? found[limit - 1].id : undefined,
  };
}

/** The games between a plan's first two entrants, a page at a time: a match may have millions. */
async function* pairGamePages(db: Db, competition: number, plan: Plan): AsyncGenerator<PairGame[]> {
  const query = db
    .selectFrom("games")
    .select(["seq", "pair", "red", "yellow", "result", "repeat"])
    .where("competition", "=", competition)
    .orderBy("seq")
    .limit(PAGE_GAMES);
  for (let after: number | undefined = 0; after !== undefined; ) {
    const rows: InferResult<typeof query> = await query.where("seq", ">", after).execute();
    yield rows.flatMap((row) => pairGameOf(plan, row, row.repeat === 1) ?? []);
    after = rows.at(PAGE_GAMES - 1)?.seq;
  }
}

export async function pairGames(db: Db, competition: number, plan: Plan): Promise<PairGame[]> {
  const games: PairGame[] = [];
  for await (const page of pairGamePages(db, competition, plan)) games.push(...page);
  return games;
}

function unplayedByEntrant(plan: Plan, tallies: Tally[]): Map<number, number> {
  const played = new Map(tallies.map((tally) => [`${tally.red} ${tally.yellow}`, gamesOf(tally)]));
  const unplayed = new Map<number, number>();
  for (const [one, other] of pairingsOf(plan)) {
    if (plan.withdrawn.includes(one) || plan.withdrawn.includes(other)) continue;
    const games = (played.get(`${one} ${other}`) ?? 0) + (played.get(`${other} ${one}`) ?? 0);
    const left = Math.max(0, (plan.gamesPerPairing ?? 0) - games);
    for (const id of [one, other]) unplayed.set(id, (unplayed.get(id) ?? 0) + left);
  }
  return unplayed;
}

function crosstableOf(standings: VersionStanding[], tallies: Tally[]): Tournament["crosstable"] {
  const place = new Map(standings.map(({ id }, at) => [id, at]));
  const table = standings.map(() => standings.map(() => ({ points: 0, games: 0 })));
  for (const tally of tallies) {
    const [red, yellow] = [place.get(tally.red), place.get(tally.yellow)];
    if (red === undefined || yellow === undefined) continue;
    for (const [cell, wins] of [
      [table[red][yellow], tally.redWins],
      [table[yellow][red], tally.yellowWins],
    ] as const) {
      cell.points += wins + tally.draws / 2;
      cell.games += gamesOf(tally);
    }
  }
  return table;
}

const sum = (numbers: Iterable<number>): number => [...numbers].reduce((total, number) => total + number, 0);

/** `brief` leaves out the crosstable and the match, which cost most and which a progress display does not need. */
export async function tournamentReport(db: Db, publicId: string, brief = false): Promise<Tournament | undefined> {
  const [tournament] = await findTournaments(db, { publicId });
  if (!tournament) return undefined;
  const { id, plan } = tournament;
  const competitions = competitionIds(db).where("id", "=", id);
  const tallies = [
    ...(await talliesOf(
      db,
      competitions,
      plan.entrants.toSorted((one, other) => one - other),
    )),
  ];
  const played = new Set(tallies.flatMap(({ red, yellow }) => [red, yellow]));
  const listed = plan.entrants.filter((entrant) => played.has(entrant) || !plan.withdrawn.includes(entrant));

  const series = plan.sprt || (listed.length === 2 && !brief) ? new PairSeries(plan.sprt) : undefined;
  if (series) for await (const page of pairGamePages(db, id, plan)) for (const game of page) series.add(game);

  const unplayedOf = series?.isOver ? new Map<number, number>() : unplayedByEntrant(plan, tallies);
  const unplayed = sum(unplayedOf.values()) / 2;
  const everyoneMet = tallies.length === listed.length * (listed.length - 1);
  const sameSchedule = everyoneMet && tallies.every((tally) => gamesOf(tally) === gamesOf(tallies[0]));
  const rankBy = unplayed === 0 && sameSchedule ? "points" : "rating";
  const entrants = listed.map((entrant) => ({ id: entrant, unplayed: unplayedOf.get(entrant) ?? 0 }));
  const standings = await rank(db, competitions, { entrants, tallies, rankBy });
  const [bot, opponent] = plan.entrants.slice(0, 2).map((entrant) => standings.find((row) => row.id === entrant)?.name);
  return {
    ...summaryOf(tournament),
    games: sum(tallies.map(gamesOf)),
    unplayed,
    repeats: sum(tallies.map((tally) => tally.repeats)),
    rankedBy: rankBy,
    standings: standings.map(({ id: _, ...standing }) => standing),
    crosstable: brief || standings.length > MAX_CROSSTABLE_BOTS ? [] : crosstableOf(standings, tallies),
    match:
      series && bot && opponent && sum(series.counts) > 0 ? { bot, opponent, ...matchOf(series.counts) } : undefined,
    sprt: series?.test,
    down: tournament.down,
  };
}
