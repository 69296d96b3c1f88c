import type { Batch, BatchReport, Control, Executor } from "./batch.js";
import type { Competition } from "./competition.js";
import { type Holder, RANK, type Rank, type Seats } from "./seats.js";

/** How long a game may keep a higher rank waiting before it is broken off. */
const GRACE_MS = { guest: 200, others: 5000 };

/** A batch in play. It holds its bots' seats, and ends early if it has to give way. */
export class Sitting {
  /** Whether it was broken off. Its unplayed games go back to its competition. */
  wasBrokenOff = false;
  private readonly held = new Map<Seats, Holder | undefined>();
  /** The admin's batches never give way, and so need none. */
  private readonly ending: AbortController | undefined;
  private readonly startedAt = performance.now();
  private grace: NodeJS.Timeout | undefined;

  /** `seats` has none for a bot that is absent. `onFree` is called when a seat is given up before the end. */
  constructor(
    readonly competition: Competition,
    readonly batch: Batch,
    private readonly seats: (Seats | undefined)[],
    private readonly onFree: () => void,
  ) {
    if (competition.rankAt) this.ending = new AbortController();
    for (const [at, own] of seats.entries()) {
      // A game between two names of one URL counts once.
      if (!own || this.held.has(own)) continue;
      own.take(...batch.bots.filter((_, other) => seats[other] === own));
      const holder = competition.rankAt && this.holderOf(own, competition.rankAt(batch.bots[at]));
      if (holder) own.holders.add(holder);
      this.held.set(own, holder);
    }
  }

  /** Settles when all its seats are free. There is no report if its competition has ended or failed. */
  async play(executor: Executor, isBackedUp: () => boolean): Promise<BatchReport | undefined> {
    const { competition, batch, seats, ending } = this;
    const { signal, terms } = competition;
    let played = 0;
    const control: Control = {
      signal: ending?.signal ?? signal,
      shouldStop: () =>
        this.grace !== undefined ||
        isBackedUp() ||
        !competition.wants(batch) ||
        seats.some((own, at) => own && !own.isAwake(batch.bots[at], terms)),
      onPlayed: () => void played++,
      onFree: (at) => {
        if (seats[0] !== seats[1]) this.release(seats[at]);
        this.onFree();
      },
    };
    const abandon = (): void => ending?.abort(signal.reason);
    if (ending) signal.addEventListener("abort", abandon);
    try {
      const report = await executor.play(batch, control);
      for (const at of report.unsettled) seats[at]?.unsettle();
      return report;
    } catch (error) {
      if (signal.aborted) return undefined;
      if (!this.wasBrokenOff) return void competition.failed(error);
      // The bot that was asked last may have timed out, and may still be thinking.
      for (const own of this.held.keys()) if (own.holders.size === 1) own.unsettle();
      return { played, elapsedMs: performance.now() - this.startedAt, unsettled: [] };
    } finally {
      if (ending) signal.removeEventListener("abort", abandon);
      clearTimeout(this.grace);
      for (const own of seats) this.release(own);
    }
  }

  breakOff(): void {
    this.wasBrokenOff = true;
    this.ending?.abort(new Error("The game was broken off."));
  }

  private holderOf(seats: Seats, rank: Rank): Holder {
    const holder = {
      rank,
      isGivingWay: false,
      giveWay: (): void => {
        holder.isGivingWay = true;
        const isGuest = rank === RANK.guest;
        const end = (): void => {
          if (isGuest) seats.sendAway(this.competition.client ?? "", performance.now() - this.startedAt);
          this.breakOff();
        };
        if (isGuest) clearTimeout(this.grace);
        if (isGuest || !this.grace) this.grace = setTimeout(end, isGuest ? GRACE_MS.guest : GRACE_MS.others);
      },
    };
    return holder;
  }

  private release(seats: Seats | undefined): void {
    if (!seats || !this.held.has(seats)) return;
    seats.holders.delete(this.held.get(seats) as Holder);
    this.held.delete(seats);
    seats.release();
  }
}
