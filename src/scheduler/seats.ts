import { IDLE_MS } from "../referee/wake.js";
import type { Entrant, Terms } from "./batch.js";

/** Who comes first at a bot's seats: the admin, then its rated play and its owner, then other owners' tournaments. */
export const RANK = { guest: 0, own: 1, admin: 2 } as const;
export type Rank = (typeof RANK)[keyof typeof RANK];

/** A claim must be renewed within this time. An arena looks for games twice a second. */
const CLAIM_MS = 750;
/** Long enough to wake an opponent that answers at once. */
const HOLD_MS = 250;
/** A guest whose game was broken off stays away for this many times as long as it held the seat, or the minimum. */
const AWAY = { times: 4, leastMs: 3000 };

/** A batch in play at a seat, which may have to give way to a higher rank. */
export interface Holder {
  readonly rank: Rank;
  readonly isGivingWay: boolean;
  giveWay(): void;
}

/** The seats at one address. Each batch in play takes one, and bots with the same address share them. */
export class Seats {
  /** While a practice request is out, no game starts. */
  waking = false;
  /** When the last one went out. */
  askedAt = 0;
  /** Whether the next wake follows a forfeit. */
  unsettled = false;
  /** The competition for which one seat is reserved, against those of no higher rank. */
  keptFor: { asker: object; rank: Rank } | undefined;
  readonly holders = new Set<Holder>();
  private taken = 0;
  /** The lowest concurrency among the names in play. */
  private limit = Infinity;
  private releasedAt = performance.now();
  private readonly awake = new Map<number, Set<string>>();
  /** For each rank, until when one seat is reserved for a higher one. */
  private readonly claimedUntil = [0, 0, 0];
  private held: { asker: object; until: number } | undefined;
  private readonly awayUntil = new Map<string, number>();

  isIdleFor(ms = IDLE_MS): boolean {
    return this.taken === 0 && performance.now() - this.releasedAt > ms;
  }

  hasRoomFor(entrant: Entrant, asker: object, rank: Rank = RANK.own, now = performance.now()): boolean {
    const { keptFor, held } = this;
    const isHeld = held && held.asker !== asker && rank < RANK.admin && now < held.until;
    const isKept =
      isHeld || (keptFor && keptFor.asker !== asker && keptFor.rank >= rank) || now < this.claimedUntil[rank];
    return !this.waking && this.taken + (isKept ? 1 : 0) < Math.min(this.limit, entrant.concurrency);
  }

  /** Keeps one seat from the other competitions for a moment. */
  hold(asker: object, now: number): void {
    this.held = { asker, until: now + HOLD_MS };
  }

  /** Keeps one seat from the lower ranks for a moment. */
  claim(rank: Rank, now: number): void {
    for (let lower = 0; lower < rank; lower++) this.claimedUntil[lower] = now + CLAIM_MS;
  }

  /** If all seats are taken, has one batch of the lowest rank below this one give way. */
  makeRoom(entrant: Entrant, rank: Rank): void {
    if (this.holders.size === 0 || this.taken < Math.min(this.limit, entrant.concurrency)) return;
    let lowest: Holder | undefined;
    for (const holder of this.holders) {
      if (holder.isGivingWay) return;
      if (holder.rank < (lowest?.rank ?? rank)) lowest = holder;
    }
    lowest?.giveWay();
  }

  sendAway(client: string, heldMs: number): void {
    this.awayUntil.set(client, performance.now() + Math.max(AWAY.leastMs, AWAY.times * heldMs));
  }

  isAway(client: string, now: number): boolean {
    if (now < (this.awayUntil.get(client) ?? 0)) return true;
    this.awayUntil.delete(client);
    return false;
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
    this.held = undefined;
    this.limit = Math.min(this.limit, ...entrants.map((entrant) => entrant.concurrency));
  }

  release(): void {
    if (--this.taken === 0) this.limit = Infinity;
    this.releasedAt = performance.now();
  }
}
