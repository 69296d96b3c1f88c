import type { WakeTime } from "../referee/wake.js";
import { type Batch, type Entrant, type Executor, MAX_IN_PLAY } from "./batch.js";
import type { Availability, Competition } from "./competition.js";
import { RANK, type Rank, Seats } from "./seats.js";
import { Sitting } from "./sitting.js";

/** The most batches that one competition may have in play, so that slow bots cannot use up all the sockets. */
const shareOf = (room: number): number => Math.max(room, MAX_IN_PLAY) / 8;
/** Starting games and wakes blocks the thread, so the scheduler yields after this much time or this many wakes. */
const SLICE = { ms: 5, wakes: 12 };
const SWEEP_MS = 60_000;
/** After this long with no game, a competition may reserve seats. Its bots might otherwise never be free together. */
const PATIENCE_MS = 2000;

interface Scheduled {
  competition: Competition;
  availability: Availability;
  sittings: Set<Sitting>;
  /** Whether its last batch was broken off. Two owners who challenge each other would otherwise never finish a game. */
  gaveWay: boolean;
  /** When it last had a game in play. */
  playedAt: number;
  /** The awaited bots that have been free at some moment since then. */
  missed: Set<number>;
  kept: Seats[];
}

const rankOf = ({ rankAt }: Competition, entrant: Entrant): Rank => rankAt?.(entrant) ?? RANK.admin;

/** Starts a batch only when both of its bots have a free seat. Competitions of one rank are served in turn. */
export class Scheduler {
  inPlay = 0;
  /** Called when a batch has been broken off. */
  onBrokenOff: ((batch: Batch) => void) | undefined;
  /** When the competition that is being served was asked. Reading the clock for each of 1,000 bots would be slow. */
  private now = 0;
  private readonly seats = new Map<string, Seats>();
  /** The one that was served longest ago comes first. */
  private readonly queue = new Map<Competition, Scheduled>();
  private isLooking = false;
  private mustLook = false;
  private sliceEndsAt = 0;
  private wakesLeft = 0;
  private sweptAt = performance.now();

  /** No game starts while `isBackedUp` holds; call `poke` when it ends. */
  constructor(
    private readonly executor: Executor,
    private readonly isBackedUp: () => boolean,
  ) {}

  add(competition: Competition): void {
    const scheduled: Scheduled = {
      competition,
      availability: {
        isFree: (entrant) => this.isFree(competition, entrant),
        claim: (entrant) => this.claim(scheduled, entrant),
        hold: (entrant) => this.seatsOf(entrant).hold(competition, this.now),
        ensureAwake: (entrant) => this.ensureAwake(competition, entrant),
        wake: (entrant, wakeTime) => this.wakeIfFree(competition, entrant, wakeTime),
        mustYield: () => this.mustYield(),
      },
      sittings: new Set(),
      gaveWay: false,
      playedAt: performance.now(),
      missed: new Set(),
      kept: [],
    };
    this.queue.set(competition, scheduled);
    this.poke();
  }

  remove(competition: Competition): void {
    const scheduled = this.queue.get(competition);
    if (scheduled) this.keepSeats(scheduled, []);
    this.queue.delete(competition);
  }

  /** Breaks off the games of owners' tournaments that are no longer wanted. Call it when a bot has changed. */
  breakOffUnwanted(): void {
    for (const [competition, { sittings }] of this.queue) {
      if (competition.client === undefined) continue;
      for (const sitting of sittings) if (!competition.wants(sitting.batch)) sitting.breakOff();
    }
  }

  /** For how long a practice request of any competition has been out to this bot. 0 if none is. */
  wakingForMs({ url }: Entrant): number {
    const seats = this.seats.get(url);
    return seats?.waking ? performance.now() - seats.askedAt : 0;
  }

  /** Looks for games to start. */
  poke(): void {
    this.mustLook = true;
    if (!this.isLooking) void this.look();
  }

  private async look(): Promise<void> {
    this.isLooking = true;
    while (this.mustLook) {
      await this.nextSlice();
      this.mustLook = false;
      this.sweep();
      // A competition that gets a batch moves to the end of the queue, where this loop reaches it again.
      for (const [competition, scheduled] of this.queue) {
        const { room = MAX_IN_PLAY } = this.executor;
        if (this.inPlay >= room) break;
        if (this.isBackedUp() && !competition.onlyPractises) continue;
        if (this.serve(scheduled, shareOf(room)) && this.queue.delete(competition))
          this.queue.set(competition, scheduled);
        if (performance.now() > this.sliceEndsAt || this.wakesLeft === 0) await this.nextSlice();
      }
    }
    this.isLooking = false;
  }

  /** Lets sockets and timers have their turn. */
  private async nextSlice(): Promise<void> {
    await new Promise((resolve) => setImmediate(resolve));
    this.wakesLeft = SLICE.wakes;
    this.sliceEndsAt = performance.now() + SLICE.ms;
  }

  private mustYield(): boolean {
    this.mustLook ||= this.wakesLeft === 0;
    return this.wakesLeft === 0;
  }

  private serve(scheduled: Scheduled, most: number): boolean {
    const { competition, availability, sittings } = scheduled;
    if (sittings.size >= most || competition.signal.aborted) return false;
    this.now = performance.now();
    try {
      const batch = competition.next(availability);
      if (batch) void this.play(scheduled, batch);
      const isStarved = sittings.size === 0 && this.now - scheduled.playedAt > PATIENCE_MS;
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
    const { competition } = scheduled;
    const kept = bots.every(mayKeep) ? free : [];
    for (const bot of kept) this.seatsOf(bot).keptFor = { asker: competition, rank: rankOf(competition, bot) };
    scheduled.kept = kept.map((bot) => this.seatsOf(bot));
  }

  private isFree(competition: Competition, entrant: Entrant): boolean {
    const seats = this.seats.get(entrant.url);
    if (!seats) return true;
    // A practice request is short, and its owner is waiting, so no claim keeps it out.
    const rank = competition.onlyPractises ? RANK.admin : rankOf(competition, entrant);
    if (rank === RANK.guest && seats.isAway(competition.client ?? "", this.now)) return false;
    return seats.hasRoomFor(entrant, competition, rank, this.now);
  }

  private claim({ competition, gaveWay }: Scheduled, entrant: Entrant): void {
    // With one competition there is nobody to give way, as in a tournament on the command line.
    const seats = this.queue.size > 1 ? this.seats.get(entrant.url) : undefined;
    if (!seats) return;
    const rank = rankOf(competition, entrant);
    // An owner reserves nothing, since two owners who challenge each other would then wait for ever.
    if (competition.client === undefined) seats.claim(rank, this.now);
    else if (gaveWay) return;
    seats.makeRoom(entrant, rank);
  }

  private seatsOf({ url }: Entrant): Seats {
    const seats = this.seats.get(url) ?? new Seats();
    this.seats.set(url, seats);
    return seats;
  }

  private async play(scheduled: Scheduled, batch: Batch): Promise<void> {
    const { competition, sittings } = scheduled;
    const seats = batch.bots.map((bot, at) => (batch.absent?.[at] ? undefined : this.seatsOf(bot)));
    const sitting = new Sitting(competition, batch, seats, () => this.poke());
    this.inPlay++;
    sittings.add(sitting);
    const report = await sitting.play(this.executor, this.isBackedUp);
    this.inPlay--;
    sittings.delete(sitting);
    scheduled.gaveWay = sitting.wasBrokenOff;
    if (sitting.wasBrokenOff) this.onBrokenOff?.(batch);
    scheduled.playedAt = performance.now();
    scheduled.missed.clear();
    competition.returned(batch, report);
    this.poke();
  }

  private ensureAwake(competition: Competition, entrant: Entrant): boolean {
    const seats = this.seatsOf(entrant);
    if (seats.isAwake(entrant, competition.terms)) return !seats.waking;
    this.wakeIfFree(competition, entrant);
    return false;
  }

  private wakeIfFree(competition: Competition, entrant: Entrant, wakeTime = competition.terms.wakeTime): boolean {
    if (!this.isFree(competition, entrant) || this.mustYield()) return false;
    void this.wake(competition, entrant, wakeTime);
    // Each slice has at least one wake, however late it is.
    this.wakesLeft = performance.now() > this.sliceEndsAt ? 0 : this.wakesLeft - 1;
    return true;
  }

  private async wake(competition: Competition, entrant: Entrant, wakeTime: WakeTime): Promise<void> {
    const { signal, terms } = competition;
    const seats = this.seatsOf(entrant);
    const afterForfeit = seats.unsettled;
    seats.take(entrant);
    seats.waking = true;
    seats.askedAt = performance.now();
    try {
      const wake = await this.executor.wake(entrant, { ...terms, wakeTime }, signal);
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
