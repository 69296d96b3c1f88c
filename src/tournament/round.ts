import { setMaxListeners } from "node:events";
import type { Evidence } from "../../protocol/evidence.js";
import type { Plan } from "../../protocol/plan.js";
import type { PairSeries } from "../rating/pair-series.js";
import type { Wake } from "../referee/wake.js";
import { BATCH_MS, type Batch, type BatchReport, type Entrant, type Terms } from "../scheduler/batch.js";
import type { Availability, Competition } from "../scheduler/competition.js";
import type { Rank } from "../scheduler/seats.js";
import type { Openings } from "./openings.js";
import type { OpenPairing, Schedule } from "./schedule.js";

/** A bot whose wakes after forfeits add up to this many wake times is down. */
const WAKE_BUDGET = 3;

/** Why a bot cannot play on. There is evidence if it failed a practice request. */
export interface Absence {
  cause: string;
  evidence?: Evidence | undefined;
}

/** What holds back a tournament that a bot's owner started in an arena. */
export interface Allowance {
  client: string;
  rankAt(entrant: Entrant): Rank;
  /** Whether the client may have another batch in play. */
  hasRoom(): boolean;
  /** How many more of a bot's games may be handed out now. */
  gamesLeft(entrant: Entrant): number;
  reserve(batch: Batch): void;
  settle(batch: Batch, played: number): void;
}

export interface RoundParts {
  allowance?: Allowance | undefined;
  terms: Terms;
  onDown: Plan["onDown"];
  /** Whether no game has been played yet, so that `onDown: "stop"` applies. */
  isNew: boolean;
  schedule: Schedule;
  openings: Openings;
  /** The format's test, if it has one. The round ends when it is over. */
  series?: PairSeries | undefined;
  /** The entrant as it is now, or why it may not play. */
  lookUp(id: number): Entrant | string;
  onAbsence?(id: number, absence: Absence): void;
  signal: AbortSignal;
}

/** Plays one round of a tournament to its end, or as far as its bots allow. */
export class Round implements Competition {
  readonly terms: Terms;
  readonly signal: AbortSignal;
  readonly client: string | undefined;
  readonly rankAt: Competition["rankAt"];
  private readonly absences = new Map<number, Absence>();
  /** Settles when no game is in play and none can start. It rejects for the referee's own faults alone. */
  readonly ended: Promise<void>;
  private readonly failure = new AbortController();
  private readonly wokenForMs = new Map<number, number>();
  /** Under `onDown: "stop"`, the bots that must answer before the first game. */
  private rollCall: Set<number> | undefined;
  private stoppedAtRollCall = false;
  private msPerGame = BATCH_MS;
  private inPlay = 0;
  private end = (): void => {};

  constructor(private readonly parts: RoundParts) {
    this.terms = parts.terms;
    this.signal = AbortSignal.any([parts.signal, this.failure.signal]);
    setMaxListeners(0, this.signal);
    this.client = parts.allowance?.client;
    this.rankAt = parts.allowance?.rankAt;
    if (parts.isNew && parts.onDown === "stop") this.rollCall = new Set(parts.schedule.waiting);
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
    if (!this.rollCall && !this.isOver && allowance?.hasRoom() !== false) {
      const isFree = (id: number): boolean => {
        const entrant = this.entrant(id);
        if (!entrant || (allowance && allowance.gamesLeft(entrant) <= 0)) return false;
        if (this.absences.has(id)) return true;
        availability.claim(entrant);
        return availability.isFree(entrant);
      };
      for (const pairing of this.parts.schedule.candidates(isFree)) {
        const bots = pairing.ids.map((id) => this.entrant(id)) as Batch["bots"];
        // Both are woken at once, so that their cold starts overlap.
        const ready = bots.map((bot) => this.absences.has(bot.id) || availability.ensureAwake(bot));
        if (ready[0] && ready[1]) return this.assign(pairing, bots);
      }
    }
    this.endIfOver();
    return undefined;
  }

  awaited(): Entrant[] {
    const [pairing] = this.rollCall || this.isOver ? [] : this.parts.schedule.candidates(() => true);
    return pairing?.ids.flatMap((id) => (this.absences.has(id) ? [] : (this.entrant(id) ?? []))) ?? [];
  }

  wants({ bots }: Batch): boolean {
    return !this.parts.series?.isOver && bots.every((bot) => this.parts.lookUp(bot.id) === bot);
  }

  returned(batch: Batch, report: BatchReport | undefined): void {
    const { bots, games } = batch;
    this.parts.allowance?.settle(batch, report?.played ?? 0);
    this.inPlay--;
    if (report) {
      if (report.played > 0) this.msPerGame = report.elapsedMs / report.played;
      const slots = games.slice(report.played).map(({ pair, red }) => 2 * (pair - 1) + red);
      this.parts.schedule.giveBack([bots[0].id, bots[1].id], slots);
    }
    this.endIfOver();
  }

  woke({ id }: Entrant, { elapsedMs, evidence }: Wake, afterForfeit: boolean): void {
    const wokenForMs = (this.wokenForMs.get(id) ?? 0) + (afterForfeit ? elapsedMs : 0);
    this.wokenForMs.set(id, wokenForMs);
    if (evidence) {
      this.markAbsent(id, { cause: evidence.cause, evidence });
    } else if (wokenForMs >= WAKE_BUDGET * this.terms.wakeTime.wakeMs) {
      const cause = `Waking it after its forfeits has taken ${WAKE_BUDGET} times the wake time.`;
      const fix = "Find out why it keeps failing, or allow it more with --wake-time.";
      this.markAbsent(id, {
        cause,
        evidence: { termination: "unreachable", code: "unsteady", cause, fix, request: "", elapsedMs },
      });
    }
  }

  failed(error: unknown): void {
    this.failure.abort(error);
  }

  private get isOver(): boolean {
    const { series, schedule } = this.parts;
    return (
      this.signal.aborted || this.stoppedAtRollCall || (!this.rollCall && (series?.isOver === true || schedule.isEmpty))
    );
  }

  private endIfOver(): void {
    if (this.inPlay === 0 && this.isOver) this.end();
  }

  /** Everyone is asked, so that all the bots that are down are known in one go. */
  private callRoll(unanswered: Set<number>, availability: Availability): void {
    for (const id of unanswered) {
      const entrant = this.entrant(id);
      if (!entrant || this.absences.has(id) || availability.ensureAwake(entrant)) unanswered.delete(id);
      else availability.claim(entrant);
    }
    if (unanswered.size > 0) return;
    this.rollCall = undefined;
    this.stoppedAtRollCall = this.absences.size > 0;
  }

  private entrant(id: number): Entrant | undefined {
    const found = this.parts.lookUp(id);
    if (typeof found !== "string") return found;
    this.markAbsent(id, { cause: found });
    return undefined;
  }

  private markAbsent(id: number, absence: Absence): void {
    if (!(absence.evidence && this.parts.onDown === "forfeit")) this.parts.schedule.drop(id);
    if (!this.absences.has(id)) this.parts.onAbsence?.(id, absence);
    this.absences.set(id, absence);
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
    const [one, other] = bots.map((bot) => this.absences.get(bot.id)?.evidence);
    const account = allowance && { client: allowance.client, rated: false };
    const batch: Batch = { terms: this.terms, bots, games, absent: [one, other], account };
    allowance?.reserve(batch);
    return batch;
  }
}
