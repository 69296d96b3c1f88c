const TICK_MS = 5;
/** The most that one gap between ticks can count for. Windows' timers are 16 ms apart at best. */
const MAX_GAP_MS = process.platform === "win32" ? 20 : 8;
/** A stall this long may have broken connections, as a suspended laptop does. */
const DISRUPTION_MS = 250;

export interface Deadline {
  /** In the fair clock's time. */
  dueAt: number;
  expire(): void;
}

/**
 * A clock that stops while this thread is stalled, so that no bot is charged for the referee's delays. It runs only
 * while a deadline is watched, so call `watch` before `now`.
 */
class FairClock {
  /** How many long stalls there have been. */
  disruptions = 0;
  /** Whether each is still watched. Only a tick removes one, since most are watched again before then. */
  private readonly deadlines = new Map<Deadline, boolean>();
  private ticker: NodeJS.Timeout | undefined;
  private tickedAt = 0;
  private tickedAtReal = 0;
  /** The monotonic clock may stand still during a suspend, so the wall clock is watched too. */
  private tickedAtWall = 0;

  now(): number {
    return this.tickedAt + Math.min(performance.now() - this.tickedAtReal, MAX_GAP_MS);
  }

  /** Whether a long stall has happened since `disruptions` had this value, including one that has only just ended. */
  disruptedSince(disruptions: number): boolean {
    return this.disruptions > disruptions || Date.now() - this.tickedAtWall > DISRUPTION_MS;
  }

  watch(deadline: Deadline): void {
    this.deadlines.set(deadline, true);
    if (this.ticker) return;
    this.ticker = setInterval(() => this.tick(), TICK_MS);
    this.mark(Date.now());
  }

  unwatch(deadline: Deadline): void {
    if (this.deadlines.has(deadline)) this.deadlines.set(deadline, false);
  }

  private mark(wall: number): void {
    this.tickedAtReal = performance.now();
    this.tickedAtWall = wall;
  }

  private tick(): void {
    // One reading serves both, or a stall between two readings would go unseen.
    const wall = Date.now();
    if (wall - this.tickedAtWall > DISRUPTION_MS) this.disruptions++;
    const now = this.now();
    this.tickedAt = now;
    this.mark(wall);
    for (const [deadline, isWatched] of this.deadlines) if (!isWatched) this.deadlines.delete(deadline);
    if (this.deadlines.size === 0) {
      clearInterval(this.ticker);
      this.ticker = undefined;
    }
    for (const deadline of this.deadlines.keys()) {
      if (deadline.dueAt > now) continue;
      // Node runs timers before it reads sockets, so wait one turn in case the reply has already arrived.
      setImmediate(() => this.deadlines.get(deadline) && deadline.dueAt <= now && deadline.expire());
    }
  }
}

export const fairClock = new FairClock();
