import type { Evidence } from "../../protocol/evidence.js";
import { evidenceOf, Fault } from "../referee/faults.js";
import { isLasting, type Wake, type WakeTime } from "../referee/wake.js";
import type { Entrant, Terms } from "../scheduler/batch.js";
import type { Availability } from "../scheduler/competition.js";

/** A bot whose wakes after forfeits add up to this many wake times is down. */
const WAKE_BUDGET = 3;
/** A bot that is down is tried again after this pause. A try is short, since the end of the round waits for it. */
const RETRY = { pauseMs: 1000, wakeMs: 3000 };

/** Why a bot cannot play on. There is evidence if it is down, and none if the arena only holds it back. */
export interface Absence {
  cause: string;
  evidence?: Evidence | undefined;
}

/** What a round is told about its entrants. */
export interface Register {
  /** The entrant as it is now, or why it may not play. */
  lookUp(id: number): Entrant | string;
  /** Whether its bot is out of play, which makes it down without being asked. */
  stateOf?(id: number): "active" | "paused" | "retired";
  /** The entrants that have passed a practice request in this run. An answer to another competition may be stale. */
  answered: Set<number>;
  /** The entrants whose last practice request in this run failed, each with the URL that it went to. */
  failedAt: Map<number, string>;
}

interface Absent extends Absence {
  /** Present if it failed a practice request. */
  retry?: { url: string; dueAt: number; games: number; isOut: boolean } | undefined;
}

const downBy = (code: string, cause: string, fix: string, elapsedMs = 0): Absence => ({
  cause,
  evidence: evidenceOf(new Fault("unreachable", code, cause, fix), { request: "", elapsedMs }),
});

const OUT_OF_PLAY = {
  active: undefined,
  paused: downBy("paused", "It is paused.", "Resume it, and it plays the games that are left."),
  retired: downBy("retired", "It is retired.", "A retired bot cannot come back."),
};

/** An absence as anyone may know of it. The evidence is for the bot's author. */
export function publicCause({ cause, evidence }: Absence): string {
  if (!evidence || evidence.code in OUT_OF_PLAY) return cause;
  if (evidence.termination === "unreachable") return "It cannot be reached.";
  return evidence.termination === "timeout" ? "It does not answer in time." : "It does not answer with a legal move.";
}

/** Knows which of a round's bots are absent, and takes back those that return. */
export class Attendance {
  private readonly absent = new Map<number, Absent>();
  private readonly wokenForMs = new Map<number, number>();

  /** `onChange` gets no absence for a bot that is back. */
  constructor(
    private readonly register: Register,
    private readonly terms: Terms,
    private readonly onChange: (id: number, absence?: Absence) => void,
  ) {}

  get absentees(): number {
    return this.absent.size;
  }

  /** Whether a bot that is down has a practice request out. */
  get isRetrying(): boolean {
    return [...this.absent.values()].some(({ retry }) => retry?.isOut);
  }

  of(id: number): Absence | undefined {
    return this.absent.get(id);
  }

  /** Undefined if it may not play at all. One that is down is found, since it can still forfeit. */
  entrant(id: number): Entrant | undefined {
    const found = this.register.lookUp(id);
    if (typeof found === "string") return void this.mark(id, { cause: found });
    const absence = this.outOfPlay(id);
    if (absence) this.mark(id, absence);
    return found;
  }

  /** Whether a batch still has this bot as it is now. */
  isAsIn(bot: Entrant, wasAbsent: boolean): boolean {
    return this.register.lookUp(bot.id) === bot && (wasAbsent ? this.absent.has(bot.id) : !this.outOfPlay(bot.id));
  }

  /** Whether its games can start. If not, and it is free, a practice request goes out. */
  ensureReady(bot: Entrant, availability: Availability): boolean {
    if (this.absent.has(bot.id)) return true;
    if (this.register.answered.has(bot.id)) return availability.ensureAwake(bot);
    // One that was down in an earlier round has had its wake time, and would otherwise cost as much in every round.
    availability.wake(bot, this.register.failedAt.get(bot.id) === bot.url ? this.shortTry : undefined);
    return false;
  }

  /** Looks for bots that are back. Those that failed are tried again only while `games`, the count of play, moves on. */
  review(availability: Availability, games: number, isPlaying: boolean): void {
    for (const [id, { retry, evidence }] of this.absent) {
      const bot = this.entrant(id);
      if (!bot || this.outOfPlay(id)) continue;
      if (retry?.url !== bot.url) {
        this.takeBack(id);
      } else if (
        !retry.isOut &&
        (isPlaying || games > retry.games) &&
        performance.now() >= retry.dueAt &&
        !isHopeless(evidence)
      ) {
        retry.isOut = availability.wake(bot, this.shortTry);
        retry.games = games;
      }
    }
  }

  woke({ id, url }: Entrant, { elapsedMs, evidence }: Wake, afterForfeit: boolean, games: number): void {
    const now = this.register.lookUp(id);
    // A request that went out before the bot was moved says nothing of it now.
    if (typeof now !== "string" && now.url !== url) return;
    const wokenForMs = (this.wokenForMs.get(id) ?? 0) + (afterForfeit ? elapsedMs : 0);
    this.wokenForMs.set(id, wokenForMs);
    const retry = { url, dueAt: performance.now() + RETRY.pauseMs, games, isOut: false };
    this.register.failedAt.delete(id);
    if (evidence) {
      this.register.failedAt.set(id, url);
      this.mark(id, { cause: evidence.cause, evidence, retry });
    } else if (wokenForMs >= WAKE_BUDGET * this.terms.wakeTime.wakeMs) {
      const cause = `Waking it after its forfeits has taken ${WAKE_BUDGET} times the wake time.`;
      const fix = "Find out why it keeps failing, or allow it more with --wake-time.";
      this.mark(id, { ...downBy("unsteady", cause, fix, elapsedMs), retry });
    } else {
      this.register.answered.add(id);
      this.takeBack(id);
    }
  }

  private get shortTry(): WakeTime {
    const { clock, wakeTime } = this.terms;
    return { wakeMs: Math.min(wakeTime.wakeMs, Math.max(RETRY.wakeMs, clock.moveMs + clock.bankMs)), retryMs: 0 };
  }

  private outOfPlay(id: number): Absence | undefined {
    return OUT_OF_PLAY[this.register.stateOf?.(id) ?? "active"];
  }

  private mark(id: number, absent: Absent): void {
    const isKnown = this.absent.get(id)?.cause === absent.cause;
    this.absent.set(id, absent);
    this.register.answered.delete(id);
    if (!isKnown) this.onChange(id, { cause: absent.cause, evidence: absent.evidence });
  }

  private takeBack(id: number): void {
    this.absent.delete(id);
    this.onChange(id);
  }
}

const isHopeless = (evidence: Evidence | undefined): boolean =>
  evidence !== undefined && (evidence.code === "unsteady" || isLasting(evidence));
