import { addGames } from "./add-games.js";
import { addAnalyses, countUnanalysed, unanalysedGames } from "./analyses.js";
import { addBot, changeBot, listBots } from "./bots.js";
import { addTournament, changeTournament, dropEmptyTournaments, findTournaments, openLadder } from "./competitions.js";
import { addContest, beginContest, entriesOf, freezeEntries, repointEntries } from "./entries.js";
import { findForfeits, forfeitGroups } from "./forfeits.js";
import { findGames, hasGame, returnGames } from "./games.js";
import { listInvitations, putInvitations, removeInvitation } from "./invitations.js";
import { versionBots, versionNames } from "./labels.js";
import { addRatingPoints, gamesToday, headToHead, ratedRules, ratingHistory } from "./leaderboards.js";
import { findLogs } from "./logs.js";
import { listOutages, replaceOutages } from "./outages.js";
import { addWorkerReport } from "./postgres/worker-reports.js";
import { roundsOf, storeRound } from "./rounds.js";
import type { Db } from "./schema.js";
import { applyOption, getSetting, setSetting } from "./settings.js";
import { freeName } from "./unused-names.js";
import { versionsBeside } from "./versions.js";

/** Each runs in a transaction of its own, one at a time. */
const writes = {
  addAnalyses,
  addBot,
  addContest,
  addGames,
  // Only on PostgreSQL.
  addWorkerReport,
  addRatingPoints,
  addTournament,
  applyOption,
  beginContest,
  changeBot,
  changeTournament,
  dropEmptyTournaments,
  freeName,
  freezeEntries,
  openLadder,
  putInvitations,
  removeInvitation,
  replaceOutages,
  repointEntries,
  setSetting,
  storeRound,
};

/** These are quick however large the database is. */
const reads = {
  entriesOf,
  findForfeits,
  findGames,
  findLogs,
  findTournaments,
  forfeitGroups,
  gamesToday,
  getSetting,
  hasGame,
  headToHead,
  listBots,
  listInvitations,
  listOutages,
  ratedRules,
  ratingHistory,
  returnGames,
  roundsOf,
  unanalysedGames,
  versionBots,
  versionNames,
  versionsBeside,
};

/** These take longer as the database grows, so they have a queue of their own. */
const reports = { countUnanalysed };

export const LANES = { write: writes, read: reads, report: reports };
export type Lane = keyof typeof LANES;

/** Queries as their callers see them, with the database already chosen. */
export type Bound<Queries> = {
  [Name in keyof Queries]: Queries[Name] extends (db: Db, ...args: infer Args) => infer Result
    ? (...args: Args) => Result
    : never;
};

export type Store = { [Name in Lane]: Bound<(typeof LANES)[Name]> } & {
  /**
   * Runs the exports of another module on a lane's thread, each with the database as its first argument. If a result
   * has a `bytes` field, that buffer is moved to the caller without being copied.
   */
  bind<Queries>(lane: Exclude<Lane, "write">, path: string): Bound<Queries>;
  close(): Promise<void>;
};
