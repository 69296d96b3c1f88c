import { addGames } from "./add-games.js";
import { addAnalyses, countUnanalysed, unanalysedGames } from "./analyses.js";
import { addBot, changeBot, listBots } from "./bots.js";
import { addTournament, changeTournament, dropEmptyTournaments, findTournaments, openLadder } from "./competitions.js";
import { findForfeits, forfeitGroups } from "./forfeits.js";
import { findGames, gamePageJson, transcriptPage } from "./games.js";
import { versionNames } from "./labels.js";
import { addRatingPoints, gamesToday, headToHead, leaderboard, ratedRules, ratingHistory } from "./leaderboards.js";
import { addNews } from "./postgres/news.js";
import { recentForm } from "./recent-form.js";
import type { Db } from "./schema.js";
import { getSetting, setSetting } from "./settings.js";
import { openSlots, pairGames, tournamentReport, tournamentSummaries } from "./tournament-report.js";

/** Each runs in a transaction of its own, one at a time. */
const writes = {
  addAnalyses,
  addBot,
  addGames,
  // Only on PostgreSQL.
  addNews,
  addRatingPoints,
  addTournament,
  changeBot,
  changeTournament,
  dropEmptyTournaments,
  openLadder,
  setSetting,
};

/** Quick whatever the database's size. */
const reads = {
  findForfeits,
  findGames,
  gamePageJson,
  findTournaments,
  forfeitGroups,
  gamesToday,
  getSetting,
  headToHead,
  listBots,
  ratedRules,
  ratingHistory,
  recentForm,
  // Only for a tournament that is known to be small.
  tournamentReport,
  tournamentSummaries,
  unanalysedGames,
  versionNames,
};

/** These grow with a whole competition, so they queue apart from the quick reads. */
const reports = { countUnanalysed, leaderboard, openSlots, pairGames, tournamentReport, transcriptPage };

export const LANES = { write: writes, read: reads, report: reports };
export type Lane = keyof typeof LANES;

type Bound<Queries> = {
  [Name in keyof Queries]: Queries[Name] extends (db: Db, ...args: infer Args) => infer Result
    ? (...args: Args) => Result
    : never;
};

/** The queries as their callers see them, with the database already chosen. */
export type Store = { [Name in Lane]: Bound<(typeof LANES)[Name]> } & { close(): Promise<void> };
