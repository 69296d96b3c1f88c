import { EventEmitter } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import type { TournamentRequest, TournamentState } from "../../protocol/api.js";
import type { Tournament, TournamentStatus } from "../../protocol/results.js";
import type { Leaderboards } from "../results/leaderboards.js";
import { findTournament } from "../results/tournaments.js";
import type { Entrant } from "../scheduler/batch.js";
import type { StoredTournament } from "../store/competitions.js";
import { givenFields } from "../support/given-fields.js";
import { oneAtATime } from "../support/one-at-a-time.js";
import { quote } from "../support/quote.js";
import { Director } from "../tournament/director.js";
import { checkAnchor, draftTournament } from "../tournament/draft.js";
import { type Caller, demand } from "./access.js";
import type { Context } from "./context.js";
import { logFault } from "./log-fault.js";
import { entryNamed, OldVersions } from "./old-versions.js";
import { guestRefusal, OwnerAllowance } from "./owner-allowance.js";
import { Refusal } from "./refusal.js";
import { checkRoom, checkSize } from "./tournament-limits.js";

const RETRY_MS = 1000;

interface Run {
  stored: StoredTournament;
  cancel: AbortController;
  /** Aborted by a cancel, and by the arena's own end. */
  signal: AbortSignal;
  director: Director;
  old: OldVersions;
  done?: Promise<void>;
}

/**
 * Starting, following, cancelling and resuming an arena's tournaments. Each change is stored before it takes effect,
 * so one that cannot be stored changes nothing.
 */
export class Tournaments extends EventEmitter<{ status: [tournament: StoredTournament, status: TournamentStatus] }> {
  private readonly runs = new Map<number, Run>();
  /** Changes are made one at a time, so that each is decided on the status that the last one left. */
  private readonly inTurn = oneAtATime();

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

  async start(caller: Caller, request: TournamentRequest): Promise<TournamentState> {
    const { store, settings } = this.context;
    demand(caller, caller.role !== "anyone", "the admin and the owners of bots");
    const creator = caller.role === "owner" ? caller.botId : null;
    const draft = draftTournament(
      { rules: settings.defaultRules, ...settings.clock, wakeMs: settings.wakeMs, ...givenFields(request) },
      request.bots.length,
    );
    checkSize(draft, request.bots.length, creator === null ? "admin" : "owner");
    const entries = await Promise.all(request.bots.map((name) => entryNamed(this.context, name)));
    checkAnchor(
      draft,
      entries.map(({ name }) => name),
    );
    const bots = entries.map(({ bot }) => bot);
    const entrants = entries.map(({ versionId }) => versionId);
    const oldVersions = entrants.filter((id, at) => id !== bots[at].versionId);
    demand(
      caller,
      creator === null || bots.some((bot) => bot.id === creator),
      "the admin and the owners of the bots in it",
    );
    for (const [at, bot] of bots.entries()) {
      const isGuest = creator !== null && creator !== bot.id;
      const refusal = bot.endpoint?.refuses?.(draft.rules) ?? (isGuest && guestRefusal(bot, draft.rules));
      if (refusal) throw new Refusal(400, `${quote(bot.name)} cannot take part: ${refusal}.`);
      if (entrants.indexOf(entrants[at]) < at) throw new Refusal(400, `${quote(entries[at].name)} is named twice.`);
      if (bot.state !== "active") throw new Refusal(409, `${quote(bot.name)} is ${bot.state}.`);
    }
    const plan = { ...draft.plan, entrants, oldVersions, withdrawn: [] };
    const rated = caller.role === "admin" && oldVersions.length === 0 && !plan.retries;
    return this.inTurn(async () => {
      this.checkRoom(creator);
      const stored = await store.write.addTournament({ ...draft, plan, creator, rated });
      return this.launch(stored);
    });
  }

  /** The bots that a running tournament cannot reach, or is waiting for, just now. */
  missingIn(competition: number): Pick<Tournament, "down" | "waiting"> {
    const director = this.runs.get(competition)?.director;
    return { down: director?.down ?? [], waiting: director?.waiting };
  }

  /** Games in play are abandoned; stored ones stay. */
  cancel(caller: Caller, id: string): Promise<TournamentState> {
    return this.inTurn(async () => {
      const stored = await this.managed(caller, id);
      if (stored.status === "finished") throw new Refusal(409, "This tournament has finished.");
      const run = this.runs.get(stored.id);
      await this.setStatus(stored, "cancelled", run?.director.down ?? stored.down);
      run?.cancel.abort();
      return { id, status: "cancelled" };
    });
  }

  resume(caller: Caller, id: string): Promise<TournamentState> {
    return this.inTurn(async () => {
      const stored = await this.managed(caller, id);
      if (stored.status === "finished" || stored.status === "running") return { id, status: stored.status };
      // A cancelled run that is still ending has kept its place.
      if (caller.role === "owner" && !this.runs.has(stored.id)) this.checkRoom(stored.creator);
      await this.setStatus(stored, "running", []);
      return this.launch(stored);
    });
  }

  /** Takes up the tournaments that were running when the arena last stopped. */
  async recover(play: boolean): Promise<void> {
    for (const stored of await this.context.store.read.findTournaments({ status: "running" })) {
      if (play) this.launch(stored);
      else await this.setStatus(stored, "incomplete", []);
    }
  }

  /** Settles when every run has ended. Call it after stopping the engine. */
  async stopped(): Promise<void> {
    await Promise.all([...this.runs.values()].map((run) => run.done));
  }

  private async managed(caller: Caller, id: string): Promise<StoredTournament> {
    const stored = await findTournament(this.context.store, id);
    const allowed = caller.role === "admin" || (caller.role === "owner" && caller.botId === stored.creator);
    demand(caller, allowed, "the tournament's creator and the admin");
    return stored;
  }

  private checkRoom(creator: number | null): void {
    const running = [...this.runs.values()].flatMap((run) => run.stored.creator ?? []);
    if (creator !== null) checkRoom(this.context, creator, running);
  }

  private async setStatus(stored: StoredTournament, status: TournamentStatus, down: Tournament["down"]): Promise<void> {
    await this.context.store.write.changeTournament(stored.id, { status, down });
    this.context.log.info({ tournament: stored.publicId, status }, "A tournament changed its status.");
    this.emit("status", stored, status);
  }

  private launch(stored: StoredTournament): TournamentState {
    const { engine } = this.context;
    const cancel = new AbortController();
    const signal = AbortSignal.any([engine.signal, cancel.signal]);
    const old = new OldVersions(this.context);
    const { creator, rules } = stored;
    const allowance = creator === null ? undefined : new OwnerAllowance(this.context, creator, rules);
    const lookUp = (id: number): Entrant | string => this.lookUp(stored, id, old, allowance);
    const director = new Director(engine, stored, { signal, lookUp, allowance });
    const run: Run = { stored, cancel, signal, director, old };
    // A cancelled run ends with its last request and its last commit, and until then its slots are not free.
    const earlier = this.runs.get(stored.id)?.done ?? Promise.resolve();
    this.runs.set(stored.id, run);
    run.done = earlier
      .then(() => this.play(run))
      .finally(() => {
        if (this.runs.get(stored.id) === run) this.runs.delete(stored.id);
      });
    return { id: stored.publicId, status: "running" };
  }

  private lookUp(
    { rules }: StoredTournament,
    versionId: number,
    old: OldVersions,
    allowance?: OwnerAllowance,
  ): Entrant | string {
    const bot = this.context.roster.withVersion(versionId) ?? old.botOf(versionId);
    if (!bot) return "A newer version has replaced it.";
    if (bot.state !== "active") return `It is ${bot.state}.`;
    const refusal = allowance?.refusalOf(bot);
    if (refusal) return refusal;
    // Its owner may have given it a Kaggle URL since the start.
    return bot.endpoint?.refuses?.(rules) ? "Its new URL cannot play these rules." : bot.entrant;
  }

  private async play({ stored, signal, director, old }: Run): Promise<void> {
    const { log } = this.context;
    if (signal.aborted) return;
    let status: TournamentStatus = "incomplete";
    try {
      await old.load(stored.plan);
      status = await director.play();
    } catch (err) {
      if (!signal.aborted)
        logFault(log, err, "The referee failed, so a tournament stopped.", { tournament: stored.publicId });
    }
    // One that the arena's own end interrupts stays "running", and resumes at the next start.
    if (signal.aborted) return;
    if (stored.rated) await this.leaderboards.addTournament(stored.rules);
    await this.storeEnd(stored, status, director.down, signal);
  }

  /** Tries until the final status is stored, or a cancel or the arena's own end has made it needless. */
  private async storeEnd(
    stored: StoredTournament,
    status: TournamentStatus,
    down: Tournament["down"],
    signal: AbortSignal,
  ): Promise<void> {
    for (let tries = 0; !signal.aborted; tries++) {
      try {
        return await this.inTurn(async () => (signal.aborted ? undefined : this.setStatus(stored, status, down)));
      } catch (err) {
        const message = "A tournament has ended, and its status will be stored as soon as it can be.";
        if (tries === 0) logFault(this.context.log, err, message, { tournament: stored.publicId });
        await sleep(RETRY_MS, undefined, { signal }).catch(() => {});
      }
    }
  }
}
