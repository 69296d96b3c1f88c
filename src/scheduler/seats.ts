import { IDLE_MS } from "../referee/wake.js";
import type { Entrant, Terms } from "./batch.js";

/** The seats at one address. Each batch in play takes one, and bots with the same address share them. */
export class Seats {
  /** While a practice request is out, no game starts. */
  waking = false;
  /** Whether the next wake follows a forfeit. */
  unsettled = false;
  /** The competition for which one seat is reserved. */
  keptFor: object | undefined;
  private taken = 0;
  /** The lowest concurrency among the names in play. */
  private limit = Infinity;
  private releasedAt = performance.now();
  private readonly awake = new Map<number, Set<string>>();

  isIdleFor(ms = IDLE_MS): boolean {
    return this.taken === 0 && performance.now() - this.releasedAt > ms;
  }

  hasRoomFor(entrant: Entrant, asker: object): boolean {
    const kept = this.keptFor && this.keptFor !== asker ? 1 : 0;
    return !this.waking && this.taken + kept < Math.min(this.limit, entrant.concurrency);
  }

  /** A bot may manage some rules and fail on others, so it is woken for each. */
  isAwake(entrant: Entrant, { rules, idleMs = IDLE_MS }: Terms): boolean {
    if (this.isIdleFor(Math.min(idleMs, IDLE_MS))) this.awake.clear();
    return this.awake.get(entrant.id)?.has(rules) ?? false;
  }

  markAwake(entrant: Entrant, rules: string): void {
    this.awake.set(entrant.id, (this.awake.get(entrant.id) ?? new Set<string>()).add(rules));
  }

  unsettle(): void {
    this.awake.clear();
    this.unsettled = true;
  }

  take(...entrants: Entrant[]): void {
    this.taken++;
    this.limit = Math.min(this.limit, ...entrants.map((entrant) => entrant.concurrency));
  }

  release(): void {
    if (--this.taken === 0) this.limit = Infinity;
    this.releasedAt = performance.now();
  }
}
