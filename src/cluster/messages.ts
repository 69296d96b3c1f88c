import { randomUUID } from "node:crypto";
import type { Wake } from "../referee/wake.js";
import type { Batch, BatchReport, Entrant, Terms } from "../scheduler/batch.js";
import type { LiveGame } from "../scheduler/runner.js";
import type { FinishedGame, Receipt } from "../store/add-games.js";
import type { Share } from "../store/analyses.js";

/** This process, as the holder of leases. */
export const HOLDER = randomUUID();

/** What the leader asks of all its workers. */
export interface WorkTerms {
  /** These messages may change with any release, so a worker serves only a leader of its own version. */
  version: string;
  leaseMs: number;
  allowBots: readonly string[];
  analysis: boolean;
}

export type Task = { batch: Batch } | { entrant: Entrant; terms: Terms };
export type Order = Task & {
  id: number;
  /** The URLs whose failure to be reached counts, and needs no second opinion. */
  final: string[];
  /** The answers so far in the first game, if another worker began it. */
  answers?: Answers | undefined;
};

/** A game's `Decision`s as JSON. A comment may hold characters that PostgreSQL refuses in a job's own JSON. */
export type Answers = string;

/** A worker could not reach the bot at `url`, so another process is to go on from there. */
export interface Miss {
  url: string;
  answers?: Answers | undefined;
}

/** One job, from the leader to a worker. It holds bots' URLs and secrets, so it is never logged. */
export interface Letter {
  /** Counts a lease's letters from 1, so that a job which runs twice is noticed, and so is one that is lost. */
  number: number;
  orders: Order[];
  /** Orders that are to start no further game. */
  halted: number[];
  /** Orders that are to end with the request in flight. */
  abandoned: number[];
  /** Whether anyone follows the live events. */
  watched: boolean;
  /** The stored games that this worker analyses, if any. */
  share?: Share | undefined;
}

/** How an order ended. By then the worker has closed its connections to the order's bots. */
export type Outcome = { order: number } & ({ result: BatchReport | Wake } | { miss: Miss } | { fault: string });

/** One commit, from a worker to the leader. An order's outcome never comes before its games. */
export interface News {
  stones: [competition: number, game: LiveGame][];
  games: (FinishedGame & { order: number })[];
  outcomes: Outcome[];
  /** The rules sets that have new analyses. */
  analysed: string[];
}

export type StoredNews = News & { receipts: Receipt[] };
