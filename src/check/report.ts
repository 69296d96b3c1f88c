import type { Clock } from "../../protocol/record.js";
import type { Cell } from "../game/types.js";
import type { Sent } from "../players/call-options.js";

/** The situations in which a bot is asked for a move, in the order of the report. */
export const TOPICS = {
  practice: "practice request",
  red: "as Red",
  yellow: "as Yellow",
  "full-columns": "full columns",
  "last-cell": "the last cell",
  "draw-offer": "draw offers",
  "unknown-fields": "unknown fields",
  repeat: "a repeated request",
  game: "whole games",
  end: "end notices",
  "empty-bank": "an empty bank",
  concurrency: "games at once",
  puzzle: "test positions",
} as const;

export type Topic = keyof typeof TOPICS;

/** One request that shows a finding or a miss. Cells are 0-based. */
export interface Example {
  rules: string;
  moves: Cell[];
  /** The last lines that a program printed. */
  log?: string | undefined;
  /** Present only for a bot at a URL. */
  request?: Sent | undefined;
  /** The start of a reply that was refused. */
  reply?: string | undefined;
  /** The reply, if it was valid. */
  played?: Cell | "resign" | "acceptDraw" | undefined;
  /** The moves that would have been right. */
  expected?: Cell[] | undefined;
}

export interface Finding {
  /** A stable name, such as `one-based`. */
  code: string;
  /** An error forfeits games and fails the check. A warning costs only time or strength. */
  severity: "error" | "warning";
  cause: string;
  fix: string;
  example?: Example | undefined;
}

/** What went wrong and what to do about it, before it has a severity and an example. */
export type Diagnosis = Pick<Finding, "code" | "cause" | "fix">;

export interface LevelScore {
  level: string;
  title: string;
  asked: number;
  solved: number;
  /** How many of these a bot that plays at random solves on average. */
  byChance: number;
  /** Of the positions that it missed, the one with the fewest stones. */
  miss?: Example | undefined;
}

export interface BlunderResults {
  games: number;
  /** Games that the solver had no time to finish, which may hold further blunders. */
  partlyAnalysed: number;
  /** The distinct positions in which a blunder was made. */
  found: number;
  avoided: number;
  /** `same` says whether the bot chose the very move of the game, rather than another bad one. */
  failed: { game: string; player: string; same: boolean; example: Example }[];
}

/** The positions in which a bot's `value` was surest and wrong: at most one for each player in a game. */
export interface MisjudgedResults {
  found: number;
  failed: { game: string; player: string; believed: number; truth: 1 | 0 | -1; example: Example }[];
}

/** What `checkBot` found. It is plain data, and the same as `c4arena check --json` prints. */
export interface CheckReport {
  bot: string;
  rules: string;
  clock: Clock;
  seed: string;
  /** No finding is an error, and no blunder or misjudgement that was asked about came again. */
  passed: boolean;
  protocol: { topic: Topic; title: string; asked: number; failed: number }[];
  /** Of the valid replies to requests that came one at a time. */
  times?: { replies: number; medianMs: number; slowestMs: number } | undefined;
  /** Empty if the bot broke the protocol before it came to that. */
  skill: LevelScore[];
  blunders?: BlunderResults | undefined;
  misjudged?: MisjudgedResults | undefined;
  /** In a quick check: how many requests it took. */
  requests?: number | undefined;
  findings: Finding[];
}
