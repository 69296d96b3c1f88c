import { EventEmitter } from "node:events";
import { parseEndpoint } from "../players/endpoints/index.js";
import type { Wake } from "../referee/wake.js";
import type { Batch, BatchReport, Control, Entrant, Executor, Terms } from "../scheduler/batch.js";
import type { Lease } from "../store/postgres/leases.js";
import { isOutOfReach } from "./handover.js";
import { HOLDER, type Job, type Miss, type StoredReport, type Task, type Work } from "./messages.js";
import { Misses } from "./misses.js";

/** The reserve is kept for this long after its last task, since it takes a moment to start. */
const RESERVE_IDLE_MS = 30_000;

interface WorkerLoad extends Lease {
  /** How many batches it is playing. Practice requests do not count against its concurrency. */
  load: number;
  /** How many tasks it has, practice requests included. */
  busy: number;
  /** The next job for this worker, which is still being filled. */
  draft: Job;
  hasUnsent: boolean;
}

interface OpenTask extends Control {
  task: Task;
  /** By URL, the worker that handed this task over because it could not reach that bot. */
  missedBy: Map<string, string>;
  /** How many of its games were stored when it was last handed over. */
  playedBefore: number;
  worker?: WorkerLoad | undefined;
  /** How many of its games are stored. */
  played: number;
  told?: "halted" | "abandoned" | undefined;
  sentAt: number;
  resolve(result: BatchReport | Wake): void;
  reject(error: unknown): void;
}

const jobAfter = ({ number = 0, watched = false, share }: Partial<Job>): Job => ({
  number: number + 1,
  tasks: [],
  halted: [],
  abandoned: [],
  watched,
  share,
});

const weightOf = ({ task }: OpenTask): number => Number("batch" in task);

/** The URLs that a task calls. */
const urlsOf = (work: Work): string[] =>
  "batch" in work ? work.batch.bots.flatMap(({ url }, at) => (work.batch.absent?.[at] ? [] : url)) : [work.entrant.url];

/**
 * The scheduler's executor in a cluster. It assigns tasks to workers and tracks them, but does no I/O. The dispatcher
 * gives it the leases and the workers' reports, and posts its jobs when it emits `task`.
 */
export class ClusterExecutor extends EventEmitter<{ task: []; room: []; report: [StoredReport] }> implements Executor {
  room = 0;
  private readonly workers = new Map<string, WorkerLoad>();
  /** The workers that get new tasks. */
  private active: WorkerLoad[] = [];
  /** The leader's own worker, which gets the tasks that no active one can carry out. */
  private reserve: WorkerLoad[] = [];
  private reserveNeededAt = -Infinity;
  private readonly misses = new Misses();
  private readonly open = new Map<number, OpenTask>();
  private unsent: OpenTask[] = [];
  private lastId = 0;

  play(batch: Batch, control: Control): Promise<BatchReport> {
    return this.place({ batch }, control) as Promise<BatchReport>;
  }

  wake(entrant: Entrant, terms: Terms, signal: AbortSignal): Promise<Wake> {
    return this.place({ entrant, terms }, { signal, shouldStop: () => false }) as Promise<Wake>;
  }

  get needsReserve(): boolean {
    return performance.now() - this.reserveNeededAt < RESERVE_IDLE_MS;
  }

  isBusy(lease: string): boolean {
    return (this.workers.get(lease)?.busy ?? 0) > 0;
  }

  /**
   * `leases` are all that may still call bots, and `active` are those that get new tasks. Before a lease is left out,
   * all its reports must have been passed to `receive`.
   */
  setLeases(leases: Lease[], active: Lease[], reserve: Lease[]): void {
    for (const worker of this.workers.values())
      if (!leases.some(({ id }) => id === worker.id)) this.removeWorker(worker);
    for (const lease of leases.filter(({ id }) => !this.workers.has(id)))
      this.workers.set(lease.id, { ...lease, load: 0, busy: 0, draft: jobAfter({}), hasUnsent: false });
    this.active = active.map(({ id }) => this.workers.get(id) as WorkerLoad);
    this.reserve = reserve.map(({ id }) => this.workers.get(id) as WorkerLoad);
    for (const [part, worker] of this.active.entries()) {
      const { share } = worker.draft;
      worker.hasUnsent ||= share?.part !== part || share.parts !== active.length;
      worker.draft.share = { part, parts: active.length };
    }
    const before = this.room;
    this.room = active.reduce((sum, { concurrency }) => sum + concurrency, 0);
    if (this.room > before) this.emit("room");
  }

  receive(report: StoredReport): void {
    for (const { task, evidence } of report.games) {
      const open = this.open.get(task);
      if (!open) continue;
      open.played++;
      open.onPlayed?.();
      if (isOutOfReach(evidence)) this.misses.forget(open.missedBy);
    }
    this.emit("report", report);
    for (const outcome of report.outcomes) {
      const open = this.open.get(outcome.task);
      if (!open) continue;
      if ("miss" in outcome) {
        this.handOver(open, outcome.miss);
        continue;
      }
      this.close(open);
      if ("fault" in outcome) open.reject(new Error(`A worker's referee failed: ${outcome.fault}`));
      else if ("played" in outcome.result) open.resolve({ ...outcome.result, played: open.played });
      else {
        if (isOutOfReach(outcome.result.evidence)) this.misses.forget(open.missedBy);
        open.resolve(outcome.result);
      }
    }
  }

  /** Adds to the next jobs the tasks that the scheduler now wants halted or abandoned. */
  review(): void {
    for (const open of this.open.values()) {
      const { worker, task, signal } = open;
      if (!worker || open.told === "abandoned") continue;
      const wish = signal.aborted ? "abandoned" : !open.told && open.shouldStop() ? "halted" : undefined;
      if (!wish) continue;
      open.told = wish;
      worker.draft[wish].push(task.id);
      worker.hasUnsent = true;
    }
  }

  /** Hands the new tasks to the workers that are least loaded, and returns what is to be posted. */
  nextJobs(watched: boolean): { lease: string; payload: Job }[] {
    this.unsent = this.unsent.filter((open) => !this.send(open));
    return [...this.workers.values()].flatMap((worker) => {
      const { id, draft, hasUnsent } = worker;
      if (!hasUnsent && draft.watched === watched) return [];
      draft.watched = watched;
      worker.draft = jobAfter(draft);
      worker.hasUnsent = false;
      return { lease: id, payload: draft };
    });
  }

  /** Rejects every open task when the arena stops. The workers stop when their leases end. */
  abandonAll(reason: unknown): void {
    for (const open of this.open.values()) open.reject(reason);
    this.open.clear();
    this.unsent = [];
  }

  private place(work: Work, control: Control): Promise<BatchReport | Wake> {
    return new Promise((resolve, reject) => {
      control.signal.throwIfAborted();
      const task = { ...work, id: ++this.lastId, final: [] };
      const progress = { missedBy: new Map(), played: 0, playedBefore: 0, sentAt: 0 };
      const open: OpenTask = { ...control, ...progress, task, resolve, reject };
      this.open.set(open.task.id, open);
      this.unsent.push(open);
      this.emit("task");
    });
  }

  /** Has another process send the practice request, or finish the game that was in play. */
  private handOver(open: OpenTask, { url, answers }: Miss): void {
    const { task, played, playedBefore } = open;
    const { holder } = open.worker as WorkerLoad;
    this.misses.add(url, holder);
    this.release(open);
    open.missedBy.set(url, holder);
    open.told = undefined;
    open.playedBefore = played;
    if ("batch" in task) {
      const games = [task.batch.games[played - playedBefore]];
      open.task = { ...task, batch: { ...task.batch, games }, answers };
    }
    this.unsent.push(open);
  }

  /** Assigns a task to the least busy worker that can take it. Returns false if it has to wait for one with room. */
  private send(open: OpenTask): boolean {
    if (open.signal.aborted) {
      this.close(open);
      open.reject(open.signal.reason);
      return true;
    }
    const urls = urlsOf(open.task);
    const isLocal = urls.some((url) => parseEndpoint(url)?.runsIn === "this-process");
    const able = isLocal ? [] : this.active.filter(({ holder }) => !urls.some((url) => this.misses.has(url, holder)));
    const isForReserve = able.length === 0 && this.active.length > 0;
    if (isForReserve) this.reserveNeededAt = performance.now();
    let best: WorkerLoad | undefined;
    for (const worker of isForReserve ? this.reserve : able) {
      if (worker.load + weightOf(open) > worker.concurrency) continue;
      if (!best || (worker.busy + 1) / worker.concurrency < (best.busy + 1) / best.concurrency) best = worker;
    }
    if (!best) return false;
    open.worker = best;
    open.sentAt = performance.now();
    best.load += weightOf(open);
    best.busy++;
    // The reserve is the last resort, so a bot that it cannot reach is not handed over again.
    best.draft.tasks.push({ ...open.task, final: best.holder === HOLDER ? urls : [...open.missedBy.keys()] });
    best.hasUnsent = true;
    return true;
  }

  private close(open: OpenTask): void {
    this.open.delete(open.task.id);
    this.release(open);
  }

  private release(open: OpenTask): void {
    if (!open.worker) return;
    open.worker.load -= weightOf(open);
    open.worker.busy--;
    open.worker = undefined;
  }

  private removeWorker(worker: WorkerLoad): void {
    this.workers.delete(worker.id);
    for (const open of this.open.values()) {
      const { task, played, sentAt } = open;
      if (open.worker !== worker) continue;
      if ("batch" in task) {
        this.close(open);
        // A bot may still be thinking about the lost worker's request, so it gets a practice request first.
        const unsettled = [0, 1].filter((at) => !task.batch.absent?.[at]);
        open.resolve({ played, elapsedMs: performance.now() - sentAt, unsettled });
      } else {
        open.worker = undefined;
        this.unsent.push(open);
      }
    }
  }
}
