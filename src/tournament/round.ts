import { setMaxListeners } from "node:events";
import type { Plan } from "../../protocol/plan.js";
import type { PairSeries } from "../rating/pair-series.js";
import type { Wake } from "../referee/wake.js";
import { BATCH_MS, type Batch, type BatchReport, type Entrant, type Terms } from "../scheduler/batch.js";
import type { Availability, Competition } from "../scheduler/competition.js";
import type { Rank } from "../scheduler/seats.js";
import { type Absence, Attendance, type Register } from "./attendance.js";
import type { Openings } from "./openings.js";
import type { OpenPairing, Schedule } from "./schedule.js";

/** What holds back a tournament that a bot's owner started in an arena. */
export interface Allowance {
  client: string;
  rankAt(entrant: Entrant): Rank;
  /** Whether the arena kept a bot from playing for this cause, which is then not the bot's doing. */
  excuses(cause: string): boolean;
  /** Whether the client may have another batch in play. */
  hasRoom(): boolean;
  /** How many more of a bot's games may be handed out now. */
  gamesLeft(entrant: Entrant): number;
  reserve(batch: Batch): void;
  settle(batch: Batch, played: number): void;
}

export interface RoundParts extends Register {
  allowance?: Allowance | undefined;
  terms: Terms;
  onDown: Plan["onDown"];
  /** Whether no game has been played yet, so that `onDown: "stop"` applies. */
  isNew: boolean;
  /** Whether a bot that is down loses its match. Everyone is then asked first, so that none wins while it is down too. */
  hasWalkovers?: boolean;
  schedule: Schedule;
  openings: Openings;
  /** The format's test, if it has one. The round ends when it is over. */
  series?: PairSeries | undefined;
  /** It gets no absence for a bot that is there. */
  onAttendance?(id: number, absence?: Absence): void;
  signal: AbortSignal;
}

/** Plays one round of a tournament to its end, or as far as its bots allow. */
export class Round implements Competition {
  readonly terms: Terms;
  readonly signal: AbortSignal;
  readonly client: string | undefined;
  readonly rankAt: Competition["rankAt"];
  private readonly attendance: Attendance;
  /** Settles when no game is in play and none can start. It rejects for the referee's own faults alone. */
  readonly ended: Promise<void>;
  private readonly failure = new AbortController();
  /** The bots that must answer before the first game. */
  private rollCall: Set<number> | undefined;
  private stoppedAtRollCall = false;
  private msPerGame = BATCH_MS;
  private inPlay = 0;
  private batches = 0;
  private end = (): void => {};

  constructor(private readonly parts: RoundParts) {
    this.terms = parts.terms;
    this.attendance = new Attendance(parts, parts.terms, (id, absence) => this.onAttendance(id, absence));
    this.signal = AbortSignal.any([parts.signal, this.failure.signal]);
    setMaxListeners(0, this.signal);
    this.client = parts.allowance?.client;
    this.rankAt = parts.allowance?.rankAt;
    if (parts.onDown === "stop" ? parts.isNew : parts.hasWalkovers) this.rollCall = new Set(parts.schedule.entrants);
    const onAbort = (): void => this.endIfOver();
    this.ended = new Promise((resolve, reject) => {
      this.end = () => {
        // A listener would keep this signal, and so the whole schedule, for as long as the arena runs.
        this.signal.removeEventListener("abort", onAbort);
        if (this.failure.signal.aborted) reject(this.failure.signal.reason);
        else resolve();
      };
    });
    this.signal.addEventListener("abort", onAbort);
    this.endIfOver();
  }

  next(availability: Availability): Batch | undefined {
    if (this.rollCall) this.callRoll(this.rollCall, availability);
    const { allowance } = this.parts;
    const { attendance } = this;
    if (!this.rollCall && !this.isCutShort) attendance.review(availability, this.batches, this.inPlay > 0);
    if (!this.rollCall && !this.isOver && allowance?.hasRoom() !== false) {
      const isFree = (id: number): boolean => {
        const entrant = attendance.entrant(id);
        if (!entrant || (allowance && allowance.gamesLeft(entrant) <= 0)) return false;
        if (attendance.of(id)) return true;
        availability.claim(entrant);
        return availability.isFree(entrant);
      };
      for (const pairing of this.parts.schedule.candidates(isFree)) {
        const bots = pairing.ids.map((id) => attendance.entrant(id)) as Batch["bots"];
        // Both are woken at once, so that their cold starts overlap.
        const ready = bots.map((bot) => attendance.ensureReady(bot, availability));
        if (ready[0] && ready[1]) return this.assign(pairing, bots);
      }
    }
    this.endIfOver();
    return undefined;
  }

  awaited(): Entrant[] {
    const [pairing] = this.rollCall || this.isOver ? [] : this.parts.schedule.candidates(() => true);
    return pairing?.ids.flatMap((id) => (this.attendance.of(id) ? [] : (this.attendance.entrant(id) ?? []))) ?? [];
  }

  wants({ bots, absent }: Batch): boolean {
    return !this.parts.series?.isOver && bots.every((bot, at) => this.attendance.isAsIn(bot, Boolean(absent?.[at])));
  }

  returned(batch: Batch, report: BatchReport | undefined): void {
    const { bots, games } = batch;
    this.parts.allowance?.settle(batch, report?.played ?? 0);
    this.inPlay--;
    this.batches++;
    if (report) {
      if (report.played > 0) this.msPerGame = report.elapsedMs / report.played;
      const slots = games.slice(report.played).map(({ pair, red }) => 2 * (pair - 1) + red);
      this.parts.schedule.giveBack([bots[0].id, bots[1].id], slots);
    }
    // With a bot absent, the scheduler's next call first looks whether it is back.
    if (this.attendance.absentees === 0 || this.isCutShort) this.endIfOver();
  }

  woke(entrant: Entrant, wake: Wake, afterForfeit: boolean): void {
    this.attendance.woke(entrant, wake, afterForfeit, this.batches);
  }

  failed(error: unknown): void {
    this.failure.abort(error);
  }

  /** Whether it ends whatever games are left. */
  private get isCutShort(): boolean {
    return this.signal.aborted || this.stoppedAtRollCall || (!this.rollCall && this.parts.series?.isOver === true);
  }

  private get isOver(): boolean {
    return this.isCutShort || (!this.rollCall && this.parts.schedule.isEmpty && !this.attendance.isRetrying);
  }

  private endIfOver(): void {
    if (this.inPlay === 0 && this.isOver) this.end();
  }

  /** Everyone is asked, so that all the bots that are down are known in one go. */
  private callRoll(unanswered: Set<number>, availability: Availability): void {
    for (const id of unanswered) {
      const entrant = this.attendance.entrant(id);
      if (!entrant || this.attendance.ensureReady(entrant, availability)) unanswered.delete(id);
      else availability.claim(entrant);
    }
    if (unanswered.size > 0) return;
    this.rollCall = undefined;
    this.stoppedAtRollCall = this.parts.onDown === "stop" && this.attendance.absentees > 0;
  }

  private onAttendance(id: number, absence?: Absence): void {
    const { schedule, onDown, onAttendance } = this.parts;
    if (!absence || (absence.evidence && onDown === "forfeit")) schedule.restore(id);
    else schedule.drop(id);
    onAttendance?.(id, absence);
  }

  private assign({ ids, open, cursor }: OpenPairing, bots: Batch["bots"]): Batch {
    const seats = Math.min(bots[0].concurrency, bots[1].concurrency);
    // Batches grow as a pairing goes on and shrink towards its end, so that all its seats finish together.
    const wanted = Math.min(BATCH_MS / this.msPerGame, 2 + cursor / (4 * seats), open / seats) & ~1;
    const withOpenings = 2 * this.parts.openings.extend(Math.ceil((cursor + wanted) / 2)) - cursor;
    const { allowance } = this.parts;
    const allowed = bots.map((bot) => allowance?.gamesLeft(bot) ?? Infinity);
    const games = this.parts.schedule.take(ids, Math.max(1, Math.min(wanted, withOpenings, ...allowed))).map((slot) => {
      const pair = Math.floor(slot / 2) + 1;
      return { pair, red: (slot % 2) as 0 | 1, opening: this.parts.openings.at(pair) };
    });
    this.inPlay++;
    const [one, other] = bots.map((bot) => this.attendance.of(bot.id)?.evidence);
    const account = allowance && { client: allowance.client, rated: false };
    const batch: Batch = { terms: this.terms, bots, games, absent: [one, other], account };
    allowance?.reserve(batch);
    return batch;
  }
}
