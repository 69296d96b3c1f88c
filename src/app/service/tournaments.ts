import { EventEmitter } from "node:events";
import type { PageQuery, TournamentPage, TournamentRequest, TournamentState } from "../../../protocol/api.js";
import { ARENA_LIMITS } from "../../../protocol/arena-limits.js";
import { cursorOf, positionOf } from "../../../protocol/paging.js";
import type { Tournament, TournamentStatus } from "../../../protocol/results.js";
import type { Entrant } from "../../arena/assignment.js";
import { dialectRefuses } from "../../referee/dialects/index.js";
import type { StoredTournament } from "../../store/competitions.js";
import { conductTournament, publicAbsence } from "../tournament/conduct.js";
import { draftTournament } from "../tournament/plan.js";
import { type Caller, demand } from "./access.js";
import type { Context } from "./context.js";
import { findTournament } from "./games.js";
import type { Leaderboards } from "./leaderboards.js";
import { quote, Refusal } from "./refusal.js";
import { checkSize, OwnerBudget } from "./tournament-limits.js";

interface Run {
  stored: StoredTournament;
  cancel: AbortController;
  /** Who is down so far. */
  down: Tournament["down"];
  done?: Promise<void>;
}

/** Starting, following, cancelling and resuming an arena's tournaments. */
export class Tournaments extends EventEmitter<{ status: [tournament: StoredTournament, status: TournamentStatus] }> {
  private readonly context: Context;
  private readonly leaderboards: Leaderboards;
  private readonly budget: OwnerBudget;
  private readonly runs = new Map<number, Run>();
  /** The creator of each tournament that is being stored or played. */
  private readonly creators: (number | null)[] = [];

  constructor(context: Context, leaderboards: Leaderboards) {
    super();
    this.context = context;
    this.leaderboards = leaderboards;
    this.budget = new OwnerBudget(context.settings.gamesPerDay);
  }

  /** The tournament that is being played under this competition id. */
  running(competition: number): StoredTournament | undefined {
    return this.runs.get(competition)?.stored;
  }

  async start(caller: Caller, request: TournamentRequest): Promise<TournamentState> {
    const { roster, store, settings } = this.context;
    demand(caller, caller.role !== "anyone", "the admin and the owners of bots");
    const creator = caller.role === "owner" ? caller.botId : null;
    const draft = draftTournament(
      { rules: settings.defaultRules, ...settings.clock, wakeMs: settings.wakeMs, ...request },
      request.bots.length,
    );
    const games = checkSize(draft, request.bots.length, creator === null ? "admin" : "owner");
    const bots = request.bots.map((name) => roster.named(name));
    demand(
      caller,
      creator === null || bots.some((bot) => bot.id === creator),
      "the admin and the owners of the bots in it",
    );
    for (const [at, bot] of bots.entries()) {
      const refusal = dialectRefuses(bot.url, draft.rules);
      if (refusal) throw new Refusal(400, `${quote(bot.name)} cannot take part: ${refusal}.`);
      if (bots.indexOf(bot) < at) throw new Refusal(400, `${quote(bot.name)} is named twice.`);
      if (bot.state !== "active") throw new Refusal(409, `${quote(bot.name)} is ${bot.state}.`);
    }
    this.checkRoom(creator);
    if (creator !== null) this.budget.spend(creator, games);
    const plan = { ...draft.plan, entrants: bots.map((bot) => bot.versionId), withdrawn: [] };
    this.creators.push(creator);
    const stored = await store.write.addTournament({ ...draft, plan, creator }).finally(() => this.forget(creator));
    return this.launch(stored);
  }

  /** A caller that knows the tournament to be small may use the quick lane. */
  async get(id: string, lane: "report" | "read" = "report"): Promise<Tournament> {
    const stored = await findTournament(this.context.store, id);
    const report = (await this.context.store[lane].tournamentReport(id)) as Tournament;
    return report.status === "running" ? { ...report, down: this.runs.get(stored.id)?.down ?? [] } : report;
  }

  async list(page: PageQuery): Promise<TournamentPage> {
    const { tournaments, next } = await this.context.store.read.tournamentSummaries({
      before: positionOf(page),
      limit: page.limit,
    });
    return { tournaments, next: cursorOf(next) };
  }

  /** Games in play are abandoned; stored ones stay. */
  async cancel(caller: Caller, id: string): Promise<TournamentState> {
    const stored = await this.managed(caller, id);
    if (stored.status === "finished") throw new Refusal(409, "This tournament has finished.");
    this.runs.get(stored.id)?.cancel.abort();
    await this.setStatus(stored, "cancelled", stored.down);
    return { id, status: "cancelled" };
  }

  async resume(caller: Caller, id: string): Promise<TournamentState> {
    const stored = await this.managed(caller, id);
    const run = this.runs.get(stored.id);
    // A cancelled run ends with its last request, and until then its slots are not free.
    if (run && stored.status !== "running") await run.done;
    if (stored.status === "finished") return { id, status: "finished" };
    if (this.runs.has(stored.id)) return { id, status: "running" };
    if (caller.role === "owner") this.checkRoom(stored.creator);
    const status = this.setStatus(stored, "running", []);
    const state = this.launch(stored);
    await status;
    return state;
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
    if (creator === null) return;
    const { runningPerOwner, runningByOwners } = ARENA_LIMITS;
    if (this.creators.filter((other) => other === creator).length >= runningPerOwner) {
      throw new Refusal(429, `An owner may run ${runningPerOwner} tournaments at once. Wait for one, or cancel it.`);
    }
    if (this.creators.filter((other) => other !== null).length >= runningByOwners) {
      throw new Refusal(429, `Owners may run ${runningByOwners} tournaments at once in all. Try again later.`);
    }
  }

  private forget(creator: number | null): void {
    this.creators.splice(this.creators.indexOf(creator), 1);
  }

  private async setStatus(stored: StoredTournament, status: TournamentStatus, down: Tournament["down"]): Promise<void> {
    await this.context.store.write.changeTournament(stored.id, { status, down });
    this.context.log.info({ tournament: stored.publicId, status }, "A tournament changed its status.");
    this.emit("status", stored, status);
  }

  private launch(stored: StoredTournament): TournamentState {
    const run: Run = { stored, cancel: new AbortController(), down: [] };
    this.runs.set(stored.id, run);
    this.creators.push(stored.creator);
    run.done = this.play(run)
      .catch((err) =>
        this.context.log.error({ err, tournament: stored.publicId }, "A tournament's status could not be stored."),
      )
      .finally(() => {
        this.runs.delete(stored.id);
        this.forget(stored.creator);
      });
    return { id: stored.publicId, status: "running" };
  }

  private lookUp({ creator, rules }: StoredTournament, versionId: number): Entrant | string {
    const bot = this.context.roster.withVersion(versionId);
    if (!bot) return "A newer version has replaced it.";
    if (bot.state !== "active") return `It is ${bot.state}.`;
    const isGuest = creator !== null && creator !== bot.id;
    if (isGuest && this.context.quota.gamesLeft(bot.id) <= 0)
      return "It has played all that its owner allows in a day.";
    // Its owner may have given it a Kaggle URL since the start.
    return bot.url.startsWith("kaggle+") && dialectRefuses(bot.url, rules)
      ? "Its new URL cannot play these rules."
      : bot.entrant;
  }

  private async play({ stored, cancel, down }: Run): Promise<void> {
    const { engine, log } = this.context;
    const signal = AbortSignal.any([engine.signal, cancel.signal]);
    let status: TournamentStatus = "incomplete";
    try {
      status = await conductTournament(engine, stored, {
        signal,
        lookUp: (id) => this.lookUp(stored, id),
        onAbsence: (absence) => down.push(publicAbsence(absence)),
      });
    } catch (err) {
      if (!signal.aborted)
        log.error({ err, tournament: stored.publicId }, "The referee failed, so a tournament stopped.");
    }
    // One that the arena's own end interrupts stays "running", and resumes at the next start.
    if (signal.aborted) return;
    if (stored.creator === null) await this.leaderboards.addTournament(stored.rules);
    if (!signal.aborted) await this.setStatus(stored, status, down);
  }
}
