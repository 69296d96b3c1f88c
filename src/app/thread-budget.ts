import { availableParallelism } from "node:os";

/** The cores that searching house bots and analysis share. One core is left to the referee. */
export class ThreadBudget {
  readonly size: number;
  private readonly free: number[];
  private readonly waiting = { first: [] as ((slot: number) => void)[], last: [] as ((slot: number) => void)[] };

  constructor(size = Math.max(1, availableParallelism() - 1)) {
    this.size = size;
    // Taken from the end, so that a light load stays on few threads.
    this.free = Array.from({ length: size }, (_, slot) => size - 1 - slot);
  }

  /** Runs `work` once a core is free. Work that comes `last` waits for all other work. */
  async use<Result>(turn: "first" | "last", work: (slot: number) => Promise<Result>): Promise<Result> {
    const slot = this.free.pop() ?? (await new Promise<number>((resolve) => this.waiting[turn].push(resolve)));
    try {
      return await work(slot);
    } finally {
      const next = this.waiting.first.shift() ?? this.waiting.last.shift();
      if (next) next(slot);
      else this.free.push(slot);
    }
  }
}
