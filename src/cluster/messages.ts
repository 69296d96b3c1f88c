import { randomUUID } from "node:crypto";
import type { Wake } from "../referee/wake.js";
import type { Batch, BatchReport, Entrant, Terms } from "../scheduler/batch.js";
import type { LiveGame } from "../scheduler/runner.js";
import type { FinishedGame, Receipt } from "../store/add-games.js";
import type { Share } from "../store/analyses.js";

/** Identifies this process in the leases that it holds. */
export const HOLDER = randomUUID();

/** The settings that the leader gives all its workers. */
export interface WorkerSettings {
  /** These messages may change with any release, so a worker serves only a leader of its own version. */
  version: string;
  leaseMs: number;
  allowBots: readonly string[];
  analysis: boolean;
}

export type Work = { batch: Batch } | { entrant: Entrant; terms: Terms };
export type Task = Work & {
  id: number;
  /** The addresses that are not handed over again: if such a bot cannot be reached, it forfeits. */
  final: string[];
  /** The answers so far in the first game, if another worker began it. */
  answers?: Answers | undefined;
};

/** A game's `Answer`s as JSON. A comment may hold characters that PostgreSQL refuses in a job's own JSON. */
export type Answers = string;

/** A worker could not reach the bot at `url`, so another process is to go on from there. */
export interface Miss {
  url: string;
  answers?: Answers | undefined;
}

/** A message from the leader to one worker. It holds bots' URLs and secrets, so it is never logged. */
export interface Job {
  /** Counts a lease's jobs from 1, so that a job which runs twice is noticed, and so is one that is lost. */
  number: number;
  tasks: Task[];
  /** Tasks that are to start no further game. */
  halted: number[];
  /** Tasks that are to end with the request in flight. */
  abandoned: number[];
  /** Whether anyone follows the live events. */
  watched: boolean;
  /** The stored games that this worker analyses, if any. */
  share?: Share | undefined;
}

/** How a task ended. By then the worker has closed its connections to the task's bots. */
export type Outcome = { task: number } & ({ result: BatchReport | Wake } | { miss: Miss } | { fault: string });

/** A message from a worker to the leader, committed with its games. A task's outcome never precedes its games. */
export interface WorkerReport {
  stones: [competition: number, game: LiveGame][];
  games: (FinishedGame & { task: number })[];
  outcomes: Outcome[];
  /** The rules sets that have new analyses. */
  analysed: string[];
}

export type StoredReport = WorkerReport & { receipts: Receipt[] };
