import { availableParallelism } from "node:os";

/** The cores that searches may use. One is left to the referee. */
export const SEARCH_THREADS = Math.max(1, availableParallelism() - 1);

/** Gives each searching house bot a core to itself. Analysis does not queue here, since it runs at a low priority. */
export class ThreadBudget {
  /** Slots are taken from the end of this list, so that a light load reuses the same few threads. */
  private readonly free = Array.from({ length: SEARCH_THREADS }, (_, slot) => SEARCH_THREADS - 1 - slot);
  private readonly waiting: ((slot: number) => void)[] = [];

  async use<Result>(work: (slot: number) => Promise<Result>): Promise<Result> {
    const slot = this.free.pop() ?? (await new Promise<number>((resolve) => this.waiting.push(resolve)));
    try {
      return await work(slot);
    } finally {
      const next = this.waiting.shift();
      if (next) next(slot);
      else this.free.push(slot);
    }
  }
}
