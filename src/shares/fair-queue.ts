import { type Account, keyOf, weightOf } from "./account.js";

/** An account that was idle starts at most this far behind the others, in milliseconds divided by its weight. */
const CREDIT = 100;
const FORGET_MS = 10_000;
/** A lane is kept free for others for at most this many times as long as the waiting account's last job took. */
const MOST_HELD_JOBS = 20;

interface Queued {
  /** The time that its jobs took, divided by its weight. */
  used: number;
  waiting: ((lane: number) => void)[];
  running: number;
  lastJobMs: number;
  leftAt: number;
}

export interface FairQueueOptions {
  /** The most lanes that one account may have at once. */
  lanesEach?: number;
  /**
   * A game asks for one move at a time, so it is never waiting when a lane frees, and would follow a long job at every
   * move. With this, the last free lane is kept for up to so long for an account that has just left and is behind.
   */
  lingerMs?: number;
}

/** Runs jobs on a few lanes, such as threads. A free lane goes to the account that has had the least time. */
export class FairQueue {
  /** Lanes are taken from the end of this list, so that a light load reuses the same few. */
  private readonly free: number[];
  private readonly accounts = new Map<string, Queued>();
  /** How much the account that was served last had used. It never falls. */
  private level = 0;
  private timer: NodeJS.Timeout | undefined;

  constructor(
    lanes: number,
    private readonly options: FairQueueOptions = {},
  ) {
    this.free = Array.from({ length: lanes }, (_, lane) => lanes - 1 - lane);
  }

  async run<Result>(account: Account | undefined, job: (lane: number) => Promise<Result>): Promise<Result> {
    const key = keyOf(account);
    const queued = this.accounts.get(key) ?? { used: -Infinity, waiting: [], running: 0, lastJobMs: 0, leftAt: 0 };
    this.accounts.set(key, queued);
    queued.used = Math.max(queued.used, this.level - CREDIT);
    const lane = await new Promise<number>((resolve) => {
      queued.waiting.push(resolve);
      this.serve();
    });
    const startedAt = performance.now();
    try {
      return await job(lane);
    } finally {
      queued.leftAt = performance.now();
      queued.lastJobMs = queued.leftAt - startedAt;
      queued.used += queued.lastJobMs / weightOf(account);
      queued.running--;
      this.free.push(lane);
      this.serve();
    }
  }

  private serve(): void {
    clearTimeout(this.timer);
    const { lanesEach = Infinity } = this.options;
    const now = performance.now();
    while (this.free.length > 0) {
      let next: Queued | undefined;
      for (const [key, queued] of this.accounts) {
        const { waiting, running, used, leftAt } = queued;
        if (waiting.length > 0 && running < lanesEach && (!next || used < next.used)) next = queued;
        else if (waiting.length + running === 0 && now - leftAt > FORGET_MS) this.accounts.delete(key);
      }
      if (!next) return;
      const heldMs = this.free.length === 1 ? this.heldUntil(next) - now : 0;
      if (heldMs > 0) {
        this.timer = setTimeout(() => this.serve(), heldMs);
        return;
      }
      this.level = Math.max(this.level, next.used);
      next.running++;
      next.waiting.shift()?.(this.free.pop() as number);
    }
  }

  private heldUntil(next: Queued): number {
    const lingerMs = Math.min(this.options.lingerMs ?? 0, next.lastJobMs);
    if (lingerMs === 0) return 0;
    let until = 0;
    for (const { used, running, leftAt } of this.accounts.values())
      if (used < next.used && running === 0) until = Math.max(until, leftAt + lingerMs);
    return Math.min(until, next.leftAt + MOST_HELD_JOBS * next.lastJobMs);
  }
}
