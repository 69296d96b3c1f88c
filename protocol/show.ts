import type { TournamentSummary } from "./results.js";
import type { Match, TournamentRound } from "./rounds.js";

export interface ShowMatch extends Match {
  /** The deciding game of a match that is over. `red` says which of the match's bots, 0 or 1, played Red. */
  game?: { id: string; red: number; analysed: boolean } | undefined;
}

export interface ShowRound extends Omit<TournamentRound, "matches"> {
  matches: ShowMatch[];
}

export interface TableRow {
  rank: number;
  name: string;
  points: number;
}

/** What the show's script is given. It is for the pages alone, and no part of the API. */
export interface ShowData {
  summary: TournamentSummary;
  /** In alphabetical order, which tells nothing. */
  bots: string[];
  mainRounds: number;
  rounds: ShowRound[];
  /** The table at the end of the main stage, once that is over. */
  table: TableRow[] | undefined;
  /** The first three places, once the tournament has finished. */
  podium: TableRow[] | undefined;
}
