import type { Plan } from "../../protocol/plan.js";
import type { Match, TournamentRound } from "../../protocol/rounds.js";

/** A round as it was paired. It is stored as JSON, so it is part of the database's format. */
export interface PairedRound extends Pick<TournamentRound, "stage" | "number" | "firstPair"> {
  /** Two entrants each, or one for a bye. */
  matches: number[][];
  /** The entrants that lost their match because they were down or withdrawn. */
  absent: number[];
  /** In a stage's first round: its entrants, best first. */
  seeds?: number[];
  /** In a playoff's first round: every entrant with its rank in the main stage. */
  mainRanks?: [id: number, rank: number][];
  /** In a playoff: for each match, the points that its bots took from each other in the main stage. */
  earlier?: number[][];
}

/** A match with its result so far. Its bots are ids. */
export interface ScoredMatch extends Pick<Match, "points" | "decidedBy" | "games"> {
  bots: number[];
  winner: number | null;
  /** How many games it has in all, unless it is still tied after them. */
  due: number;
}

/** What has happened in a stage. */
export interface History {
  /** Its entrants, best first. */
  seeds: readonly number[];
  rounds: readonly ScoredMatch[][];
}

/** A way to pair each round by the results of those before. Each is paired once and then stored. */
export interface Stage {
  roundCount(bots: number, plan: Pick<Plan, "rounds">): number;
  /** How many matches are played in all. Byes do not count. */
  matchCount(bots: number, roundCount: number): number;
  /** Whether its rounds form a bracket. A tied match then has a tie-break, and only games that are played score. */
  isBracket: boolean;
  /** The next round's matches. All earlier ones are over. `down` has entrants that have just failed to answer. */
  pair(history: History, roundCount: number, down: readonly number[]): number[][];
  /** An entrant's sort keys, the most important first. Higher is better. */
  merits(history: History): (id: number) => number[];
}
