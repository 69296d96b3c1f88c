import type { Tournament } from "../../protocol/results.js";
import type { Match, TournamentRound } from "../../protocol/rounds.js";
import type { ShowData, ShowMatch, ShowRound, TableRow } from "../../protocol/show.js";
import { type Result, winnerOf } from "../game/types.js";
import { chunks } from "../store/chunks.js";
import { resultPages, type StoredTournament } from "../store/competitions.js";
import { versionNames } from "../store/labels.js";
import type { Db } from "../store/schema.js";
import { summaryOf } from "./summary.js";
import { reportOn } from "./tournament-report.js";

const PODIUM_PLACES = 3;

export interface MatchGame {
  seq: number;
  pair: number;
  red: string;
  result: Result;
}

/**
 * The win with which the winner got out of reach, or its last win before the draw that took it there. Games count in
 * the order of their pairs. A match that nobody won on the board is shown by its last game.
 */
export function decidingGame({ bots, winner, decidedBy }: Match, played: MatchGame[]): MatchGame | undefined {
  const games = played.toSorted(
    (one, other) => one.pair - other.pair || Number(other.red === bots[0]) - Number(one.red === bots[0]),
  );
  if (decidedBy === "walkover") return undefined;
  if (winner === null || decidedBy === "seed") return games.at(-1);
  let points = 0;
  let lastWin: MatchGame | undefined;
  for (const game of games) {
    const colour = winnerOf(game.result);
    if (colour === (game.red === winner ? 1 : 2)) [points, lastWin] = [points + 1, game];
    else if (colour === 0) points += 0.5;
    if (2 * points > games.length) break;
  }
  return lastWin;
}

const keyOf = (bots: string[]): string => bots.toSorted().join("\n");

/** The games of each match that is over. */
async function gamesByMatch(db: Db, { id, plan }: StoredTournament, rounds: TournamentRound[]) {
  const names = await versionNames(db, plan.entrants, plan.oldVersions);
  const nameOf = new Map(plan.entrants.map((entrant, at) => [entrant, names[at]]));
  const games = new Map<Match, MatchGame[]>();
  const meetings = new Map<string, { round: TournamentRound; match: Match }[]>();
  for (const round of rounds) {
    for (const match of round.matches.filter(({ decidedBy }) => decidedBy !== null)) {
      games.set(match, []);
      meetings.set(keyOf(match.bots), [...(meetings.get(keyOf(match.bots)) ?? []), { round, match }]);
    }
  }
  for await (const rows of resultPages(db, id)) {
    for (const { seq, pair, result, ...row } of rows) {
      const [red, yellow] = [nameOf.get(row.red) ?? "", nameOf.get(row.yellow) ?? ""];
      const met = meetings.get(keyOf([red, yellow]));
      const meeting = met?.find(({ round }) => round.firstPair <= pair && pair <= round.lastPair);
      if (meeting) games.get(meeting.match)?.push({ seq, pair, red, result });
    }
  }
  return games;
}

async function showRounds(db: Db, tournament: StoredTournament, rounds: TournamentRound[]): Promise<ShowRound[]> {
  const games = await gamesByMatch(db, tournament, rounds);
  const deciding = new Map([...games].map(([match, played]) => [match, decidingGame(match, played)]));
  const stored = new Map<number, { id: string; analysed: number }>();
  for (const seqs of chunks([...deciding.values()].flatMap((game) => game?.seq ?? []))) {
    const rows = await db.selectFrom("games").select(["seq", "id", "analysed"]).where("seq", "in", seqs).execute();
    for (const row of rows) stored.set(row.seq, row);
  }
  function withGame(match: Match): ShowMatch {
    const game = deciding.get(match);
    const row = game && stored.get(game.seq);
    return { ...match, game: row && { id: row.id, red: match.bots.indexOf(game.red), analysed: row.analysed === 1 } };
  }
  return rounds.map((round) => ({ ...round, matches: round.matches.map(withGame) }));
}

/** Those who reached a playoff stood in the order of their seeds before it. */
function mainTable({ standings }: Tournament): TableRow[] {
  const rows = standings.map(({ name, rank, seed, points, mainPoints = points }) => ({
    rank: seed ?? rank,
    name,
    points: mainPoints,
  }));
  return rows.sort((one, other) => one.rank - other.rank);
}

export async function showData(db: Db, tournament: StoredTournament): Promise<ShowData> {
  const report = await reportOn(db, tournament);
  const { standings, status, mainRounds, rounds } = report;
  const isFinished = status === "finished";
  const best = standings.filter(({ rank }) => rank <= PODIUM_PLACES);
  return {
    summary: summaryOf(tournament),
    bots: standings.map(({ name }) => name).sort(new Intl.Collator("en", { numeric: true }).compare),
    mainRounds,
    rounds: await showRounds(db, tournament, rounds),
    table: isFinished || rounds.some(({ stage }) => stage === "playoff") ? mainTable(report) : undefined,
    podium: isFinished ? best.map(({ rank, name, points }) => ({ rank, name, points })) : undefined,
  };
}
