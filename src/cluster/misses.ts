/** How long a worker is kept from a bot that it could not reach. */
const MISS_MS = 5 * 60_000;

const keyOf = (url: string, worker: string): string => `${worker} ${url}`;

/** Which workers have lately failed to reach which bots. */
export class Misses {
  /** When each miss lapses, the earliest first. */
  private readonly until = new Map<string, number>();

  add(url: string, worker: string): void {
    const now = performance.now();
    for (const [key, until] of this.until) {
      if (until > now) break;
      this.until.delete(key);
    }
    this.until.delete(keyOf(url, worker));
    this.until.set(keyOf(url, worker), now + MISS_MS);
  }

  has(url: string, worker: string): boolean {
    return this.until.size > 0 && (this.until.get(keyOf(url, worker)) ?? 0) > performance.now();
  }

  /** Drops these misses after a second process has failed too, which shows that the bot was at fault. */
  forget(workersByUrl: ReadonlyMap<string, string>): void {
    for (const [url, worker] of workersByUrl) this.until.delete(keyOf(url, worker));
  }
}
