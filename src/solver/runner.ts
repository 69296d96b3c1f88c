import { type JobKind, type Jobs, type JobTypes, runJobs } from "./jobs.js";
import { SolverPool } from "./pool.js";

/** About what starting and warming threads costs. Jobs that are done sooner never need them. */
const PATIENCE_MS = 300;

/** Runs a command's jobs: on the calling thread, which it blocks, until they prove worth spreading. */
export class SolverRunner {
  private readonly pool: SolverPool;
  private spreading = false;

  constructor(threads?: number) {
    this.pool = new SolverPool({ threads });
  }

  /** Yields the outputs in order, each as soon as it is ready. */
  async *run<Kind extends JobKind>(jobs: Jobs<Kind>): AsyncGenerator<JobTypes[Kind]["output"]> {
    const { inputs } = jobs;
    const deadlineMs = performance.now() + PATIENCE_MS;
    let done = 0;
    for (; done < inputs.length && !this.spreading; done++) {
      const canSpread = this.pool.threads > 1;
      const shouldStop = (): boolean => (this.spreading ||= canSpread && performance.now() > deadlineMs);
      const [output] = runJobs({ ...jobs, inputs: [inputs[done]], options: { ...jobs.options, shouldStop } });
      if (this.spreading) break;
      yield output;
      if (done < inputs.length - 1) shouldStop();
    }
    const rest = inputs.slice(done);
    if (rest.length >= this.pool.threads) yield* this.pool.spread({ ...jobs, inputs: rest });
    // With too few inputs to go round, all threads work on one at a time.
    else for (const input of rest) yield* await this.pool.share({ ...jobs, inputs: [input] });
  }

  close(): Promise<void> {
    return this.pool.close();
  }
}
