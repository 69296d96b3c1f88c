import type { Wake } from "../referee/wake.js";
import { type Assignment, type Delivery, type Entrant, MAX_IN_PLAY, type Report, type Terms } from "./assignment.js";
import { Seats } from "./seats.js";

/** What a competition may know and ask about the bots. */
export interface Floor {
  isFree(entrant: Entrant): boolean;
  /** Whether the bot is awake. If it is not, but free, a practice request goes out. */
  rouse(entrant: Entrant): boolean;
}

/** A lazy source of slots. */
export interface Competition {
  readonly terms: Terms;
  readonly signal: AbortSignal;
  /** It sends only practice requests, which store nothing and so need not wait for the disk. */
  readonly onlyPractises?: boolean;
  /** Games for two bots that are free and awake, if there are any. */
  next(floor: Floor): Assignment | undefined;
  /** The bots of the games that it would play next if all were free. */
  awaited?(): Entrant[];
  /** Whether an assignment that is under way should go on to its next game. */
  wants(assignment: Assignment): boolean;
  /** Every assignment comes back once. `report` is missing if it was abandoned. */
  returned(assignment: Assignment, report: Report | undefined): void;
  woke(entrant: Entrant, wake: Wake, afterForfeit: boolean): void;
  /** The referee itself failed. */
  failed(error: unknown): void;
}

/** With this bound no one competition, however slow its bots, can use up the arena's sockets. */
const shareOf = (room: number): number => Math.max(room, MAX_IN_PLAY) / 8;
/** Starting games and practice requests holds up the clocks, so the scheduler lets other work in after so much. */
const SLICE = { ms: 5, wakes: 32 };
const SWEEP_MS = 60_000;
/** Two bots that other competitions keep busy may never be free at the same moment. */
const PATIENCE_MS = 2000;

interface Entry {
  competition: Competition;
  floor: Floor;
  inPlay: number;
  /** When it last had a game in play. */
  playedAt: number;
  /** The awaited bots that have been free since. */
  missed: Set<number>;
  kept: Seats[];
}

/** Owns every bot's seats, takes both of a pairing's or neither, and serves the competitions in turn. */
export class Scheduler {
  inPlay = 0;
  private readonly delivery: Delivery;
  private readonly isBackedUp: () => boolean;
  private readonly seats = new Map<string, Seats>();
  /** The one that was served longest ago comes first. */
  private readonly entries = new Map<Competition, Entry>();
  private isLooking = false;
  private mustLook = false;
  private wakesLeft = 0;
  private sweptAt = performance.now();

  /** No game starts while `isBackedUp` holds; call `poke` when it ends. */
  constructor(delivery: Delivery, isBackedUp: () => boolean) {
    this.delivery = delivery;
    this.isBackedUp = isBackedUp;
  }

  add(competition: Competition): void {
    const floor: Floor = {
      isFree: (entrant) => this.seats.get(entrant.url)?.hasRoomFor(entrant, competition) ?? true,
      rouse: (entrant) => this.rouse(competition, entrant),
    };
    this.entries.set(competition, {
      competition,
      floor,
      inPlay: 0,
      playedAt: performance.now(),
      missed: new Set(),
      kept: [],
    });
    this.poke();
  }

  remove(competition: Competition): void {
    const entry = this.entries.get(competition);
    if (entry) this.keepSeats(entry, []);
    this.entries.delete(competition);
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
      // One that is served goes to the back, where this loop meets it again.
      for (const [competition, entry] of this.entries) {
        const { room = MAX_IN_PLAY } = this.delivery;
        if (this.inPlay >= room) break;
        if (this.isBackedUp() && !competition.onlyPractises) continue;
        if (this.serve(entry, shareOf(room)) && this.entries.delete(competition)) this.entries.set(competition, entry);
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

  private serve(entry: Entry, most: number): boolean {
    const { competition, floor } = entry;
    if (entry.inPlay >= most || competition.signal.aborted) return false;
    try {
      const assignment = competition.next(floor);
      if (assignment) void this.play(entry, assignment);
      const isStarved = entry.inPlay === 0 && performance.now() - entry.playedAt > PATIENCE_MS;
      this.keepSeats(entry, (isStarved && competition.awaited?.()) || []);
      return assignment !== undefined;
    } catch (error) {
      competition.failed(error);
      return false;
    }
  }

  /**
   * Once each of these bots has been free while another was not, the one that is free is kept. That holds it up for
   * one turn of the other. Nothing is kept for a bot that is being woken, or beside a rival's claim, which could deadlock.
   */
  private keepSeats(entry: Entry, bots: Entrant[]): void {
    for (const seats of entry.kept) seats.keptFor = undefined;
    const free = bots.filter(entry.floor.isFree);
    for (const { id } of free) entry.missed.add(id);
    const mayKeep = (bot: Entrant): boolean =>
      entry.missed.has(bot.id) && !this.seatsOf(bot).keptFor && !this.seatsOf(bot).waking;
    entry.kept = bots.every(mayKeep) ? free.map((bot) => this.seatsOf(bot)) : [];
    for (const seats of entry.kept) seats.keptFor = entry.competition;
  }

  private seatsOf({ url }: Entrant): Seats {
    const seats = this.seats.get(url) ?? new Seats();
    this.seats.set(url, seats);
    return seats;
  }

  private async play(entry: Entry, assignment: Assignment): Promise<void> {
    const { competition } = entry;
    const { signal, terms } = competition;
    const present = assignment.bots.filter((_, at) => !assignment.absent?.[at]);
    // A game between two names of one URL counts once.
    const held = new Set(present.map((bot) => this.seatsOf(bot)));
    for (const seats of held) seats.take(...present.filter((bot) => this.seatsOf(bot) === seats));
    this.inPlay++;
    entry.inPlay++;
    const shouldStop = (): boolean =>
      this.isBackedUp() ||
      !competition.wants(assignment) ||
      !present.every((bot) => this.seatsOf(bot).isAwake(bot, terms));
    let report: Report | undefined;
    try {
      report = await this.delivery.play(assignment, { signal, shouldStop });
      for (const at of report.unsettled) this.seatsOf(assignment.bots[at]).unsettle();
    } catch (error) {
      if (!signal.aborted) competition.failed(error);
    }
    for (const seats of held) seats.release();
    this.inPlay--;
    entry.inPlay--;
    entry.playedAt = performance.now();
    entry.missed.clear();
    competition.returned(assignment, report);
    this.poke();
  }

  private rouse(competition: Competition, entrant: Entrant): boolean {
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
      const wake = await this.delivery.wake(entrant, terms, signal);
      // A bot that was given up on may still be thinking, so no other competition may take it for awake.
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
