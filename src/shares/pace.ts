import { type Account, keyOf } from "./account.js";

/** The part of a thread's time that one account may have while others play rated games. */
const SHARE = { rated: 1 / 4, unrated: 1 / 8 };
/** An account that was idle may catch up by this much. */
const CREDIT_MS = 500;
/** Another's rated play counts as going on for this long after its last move. */
const CONTESTED_MS = 3000;
const MAX_ACCOUNTS = 10_000;

/** Shares the time of a thread whose jobs are too many and too short to queue, by telling heavy users to wait. */
export class Pace {
  private readonly readyAt = new Map<string, number>();
  /** The last two accounts that played rated games, the latest first. */
  private latest = { key: "", at: -Infinity };
  private otherAt = -Infinity;

  /** Notes rated play, which others must leave room for. */
  notice(account: Account | undefined, now = performance.now()): void {
    const key = keyOf(account);
    if (key !== this.latest.key) this.otherAt = this.latest.at;
    this.latest = { key, at: now };
  }

  /** Charges for work, and returns how long the account should wait before doing it. */
  charge(account: Account, workMs: number): number {
    const now = performance.now();
    const key = keyOf(account);
    if (account.rated) this.notice(account, now);
    if (now - (key === this.latest.key ? this.otherAt : this.latest.at) > CONTESTED_MS) return 0;
    if (this.readyAt.size > MAX_ACCOUNTS) this.readyAt.clear();
    const from = Math.max(this.readyAt.get(key) ?? -Infinity, now - CREDIT_MS);
    this.readyAt.set(key, from + workMs / (account.rated ? SHARE.rated : SHARE.unrated));
    return Math.max(0, from - now);
  }
}
