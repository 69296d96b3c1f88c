import type { Logger } from "pino";
import type { Elsewhere, Listeners } from "../arena/arena.js";
import type { Engine } from "../scheduler/engine.js";
import { addJobs, dropJobs } from "../store/postgres/jobs.js";
import { type Lease, sweepLeases } from "../store/postgres/leases.js";
import { takeNews } from "../store/postgres/news.js";
import type { Session } from "../store/postgres/session.js";
import { Fleet } from "./fleet.js";
import { HOLDER, type StoredNews } from "./messages.js";
import { work } from "./worker.js";

const REVIEW_MS = 100;
const SWEEP_MS = 500;
/** Workers that were there a moment ago are probably on their way back, so the leader waits before it plays. */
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
 * Connects the leader's scheduler with its workers for one term. It is a worker itself, the reserve, while there is
 * no other, and for the bots that no other can reach.
 */
export class Dispatcher implements Elsewhere {
  readonly executor = new Fleet();
  workers = 0;
  private readonly parts: DispatcherParts;
  private isWatched = (): boolean => false;
  private leaseIds = "";
  private workersSeenAt: number;
  private reserve: { stop: AbortController; done: Promise<void> } | undefined;

  constructor(parts: DispatcherParts) {
    this.parts = parts;
    this.workersSeenAt = parts.expectsWorkers ? performance.now() : -Infinity;
    this.executor.on("order", () => parts.session.nudge());
  }

  attach(engine: Engine, { isWatched, onAnalysed }: Listeners): void {
    const { executor: fleet, parts } = this;
    this.isWatched = isWatched;
    fleet.on("room", () => engine.scheduler.poke());
    fleet.on("news", ({ stones, games, receipts, analysed }) => {
      for (const [competition, game] of stones) engine.emit("stone", competition, () => game);
      if (games.length > 0) engine.emit("stored", games, receipts);
      onAnalysed(analysed);
    });
    engine.signal.addEventListener("abort", () => fleet.abandonAll(engine.signal.reason));
    // At once, so that a query which fails with the database is not taken for the failure of a tournament.
    if (parts.signal.aborted) void engine.stop();
    else parts.signal.addEventListener("abort", () => void engine.stop());
  }

  /** Returns when the term has ended, and throws if the session breaks first. */
  async run(): Promise<void> {
    const { executor: fleet } = this;
    const { session, signal } = this.parts;
    let sweptAt = -Infinity;
    let reviewedAt = 0;
    for (let heard = new Set<string>(); !signal.aborted; heard = await session.pause(REVIEW_MS)) {
      const now = performance.now();
      const leases = heard.has("leases") || now - sweptAt > SWEEP_MS ? await sweepLeases(session) : undefined;
      // After the sweep, so that all a lost worker stored is known before its orders come back.
      if (leases || heard.has("news")) for (const news of await takeNews<StoredNews>(session)) fleet.hear(news);
      if (leases) {
        sweptAt = now;
        await this.muster(leases);
      }
      if (now - reviewedAt > REVIEW_MS / 2) {
        reviewedAt = now;
        fleet.review();
      }
      // The scheduler fills the seats that have just come free, and those orders go out together.
      await new Promise(setImmediate);
      const letters = fleet.letters(this.isWatched());
      if (letters.length > 0) await addJobs(session, letters);
    }
  }

  /** Settles when this process calls no more bots. */
  async stopReserve(): Promise<void> {
    this.reserve?.stop.abort();
    await this.reserve?.done;
  }

  private async muster(all: Lease[]): Promise<void> {
    const { session, leader, log } = this.parts;
    const leases = all.filter((lease) => lease.leader === leader);
    const workers = leases.filter((lease) => lease.holder !== HOLDER);
    const reserve = leases.filter((lease) => lease.holder === HOLDER);
    // An earlier leader's workers can store nothing, but may be calling bots until their leases have gone.
    const inherited = all.length - leases.length;
    this.manReserve(workers.length > 0, reserve);
    const standIn = this.reserve?.stop.signal.aborted ? [] : reserve;
    this.executor.muster(leases, inherited > 0 ? [] : workers.length > 0 ? workers : standIn, standIn);

    if (workers.length !== this.workers) log.info({ workers: workers.length }, "The number of workers has changed.");
    this.workers = workers.length;
    const leaseIds = all.map(({ id }) => id);
    if (String(leaseIds) === this.leaseIds) return;
    if (inherited > 0 && !this.leaseIds) log.info("Play starts once the last leader's games have ended or lapsed.");
    this.leaseIds = String(leaseIds);
    await dropJobs(session, leaseIds);
  }

  private manReserve(hasWorkers: boolean, leases: Lease[]): void {
    const { url, log } = this.parts;
    if (hasWorkers) this.workersSeenAt = performance.now();
    if (hasWorkers && !this.executor.needsReserve) {
      if (!leases.some(({ id }) => this.executor.isBusy(id))) this.reserve?.stop.abort();
    } else if (!this.reserve && (hasWorkers || performance.now() - this.workersSeenAt > RESERVE_DELAY_MS)) {
      const stop = new AbortController();
      const done = work({ url, log, signal: AbortSignal.any([stop.signal, this.parts.signal]), isReserve: true })
        .catch((err) => log.error({ err }, "This process cannot play games."))
        .finally(() => {
          this.reserve = undefined;
        });
      this.reserve = { stop, done };
    }
  }
}
