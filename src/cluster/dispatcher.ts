import type { Logger } from "pino";
import type { Cluster, Listeners } from "../arena/arena.js";
import { Channels } from "../players/socket/channel.js";
import type { Engine } from "../scheduler/engine.js";
import { addJobs, dropJobs } from "../store/postgres/jobs.js";
import { type Lease, sweepLeases } from "../store/postgres/leases.js";
import type { Session } from "../store/postgres/session.js";
import { takeWorkerReports } from "../store/postgres/worker-reports.js";
import { ClusterExecutor } from "./cluster-executor.js";
import { HOLDER, type StoredReport } from "./messages.js";
import { work } from "./worker.js";

const REVIEW_MS = 100;
const SWEEP_MS = 500;
/** The leader waits this long before it plays games itself, since workers that have just left often come back. */
const RESERVE_DELAY_MS = 3000;

export interface DispatcherParts {
  url: string;
  /** Holds the leader's lock, so that a leader which has lost it can post nothing. */
  session: Session;
  leader: string;
  expectsWorkers: boolean;
  log: Logger;
  /** Aborted when the term ends. */
  signal: AbortSignal;
}

/**
 * Connects the leader's scheduler to its workers for one term. The leader also runs a worker of its own, the reserve,
 * while there is no other worker, and for the bots that no other worker can reach, such as those that connect.
 */
export class Dispatcher implements Cluster {
  readonly executor = new ClusterExecutor();
  readonly channels = new Channels();
  workers = 0;
  private isWatched = (): boolean => false;
  private leaseIds = "";
  private workersSeenAt: number;
  private reserve: { stop: AbortController; done: Promise<void> } | undefined;

  constructor(private readonly parts: DispatcherParts) {
    this.workersSeenAt = parts.expectsWorkers ? performance.now() : -Infinity;
    this.executor.on("task", () => parts.session.nudge());
  }

  attach(engine: Engine, { isWatched, onAnalysed }: Listeners): void {
    const { executor, parts } = this;
    this.isWatched = isWatched;
    executor.on("room", () => engine.scheduler.poke());
    executor.on("report", ({ stones, games, receipts, analysed }) => {
      for (const [competition, game] of stones) engine.emit("stone", competition, () => game);
      if (games.length > 0) engine.emit("stored", games, receipts);
      onAnalysed(analysed);
    });
    engine.signal.addEventListener("abort", () => executor.abandonAll(engine.signal.reason));
    // Stop at once, so that a query which fails because the database is gone does not fail a tournament.
    if (parts.signal.aborted) void engine.stop();
    else parts.signal.addEventListener("abort", () => void engine.stop());
  }

  /** Returns when the term has ended, and throws if the session breaks first. */
  async run(): Promise<void> {
    const { executor } = this;
    const { session, signal } = this.parts;
    let sweptAt = -Infinity;
    let reviewedAt = 0;
    for (let heard = new Set<string>(); !signal.aborted; heard = await session.pause(REVIEW_MS)) {
      const now = performance.now();
      const leases = heard.has("leases") || now - sweptAt > SWEEP_MS ? await sweepLeases(session) : undefined;
      // Read reports after the sweep, so that every game that a lost worker stored is known before it is reassigned.
      if (leases || heard.has("reports"))
        for (const report of await takeWorkerReports<StoredReport>(session)) executor.receive(report);
      if (leases) {
        sweptAt = now;
        await this.updateLeases(leases);
      }
      if (now - reviewedAt > REVIEW_MS / 2) {
        reviewedAt = now;
        executor.review();
      }
      // Let the scheduler fill the seats that have just come free, so that those tasks are sent together.
      await new Promise(setImmediate);
      const jobs = executor.nextJobs(this.isWatched());
      if (jobs.length > 0) await addJobs(session, jobs);
    }
  }

  /** Settles when this process calls no more bots. */
  async stopReserve(): Promise<void> {
    this.reserve?.stop.abort();
    await this.reserve?.done;
  }

  private async updateLeases(all: Lease[]): Promise<void> {
    const { session, leader, log } = this.parts;
    const leases = all.filter((lease) => lease.leader === leader);
    const workers = leases.filter((lease) => lease.holder !== HOLDER);
    const reserve = leases.filter((lease) => lease.holder === HOLDER);
    // An earlier leader's workers can store nothing, but may be calling bots until their leases have gone.
    const inherited = all.length - leases.length;
    this.startOrStopReserve(workers.length > 0, reserve);
    const standIn = this.reserve?.stop.signal.aborted ? [] : reserve;
    this.executor.setLeases(leases, inherited > 0 ? [] : workers.length > 0 ? workers : standIn, standIn);

    if (workers.length !== this.workers) log.info({ workers: workers.length }, "The number of workers has changed.");
    this.workers = workers.length;
    const leaseIds = all.map(({ id }) => id);
    if (String(leaseIds) === this.leaseIds) return;
    if (inherited > 0 && !this.leaseIds) log.info("Play starts once the last leader's games have ended or lapsed.");
    this.leaseIds = String(leaseIds);
    await dropJobs(session, leaseIds);
  }

  private startOrStopReserve(hasWorkers: boolean, leases: Lease[]): void {
    const { url, log } = this.parts;
    if (hasWorkers) this.workersSeenAt = performance.now();
    if (hasWorkers && !this.executor.needsReserve) {
      if (!leases.some(({ id }) => this.executor.isBusy(id))) this.reserve?.stop.abort();
    } else if (!this.reserve && (hasWorkers || performance.now() - this.workersSeenAt > RESERVE_DELAY_MS)) {
      const stop = new AbortController();
      const signal = AbortSignal.any([stop.signal, this.parts.signal]);
      const done = work({ url, log, signal, isReserve: true, channels: this.channels })
        .catch((err) => log.error({ err }, "This process cannot play games."))
        .finally(() => {
          this.reserve = undefined;
        });
      this.reserve = { stop, done };
    }
  }
}
