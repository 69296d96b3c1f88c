/** Limits on a search. Whatever they cut short is reported as unknown, never guessed. */
export interface Limits {
  /** The most positions to visit. */
  nodes?: number;
  /** The most wall-clock time to take. */
  timeMs?: number;
  /** Polled every few hundred nodes; the search stops once it returns true. */
  shouldStop?: () => boolean;
}

/** Searches report to their budget after this many nodes. */
export const NODES_PER_CHARGE = 256;

/** Thrown through a search's frames. One instance serves: nobody reads its stack. */
const EXHAUSTED = new Error("The search's budget is spent.");

/** What is left of some limits, shared by all the searches of one job. */
export class Budget {
  nodesLeft: number;
  private readonly deadlineMs: number;
  private readonly shouldStop: (() => boolean) | undefined;
  private whole: Budget | undefined;

  constructor({ nodes = Infinity, timeMs = Infinity, shouldStop }: Limits = {}) {
    this.nodesLeft = nodes;
    this.deadlineMs = performance.now() + timeMs;
    this.shouldStop = shouldStop;
  }

  /** A budget that draws on this one, for at most a fraction of the nodes and the time that it has left. */
  share(fraction: number): Budget {
    const timeMs = (this.deadlineMs - performance.now()) * fraction;
    const part = new Budget({ nodes: this.nodesLeft * fraction, timeMs });
    part.whole = this;
    return part;
  }

  /** Pays for nodes, and ends the enclosing `attempt` if they were too many. */
  charge(nodes: number): void {
    this.nodesLeft -= nodes;
    this.whole?.charge(nodes);
    if (this.nodesLeft < 0 || performance.now() > this.deadlineMs || this.shouldStop?.()) throw EXHAUSTED;
  }
}

/** Runs a search, and gives `undefined` if its budget ends it. */
export function attempt<T>(search: () => T): T | undefined {
  try {
    return search();
  } catch (error) {
    if (error === EXHAUSTED) return undefined;
    throw error;
  }
}
