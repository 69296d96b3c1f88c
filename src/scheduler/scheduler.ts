import type { Wake } from "../referee/wake.js";
import { type Batch, type BatchReport, type Entrant, type Executor, MAX_IN_PLAY, type Terms } from "./batch.js";
import { Seats } from "./seats.js";

/** What a competition may know and ask about the bots. */
export interface Availability {
  isFree(entrant: Entrant): boolean;
  /** Whether the bot is awake. If it is not, but free, a practice request goes out. */
  ensureAwake(entrant: Entrant): boolean;
}

/** A tournament or a ladder. The scheduler asks it for games whenever bots may be free. */
export interface Competition {
  readonly terms: Terms;
  readonly signal: AbortSignal;
  /** It sends only practice requests, which store nothing and so need not wait for the disk. */
  readonly onlyPractises?: boolean;
  /** Games for two bots that are free and awake, if there are any. */
  next(availability: Availability): Batch | undefined;
  /** The bots of the games that it would play next if all were free. */
  awaited?(): Entrant[];
  /** Whether a batch that is under way should go on to its next game. */
  wants(batch: Batch): boolean;
  /** Called once for each batch, when it has ended. `report` is missing if it was abandoned. */
  returned(batch: Batch, report: BatchReport | undefined): void;
  woke(entrant: Entrant, wake: Wake, afterForfeit: boolean): void;
  /** The referee itself failed. */
  failed(error: unknown): void;
}

/** The most batches that one competition may have in play, so that slow bots cannot use up all the sockets. */
const shareOf = (room: number): number => Math.max(room, MAX_IN_PLAY) / 8;
/** Starting games and wakes blocks the thread, so the scheduler yields after this much time or this many wakes. */
const SLICE = { ms: 5, wakes: 32 };
const SWEEP_MS = 60_000;
/** After this long with no game, a competition may reserve seats. Its bots might otherwise never be free together. */
const PATIENCE_MS = 2000;

interface Scheduled {
  competition: Competition;
  availability: Availability;
  inPlay: number;
  /** When it last had a game in play. */
  playedAt: number;
  /** The awaited bots that have been free at some moment since then. */
  missed: Set<number>;
  kept: Seats[];
}

/** Starts a batch only when both of its bots have a free seat, and serves the competitions in turn. */
export class Scheduler {
  inPlay = 0;
  private readonly seats = new Map<string, Seats>();
  /** The one that was served longest ago comes first. */
  private readonly queue = new Map<Competition, Scheduled>();
  private isLooking = false;
  private mustLook = false;
  private wakesLeft = 0;
  private sweptAt = performance.now();

  /** No game starts while `isBackedUp` holds; call `poke` when it ends. */
  constructor(
    private readonly executor: Executor,
    private readonly isBackedUp: () => boolean,
  ) {}

  add(competition: Competition): void {
    const availability: Availability = {
      isFree: (entrant) => this.seats.get(entrant.url)?.hasRoomFor(entrant, competition) ?? true,
      ensureAwake: (entrant) => this.ensureAwake(competition, entrant),
    };
    this.queue.set(competition, {
      competition,
      availability,
      inPlay: 0,
      playedAt: performance.now(),
      missed: new Set(),
      kept: [],
    });
    this.poke();
  }

  remove(competition: Competition): void {
    const scheduled = this.queue.get(competition);
    if (scheduled) this.keepSeats(scheduled, []);
    this.queue.delete(competition);
  }

  /** Looks for games to start. */
  poke(): void {
    this.mustLook = true;
    if (!this.isLooking) void this.look();
  }

  private async look(): Promise<void> {
    this.isLooking = true;
    while (this.mustLook) {
      let sliceEndsAt = await this.nextSlice();
      this.mustLook = false;
      this.sweep();
      // A competition that gets a batch moves to the end of the queue, where this loop reaches it again.
      for (const [competition, scheduled] of this.queue) {
        const { room = MAX_IN_PLAY } = this.executor;
        if (this.inPlay >= room) break;
        if (this.isBackedUp() && !competition.onlyPractises) continue;
        if (this.serve(scheduled, shareOf(room)) && this.queue.delete(competition))
          this.queue.set(competition, scheduled);
        if (performance.now() > sliceEndsAt || this.wakesLeft === 0) sliceEndsAt = await this.nextSlice();
      }
    }
    this.isLooking = false;
  }

  /** Lets sockets and timers have their turn, and returns when the new slice ends. */
  private async nextSlice(): Promise<number> {
    await new Promise((resolve) => setImmediate(resolve));
    this.wakesLeft = SLICE.wakes;
    return performance.now() + SLICE.ms;
  }

  private serve(scheduled: Scheduled, most: number): boolean {
    const { competition, availability } = scheduled;
    if (scheduled.inPlay >= most || competition.signal.aborted) return false;
    try {
      const batch = competition.next(availability);
      if (batch) void this.play(scheduled, batch);
      const isStarved = scheduled.inPlay === 0 && performance.now() - scheduled.playedAt > PATIENCE_MS;
      this.keepSeats(scheduled, (isStarved && competition.awaited?.()) || []);
      return batch !== undefined;
    } catch (error) {
      competition.failed(error);
      return false;
    }
  }

  /**
   * Reserves the seat of an awaited bot that is free until its opponent is free too. This happens only after each of
   * them has been free without the other. Nothing is reserved if either bot is being woken, or is reserved for another
   * competition, since that could deadlock.
   */
  private keepSeats(scheduled: Scheduled, bots: Entrant[]): void {
    for (const seats of scheduled.kept) seats.keptFor = undefined;
    const free = bots.filter(scheduled.availability.isFree);
    for (const { id } of free) scheduled.missed.add(id);
    const mayKeep = (bot: Entrant): boolean =>
      scheduled.missed.has(bot.id) && !this.seatsOf(bot).keptFor && !this.seatsOf(bot).waking;
    scheduled.kept = bots.every(mayKeep) ? free.map((bot) => this.seatsOf(bot)) : [];
    for (const seats of scheduled.kept) seats.keptFor = scheduled.competition;
  }

  private seatsOf({ url }: Entrant): Seats {
    const seats = this.seats.get(url) ?? new Seats();
    this.seats.set(url, seats);
    return seats;
  }

  private async play(scheduled: Scheduled, batch: Batch): Promise<void> {
    const { competition } = scheduled;
    const { signal, terms } = competition;
    const present = batch.bots.filter((_, at) => !batch.absent?.[at]);
    // A game between two names of one URL counts once.
    const held = new Set(present.map((bot) => this.seatsOf(bot)));
    for (const seats of held) seats.take(...present.filter((bot) => this.seatsOf(bot) === seats));
    this.inPlay++;
    scheduled.inPlay++;
    const shouldStop = (): boolean =>
      this.isBackedUp() || !competition.wants(batch) || !present.every((bot) => this.seatsOf(bot).isAwake(bot, terms));
    let report: BatchReport | undefined;
    try {
      report = await this.executor.play(batch, { signal, shouldStop });
      for (const at of report.unsettled) this.seatsOf(batch.bots[at]).unsettle();
    } catch (error) {
      if (!signal.aborted) competition.failed(error);
    }
    for (const seats of held) seats.release();
    this.inPlay--;
    scheduled.inPlay--;
    scheduled.playedAt = performance.now();
    scheduled.missed.clear();
    competition.returned(batch, report);
    this.poke();
  }

  private ensureAwake(competition: Competition, entrant: Entrant): boolean {
    const seats = this.seatsOf(entrant);
    if (seats.isAwake(entrant, competition.terms)) return !seats.waking;
    if (!seats.hasRoomFor(entrant, competition)) return false;
    if (this.wakesLeft === 0) this.mustLook = true;
    else void this.wake(competition, entrant, seats);
    return false;
  }

  private async wake(competition: Competition, entrant: Entrant, seats: Seats): Promise<void> {
    const { signal, terms } = competition;
    const afterForfeit = seats.unsettled;
    this.wakesLeft--;
    seats.take(entrant);
    seats.waking = true;
    try {
      const wake = await this.executor.wake(entrant, terms, signal);
      // A bot that failed its wake may still be thinking, so every competition must wake it again.
      if (wake.evidence) seats.unsettle();
      else seats.markAwake(entrant, terms.rules);
      competition.woke(entrant, wake, afterForfeit);
    } catch (error) {
      if (!signal.aborted) competition.failed(error);
    }
    seats.waking = false;
    seats.unsettled = false;
    seats.release();
    this.poke();
  }

  private sweep(): void {
    if (performance.now() - this.sweptAt < SWEEP_MS) return;
    this.sweptAt = performance.now();
    for (const [url, seats] of this.seats) if (seats.isIdleFor()) this.seats.delete(url);
  }
}
