import { randomUUID } from "node:crypto";
import { once } from "node:events";
import type { Logger } from "pino";
import { analyseInBackground } from "../arena/analyst.js";
import type { Channels } from "../players/socket/channel.js";
import type { Share } from "../store/analyses.js";
import { openStore } from "../store/open-store.js";
import { takeJobs } from "../store/postgres/jobs.js";
import { renewLease, takeLease } from "../store/postgres/leases.js";
import type { Session } from "../store/postgres/session.js";
import type { Store } from "../store/queries.js";
import { HOLDER, type Job, type WorkerSettings } from "./messages.js";
import { Outbox } from "./outbox.js";
import { TaskRunner } from "./task-runner.js";

const RENEWALS_PER_LEASE = 5;
/** The worker stops after this share of its lease, so that its last request arrives before another worker sends one. */
const TRUSTED_SHARE = 0.9;
/** A commit that takes this long ends the lease. Its connection may be dead while renewals work on another. */
const LONGEST_COMMIT_MS = 30_000;
/** How long the finished games may take to be stored when the lease has ended. */
const LAST_COMMIT_MS = 3000;

export interface HeldLeaseParts {
  url: string;
  session: Session;
  leader: string;
  settings: WorkerSettings;
  concurrency: number;
  log: Logger;
  signal: AbortSignal;
  onJoined(): void;
  channels?: Channels | undefined;
}

/**
 * Does a worker's work under one lease. Any failure, such as a failed commit or a lost job, ends the lease. Nothing is
 * retried here, because the leader knows which games were stored and assigns the rest again.
 */
export class HeldLease {
  private readonly lease = randomUUID();
  private readonly over = new AbortController();
  /** When the lease runs out, on two clocks, since the monotonic one may stop while the machine is suspended. */
  private until = { steady: Infinity, wall: Infinity };
  private lastJob = 0;
  private share: Share | undefined;
  private analysing: Promise<void> | undefined;

  constructor(private readonly parts: HeldLeaseParts) {}

  /** Works until the signal aborts or the lease ends, and returns why it ended. No bot is called after that. */
  async work(): Promise<unknown> {
    const { url, settings, log, signal, channels } = this.parts;
    const { lease } = this;
    const onError = (error: unknown): void => this.end(error);
    const store = await openStore({ url, role: "guest", lease }, { onLost: onError });
    let failed = false;
    const outbox = new Outbox(async (report) => {
      // The leader assumes that a task's stored games are its first ones, so store nothing after a failed commit.
      if (failed) return;
      const stuck = setTimeout(() => this.end(new Error("A commit has hung.")), LONGEST_COMMIT_MS);
      await store.write.addWorkerReport(report).catch((error) => {
        failed = true;
        this.end(error);
      });
      clearTimeout(stuck);
    });
    const runner = new TaskRunner({
      allowBots: settings.allowBots,
      channels,
      outbox,
      log,
      holdsLease: () => this.holdsLease(),
    });
    const stopTaking = takeJobs<Job>(url, lease, { onJob: (job) => this.accept(job, runner, store, outbox), onError });
    // Stop after the abort has returned, since it may come from a request that is about to be written.
    const stopped = once(this.over.signal, "abort").then(() => runner.stop());
    const stop = (): void => this.end(signal.reason);
    signal.addEventListener("abort", stop, { signal: this.over.signal });
    if (signal.aborted) stop();

    await this.keepLease().catch(onError);
    stopTaking();
    await stopped;
    const impatience = setTimeout(() => store.close(), LAST_COMMIT_MS);
    await this.analysing;
    await outbox.flush();
    clearTimeout(impatience);
    await store.close();
    return this.over.signal.reason;
  }

  private end(cause: unknown): void {
    if (this.over.signal.aborted) return;
    this.over.abort(cause);
    this.parts.session.nudge();
  }

  /** Called before every request, since a process that was frozen reads its sockets before any timer fires. */
  private holdsLease(): boolean {
    if (performance.now() > this.until.steady || Date.now() > this.until.wall)
      this.end(new Error("The lease ran out, as it does when a process is frozen or cut off."));
    return !this.over.signal.aborted;
  }

  private async keepLease(): Promise<void> {
    const { session, leader, concurrency, onJoined } = this.parts;
    const { leaseMs } = this.parts.settings;
    const extend = async (granted: () => Promise<boolean>): Promise<void> => {
      const trustedMs = TRUSTED_SHARE * leaseMs;
      const until = { steady: performance.now() + trustedMs, wall: Date.now() + trustedMs };
      if (!(await granted())) throw new Error("The arena has ended the lease.");
      this.until = until;
    };
    await extend(() => takeLease(session, { id: this.lease, leader, holder: HOLDER, concurrency }, leaseMs));
    onJoined();
    for (;;) {
      await session.pause(leaseMs / RENEWALS_PER_LEASE);
      if (!this.holdsLease()) return;
      await extend(() => renewLease(session, this.lease, leaseMs));
    }
  }

  private accept(job: Job, runner: TaskRunner, store: Store, outbox: Outbox): void {
    if (job.number > this.lastJob + 1) this.end(new Error("A job was lost."));
    if (job.number <= this.lastJob || !this.holdsLease()) return;
    this.lastJob++;
    runner.accept(job);
    this.share = job.share ?? this.share;
    if (!this.share || !this.parts.settings.analysis) return;
    this.analysing ??= analyseInBackground({
      store,
      log: this.parts.log,
      signal: this.over.signal,
      share: () => this.share as Share,
      onAnalysed: (rules) => outbox.addAnalysed(rules),
    });
  }
}
