import { EventEmitter } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import type { ResumeQuery, TournamentRequest, TournamentState } from "../../protocol/api.js";
import type { Plan } from "../../protocol/plan.js";
import type { Tournament, TournamentStatus } from "../../protocol/results.js";
import type { Leaderboards } from "../results/leaderboards.js";
import { findTournament } from "../results/tournaments.js";
import { isPending, type StoredTournament, type TournamentChange } from "../store/competitions.js";
import { oneAtATime } from "../support/one-at-a-time.js";
import { type Caller, demand } from "./access.js";
import type { Context } from "./context.js";
import { FrozenField } from "./frozen-field.js";
import { finalPlan, lineUp } from "./line-up.js";
import { logFault } from "./log-fault.js";
import { Refusal } from "./refusal.js";
import { checkRoom } from "./tournament-limits.js";
import { TournamentRun } from "./tournament-run.js";

const RETRY_MS = 1000;

export const mayManageTournament = (caller: Caller, { creator }: Pick<StoredTournament, "creator">): boolean =>
  caller.role === "admin" || (caller.role === "owner" && caller.botId === creator);

const tooFew = (): Refusal => new Refusal(409, "This tournament has too few bots that can play, so it cannot start.");

interface TournamentEvents {
  /** Also said when its entries have changed. */
  status: [tournament: StoredTournament, status: TournamentStatus];
  /** A run has let go of its bots. */
  released: [];
}

/**
 * Scheduling, starting, cancelling and resuming an arena's tournaments. Each change is stored before it takes effect,
 * so one that cannot be stored changes nothing.
 */
export class Tournaments extends EventEmitter<TournamentEvents> {
  /** Changes are made one at a time, so that each is decided on the status that the last one left. */
  readonly inTurn = oneAtATime();
  private readonly runs = new Map<number, TournamentRun>();
  private readonly scheduled = new Map<number, StoredTournament>();
  /** The scheduled ones whose time has come, and that are being started. */
  private readonly starting = new Map<number, Promise<void>>();

  constructor(
    private readonly context: Context,
    private readonly leaderboards: Leaderboards,
  ) {
    super();
  }

  /** The tournament that is being played under this competition id. */
  running(competition: number): StoredTournament | undefined {
    return this.runs.get(competition)?.stored;
  }

  /** The frozen entries of the tournaments that are being played, by competition id. */
  get fields(): Map<number, FrozenField> {
    return new Map([...this.runs].map(([id, { field }]) => [id, field]));
  }

  /** The bots that a running tournament cannot reach, or is waiting for, just now. */
  missingIn(competition: number): Pick<Tournament, "down" | "waiting"> {
    const director = this.runs.get(competition)?.director;
    return { down: director?.down ?? [], waiting: director?.waiting };
  }

  async start(caller: Caller, request: TournamentRequest): Promise<TournamentState> {
    const tournament = await lineUp(this.context, this.leaderboards, caller, request);
    return this.inTurn(async () => {
      this.checkRoom(tournament.creator);
      const stored = await this.context.store.write.addContest(tournament);
      if (stored.status === "running") return this.launch(stored);
      this.scheduled.set(stored.id, stored);
      return { id: stored.publicId, status: stored.status };
    });
  }

  /** Starts a scheduled tournament before its time. */
  startNow(caller: Caller, id: string): Promise<TournamentState> {
    return this.inTurn(async () => {
      const stored = await this.managed(caller, id);
      if (stored.status === "scheduled") return this.begin(stored);
      if (isPending(stored)) throw new Refusal(409, "This tournament has been cancelled. Resume it first.");
      return { id, status: stored.status };
    });
  }

  /** Call this every so often. It starts the tournaments whose time has come, and cancels those with too few bots. */
  startDue(): void {
    for (const [id, tournament] of this.scheduled) {
      if ((tournament.startAt as number) > Date.now() || this.starting.has(id)) continue;
      const start = async (): Promise<void> => {
        const stored = await findTournament(this.context.store, tournament.publicId);
        if (stored.status !== "scheduled") return;
        const plan = await finalPlan(this.context, this.leaderboards, stored);
        await (plan ? this.begin(stored, plan) : this.change(stored, { status: "cancelled", cancelledBy: "arena" }));
      };
      const message = "A tournament is due, and will start as soon as that can be stored.";
      const started = this.insist(tournament, this.context.engine.signal, message, start);
      this.starting.set(
        id,
        started.finally(() => this.starting.delete(id)),
      );
    }
  }

  /** Games in play are abandoned; stored ones stay. */
  cancel(caller: Caller, id: string): Promise<TournamentState> {
    return this.inTurn(async () => {
      const stored = await this.managed(caller, id);
      if (stored.status === "finished") throw new Refusal(409, "This tournament has finished.");
      const run = this.runs.get(stored.id);
      const cancelledBy = caller.role === "admin" || stored.cancelledBy === "admin" ? "admin" : "owner";
      await this.change(stored, { status: "cancelled", cancelledBy, down: run?.director.down ?? stored.down });
      run?.cancel();
      return { id, status: "cancelled" };
    });
  }

  /** Entrants that can never play again are withdrawn, unless they are to forfeit, so that the others can finish. */
  resume(caller: Caller, id: string, { onDown }: ResumeQuery = {}): Promise<TournamentState> {
    return this.inTurn(async () => {
      const stored = await this.managed(caller, id);
      if (stored.status !== "incomplete" && stored.status !== "cancelled") return { id, status: stored.status };
      if (stored.cancelledBy === "admin" && caller.role !== "admin")
        throw new Refusal(403, "The admin cancelled this tournament, and only the admin can resume it.");
      if (caller.role === "owner") this.checkRoom(stored.creator);
      const plan = { ...stored.plan, onDown: onDown ?? stored.plan.onDown };
      if (isPending(stored)) {
        if ((stored.startAt as number) <= Date.now()) return this.begin({ ...stored, plan });
        await this.change(stored, { status: "scheduled", plan });
        return { id, status: "scheduled" };
      }
      const field = await new FrozenField(this.context, stored).load();
      const canForfeit = (entrant: number) => plan.onDown === "forfeit" && typeof field.lookUp(entrant) !== "string";
      plan.withdrawn = [...new Set([...plan.withdrawn, ...field.gone.filter((entrant) => !canForfeit(entrant))])];
      await this.change(stored, { status: "running", plan });
      return this.launch({ ...stored, plan });
    });
  }

  /** Takes up the tournaments that were running or scheduled when the arena last stopped. */
  async recover(play: boolean): Promise<void> {
    const { read } = this.context.store;
    for (const stored of await read.findTournaments({ status: "running" })) {
      if (play) this.launch(stored);
      else await this.change(stored, { status: "incomplete" });
    }
    for (const stored of await read.findTournaments({ status: "scheduled" })) this.scheduled.set(stored.id, stored);
  }

  /** Settles when every run has ended. Call it after stopping the engine. */
  async stopped(): Promise<void> {
    await Promise.all(this.starting.values());
    await Promise.all([...this.runs.values()].map((run) => run.done));
  }

  private async managed(caller: Caller, id: string): Promise<StoredTournament> {
    const stored = await findTournament(this.context.store, id);
    demand(caller, mayManageTournament(caller, stored), "the tournament's creator and the admin");
    return stored;
  }

  private checkRoom(creator: number | null): void {
    // A cancelled run may still be waiting for its last reply, but it holds no place.
    const playing = [...this.runs.values()].flatMap(({ signal, stored }) => (signal.aborted ? [] : stored));
    const underWay = [...playing, ...this.scheduled.values()];
    const creators = underWay.flatMap((stored) => stored.creator ?? []);
    if (creator !== null) checkRoom(this.context, creator, creators);
  }

  private async change(stored: StoredTournament, change: TournamentChange): Promise<void> {
    await this.context.store.write.changeTournament(stored.id, change);
    this.announce(stored, change.status);
  }

  private announce(stored: StoredTournament, status: TournamentStatus): void {
    if (status === "scheduled") this.scheduled.set(stored.id, stored);
    else this.scheduled.delete(stored.id);
    this.context.log.info({ tournament: stored.publicId, status }, "A tournament changed its status.");
    this.emit("status", stored, status);
  }

  private async begin(stored: StoredTournament, settled?: Plan): Promise<TournamentState> {
    const plan = settled ?? (await finalPlan(this.context, this.leaderboards, stored));
    if (!plan) throw tooFew();
    await this.context.store.write.beginContest(stored.id, plan);
    this.announce(stored, "running");
    return this.launch({ ...stored, plan, startedAt: Date.now() });
  }

  private launch(stored: StoredTournament): TournamentState {
    const run = new TournamentRun(this.context, stored);
    // A cancelled run ends with its last request and its last commit, and until then its slots are not free.
    const earlier = this.runs.get(stored.id)?.done ?? Promise.resolve();
    this.runs.set(stored.id, run);
    run.done = earlier
      .then(() => this.play(run))
      .finally(() => {
        if (this.runs.get(stored.id) !== run) return;
        this.runs.delete(stored.id);
        this.emit("released");
      });
    return { id: stored.publicId, status: "running" };
  }

  private async play(run: TournamentRun): Promise<void> {
    const { stored, signal, director } = run;
    if (signal.aborted) return;
    const status = await run.play();
    // One that the arena's own end interrupts stays "running", and resumes at the next start.
    if (signal.aborted) return;
    if (stored.rated) await this.leaderboards.addTournament(stored.rules);
    const message = "A tournament has ended, and its status will be stored as soon as it can be.";
    await this.insist(stored, signal, message, () => this.change(stored, { status, down: director.down }));
  }

  /** Tries a change until it is stored, or `signal` has made it needless. `message` is logged at the first failure. */
  private async insist(stored: StoredTournament, signal: AbortSignal, message: string, change: () => Promise<void>) {
    for (let tries = 0; !signal.aborted; tries++) {
      try {
        return await this.inTurn(async () => (signal.aborted ? undefined : change()));
      } catch (err) {
        if (tries === 0) logFault(this.context.log, err, message, { tournament: stored.publicId });
        await sleep(RETRY_MS, undefined, { signal }).catch(() => {});
      }
    }
  }
}
