/** An opponent may take this many times as long as a bot itself, and this much more, without keeping it waiting. */
const EVEN = { times: 3, plusMs: 250 };
/** After a wait, a bot has this many times as long without one. */
const RESPITE_TIMES = 3;

/** How long a ladder bot takes for a pair of games, and how long others have kept it waiting. */
export class Tempo {
  /** Unknown until it has played a pair in this process. */
  pairMs: number | undefined;
  private respite = { client: "", until: 0 };

  /** Whether it can afford an opponent. It waits no longer for one than it would rest anyway. */
  accepts(opponent: { client: string; pairMs: number }, restMs: number, now: number): boolean {
    const waitMs = this.waitFor(opponent.pairMs);
    if (now < this.respite.until && (waitMs > 0 || opponent.client === this.respite.client)) return false;
    return waitMs <= restMs;
  }

  /** Any bot meets a slow house bot, which its rating may need, but not twice running. */
  acceptsHouse(pairMs: number, now: number): boolean {
    return now >= this.respite.until || this.waitFor(pairMs) === 0;
  }

  /** A bot that was slow once is believed to be quick again only by degrees. */
  played(pairMs: number): void {
    this.pairMs = Math.max(pairMs, (this.pairMs ?? 0) / 2);
  }

  /** The opponent's other bots are avoided too, since each of them could seem quick once. */
  met(opponent: { client: string; pairMs: number }, now: number): void {
    const waitMs = this.waitFor(opponent.pairMs);
    const until = now + RESPITE_TIMES * waitMs;
    if (waitMs > 0 && until > this.respite.until) this.respite = { client: opponent.client, until };
  }

  private waitFor(opponentMs: number): number {
    return Math.max(0, opponentMs - EVEN.times * (this.pairMs ?? 0) - EVEN.plusMs);
  }
}
