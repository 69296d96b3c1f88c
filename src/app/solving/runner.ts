import { type Batch, type JobKind, type JobTypes, runBatch } from "./jobs.js";
import { SolverPool } from "./pool.js";

/** About what starting and warming threads costs. A batch that is done sooner never needs them. */
const PATIENCE_MS = 300;

/** Runs a command's batches: on the calling thread, which it blocks, until one proves worth spreading. */
export class SolverRunner {
  private readonly pool: SolverPool;
  private spreading = false;

  constructor(threads?: number) {
    this.pool = new SolverPool({ threads });
  }

  /** Yields the outputs in order, each as soon as it is ready. */
  async *run<Kind extends JobKind>(batch: Batch<Kind>): AsyncGenerator<JobTypes[Kind]["output"]> {
    const { inputs } = batch;
    const deadlineMs = performance.now() + PATIENCE_MS;
    let done = 0;
    for (; done < inputs.length && !this.spreading; done++) {
      const canSpread = this.pool.threads > 1 && done < inputs.length - 1;
      const shouldStop = (): boolean => (this.spreading ||= canSpread && performance.now() > deadlineMs);
      const [output] = runBatch({ ...batch, inputs: [inputs[done]], options: { ...batch.options, shouldStop } });
      if (this.spreading) break;
      yield output;
      shouldStop();
    }
    yield* this.pool.spread({ ...batch, inputs: inputs.slice(done) });
  }

  close(): Promise<void> {
    return this.pool.close();
  }
}
