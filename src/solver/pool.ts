import { setMaxListeners } from "node:events";
import { availableParallelism } from "node:os";
import type { Piscina } from "piscina";
import type { GameRecord } from "../../protocol/record.js";
import { packagePath } from "../support/package-path.js";
import { lowestPriority, THREAD_OPTIONS } from "../support/thread-options.js";
import type { AnalyseOptions } from "./analyse.js";
import type { JobKind, Jobs, JobTypes, PositionOptions, Solution } from "./jobs.js";
import type { SolverThreadData, Task } from "./pool-thread.js";
import { TABLE_BYTES } from "./table.js";

export interface SolverPoolOptions {
  /** Default: one for each core. */
  threads?: number;
  /** The threads yield to whatever holds a clock. On Linux and Windows they also get the lowest priority. */
  background?: boolean;
  /** The table's size for each thread: a power of two from 2 MiB. Default 64 MiB. */
  tableBytes?: number;
}

/** A job's options on a thread: aborting the signal rejects the job and stops its search at once. */
export type Threaded<Options> = Omit<Options, "shouldStop"> & { signal?: AbortSignal };

const MAX_TABLE_BYTES = 2 ** 30;
const IDLE_MS = 60_000;
/** Chunks are small enough to keep all threads busy to the end, and large enough to hide their posting. */
const CHUNKS_PER_THREAD = 64;
const MAX_CHUNK = 64;

/**
 * Solves and analyses on worker threads, which share one table. Nothing is started before the first job, and
 * idle threads do not keep the process alive.
 *
 * @example
 * const pool = new SolverPool({ threads: 2 });
 * for await (const game of pool.analyseAll(games)) console.log(game.analysis);
 * await pool.close();
 */
export class SolverPool {
  readonly threads: number;
  private readonly background: boolean;
  private readonly tableBytes: number;
  private readonly crashes = new WeakMap<Piscina, Error>();
  private started: Promise<Piscina> | undefined;
  private running = 0;
  private closed = false;

  constructor({
    threads = availableParallelism(),
    background = false,
    tableBytes = TABLE_BYTES,
  }: SolverPoolOptions = {}) {
    this.threads = threads;
    this.background = background;
    this.tableBytes = tableBytes;
  }

  /** `moves` is written as for `positionAfter`. A pool that has nothing else to do puts all its threads on it. */
  async solve(moves: string, { signal, ...options }: Threaded<PositionOptions> = {}): Promise<Solution> {
    return (await this.share({ kind: "solve", inputs: [moves], options }, signal))[0];
  }

  async analyse(game: GameRecord, { signal, ...options }: Threaded<AnalyseOptions> = {}): Promise<GameRecord> {
    return (await this.run({ kind: "analyse", inputs: [game], options }, signal))[0];
  }

  /** Yields the solutions in order, each as soon as it is ready. */
  solveAll(inputs: string[], { signal, ...options }: Threaded<PositionOptions> = {}): AsyncGenerator<Solution> {
    return this.spread({ kind: "solve", inputs, options }, signal);
  }

  /** Yields the analysed games in order, each as soon as it is ready. */
  analyseAll(inputs: GameRecord[], { signal, ...options }: Threaded<AnalyseOptions> = {}): AsyncGenerator<GameRecord> {
    return this.spread({ kind: "analyse", inputs, options }, signal);
  }

  /** Runs jobs of any kind on all threads. Leaving the loop early drops the rest. */
  async *spread<Kind extends JobKind>(
    jobs: Jobs<Kind>,
    signal?: AbortSignal,
  ): AsyncGenerator<JobTypes[Kind]["output"]> {
    const { inputs } = jobs;
    const size = Math.min(MAX_CHUNK, Math.ceil(inputs.length / (this.threads * CHUNKS_PER_THREAD)));
    const leaving = new AbortController();
    const either = AbortSignal.any(signal ? [signal, leaving.signal] : [leaving.signal]);
    setMaxListeners(0, either);
    const parts: Promise<JobTypes[Kind]["output"][]>[] = [];
    for (let from = 0; from < inputs.length; from += size) {
      parts.push(this.run({ ...jobs, inputs: inputs.slice(from, from + size) }, either));
    }
    // Only the first failure is awaited below; the others must not count as unhandled.
    void Promise.allSettled(parts);
    try {
      for (const part of parts) yield* await part;
    } finally {
      leaving.abort();
    }
  }

  /**
   * Runs the same jobs on every thread, unless the pool has other work. The threads keep out of each other's way
   * through the table, so that each does a part of the search, and the first to finish stops the others.
   */
  async share<Kind extends JobKind>(jobs: Jobs<Kind>, signal?: AbortSignal): Promise<JobTypes[Kind]["output"][]> {
    if (this.running > 0 || this.background) return this.run(jobs, signal);
    const finisher = new Int32Array(new SharedArrayBuffer(4));
    const shared = signal && AbortSignal.any([signal]);
    if (shared) setMaxListeners(0, shared);
    const copies = Array.from({ length: this.threads }, (_, at) =>
      this.run({ ...jobs, race: { finisher, id: at + 1 } }, shared),
    );
    return (await Promise.all(copies))[finisher[0] - 1];
  }

  /** Stops the threads. Jobs that are not finished reject. */
  async close(): Promise<void> {
    this.closed = true;
    await (await this.started)?.destroy();
  }

  private async run<Kind extends JobKind>(jobs: Task<Kind>, signal?: AbortSignal): Promise<JobTypes[Kind]["output"][]> {
    if (this.closed) throw new Error("The solver pool is closed.");
    this.started ??= this.start();
    const { started } = this;
    this.running++;
    try {
      const pool = await started;
      return await pool.run(jobs, { signal }).catch((error) => {
        throw this.crashes.get(pool) ?? error;
      });
    } finally {
      this.running--;
    }
  }

  private async start(): Promise<Piscina> {
    const { Piscina } = await import("piscina");
    const tableBytes = Math.min(MAX_TABLE_BYTES, this.tableBytes * 2 ** Math.floor(Math.log2(this.threads)));
    const pool = new Piscina({
      filename: packagePath("dist/src/solver/pool-thread.js"),
      ...THREAD_OPTIONS,
      minThreads: 0,
      maxThreads: this.threads,
      idleTimeout: IDLE_MS,
      niceIncrement: this.background ? lowestPriority() : 0,
      workerData: { table: new SharedArrayBuffer(tableBytes), background: this.background } satisfies SolverThreadData,
    });
    // A thread died without a job, perhaps at its start. Waiting jobs fail, and the next job starts a new pool.
    return pool.on("error", (error) => {
      if (this.crashes.has(pool)) return;
      this.crashes.set(pool, error);
      this.started = undefined;
      void pool.destroy();
    });
  }
}
