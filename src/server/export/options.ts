import type { TournamentStatus } from "../../../protocol/results.js";

export interface Place {
  /** A tournament's results folder, or an arena's data folder. It may be in use. */
  folder?: string | undefined;
  /** The URL of an arena's PostgreSQL database, in place of `folder`. */
  database?: string | undefined;
}

export interface ExportOptions extends Place {
  /** The site's folder: a new or empty one, or that of an earlier export. */
  out: string;
  /** The tournament's id. Default: the newest that has a game. */
  tournament?: string | undefined;
  /** The most time for the solver, on deciding games that have no analysis yet. 0 is off. Default 2,000. */
  analysisMs?: number | undefined;
}

export interface ExportedSite {
  /** The tournament's id, name and status. */
  id: string;
  name: string;
  status: TournamentStatus;
  /** Whether it was chosen for being the newest of several. */
  hasOthers: boolean;
  /** The path of the first page. */
  index: string;
  games: number;
  /** How many deciding games still have no analysis, and so no turning point in the show. */
  unanalysed: number;
  files: number;
  bytes: number;
}
