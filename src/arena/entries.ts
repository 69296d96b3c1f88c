import type { EntryChange, TournamentState } from "../../protocol/api.js";
import { nameKey, splitVersion } from "../../protocol/names.js";
import { FORMATS } from "../formats/index.js";
import { parseEndpoint } from "../players/endpoints/index.js";
import { findTournament } from "../results/tournaments.js";
import type { StoredBot } from "../store/bots.js";
import { isPending, type StoredTournament } from "../store/competitions.js";
import { quote } from "../support/quote.js";
import { type Caller, demand, mayManage } from "./access.js";
import type { Context } from "./context.js";
import { FrozenField } from "./frozen-field.js";
import { checkEntry } from "./line-up.js";
import { Refusal } from "./refusal.js";
import type { RosterBot } from "./roster.js";
import { checkSize } from "./tournament-limits.js";
import type { Tournaments } from "./tournaments.js";
import { placeOf, tryOut } from "./tryout.js";

/** Entering and withdrawing bots before a tournament's start, and repointing their entries after it. */
export class Entries {
  constructor(
    private readonly context: Context,
    private readonly tournaments: Tournaments,
  ) {}

  /** Entering twice changes nothing. */
  enter(caller: Caller, id: string, name: string): Promise<TournamentState> {
    return this.changeField(caller, id, name, (stored, bot, at) => {
      const { entrants } = stored.plan;
      if (at >= 0) return entrants;
      checkEntry(bot, stored);
      checkSize(stored, entrants.length + 1, stored.creator === null ? "admin" : "owner");
      return [...entrants, bot.versionId];
    });
  }

  withdraw(caller: Caller, id: string, name: string): Promise<TournamentState> {
    return this.changeField(caller, id, name, ({ plan, creator }, bot, at) => {
      if (at < 0) return plan.entrants;
      if (bot.id === creator || at < (FORMATS[plan.format].subjects ?? 0))
        throw new Refusal(409, `This tournament cannot do without ${quote(bot.name)}. Its creator can cancel it.`);
      return plan.entrants.toSpliced(at, 1);
    });
  }

  /**
   * Moves a frozen entry to another URL, or to where its bot is now. The bot itself stays as it is.
   * `checkWanted` may still refuse once the practice request has passed.
   */
  async repoint(
    caller: Caller,
    id: string,
    name: string,
    { url }: EntryChange,
    checkWanted?: () => Promise<void>,
  ): Promise<TournamentState> {
    const { store, roster } = this.context;
    demand(caller, caller.role === "admin", "the admin");
    const stored = await findTournament(store, id);
    const { plan, rules, status } = stored;
    if (isPending(stored)) throw new Refusal(409, "This tournament has not started, so no URL is frozen yet.");
    if (status === "finished") throw new Refusal(409, "This tournament has finished.");
    const names = await store.read.versionNames(plan.entrants, plan.oldVersions);
    const version = plan.entrants[names.findIndex((each) => nameKey(each) === nameKey(name))];
    if (version === undefined) throw new Refusal(404, `${quote(name)} is not in this tournament.`);
    const bot = roster.named(splitVersion(name).name);
    if (bot.endpoint?.kind === "house") throw new Refusal(400, "A house bot has no URL to change.");
    const moved = { ...bot, ...(url !== undefined && (await placeOf(caller, url))) };
    const refusal = parseEndpoint(moved.url)?.refuses?.(rules);
    if (refusal) throw new Refusal(400, `That URL cannot play these rules: ${refusal}.`);
    await tryOut(this.context, caller, moved, [rules]);
    await checkWanted?.();
    await this.tournaments.inTurn(() => new FrozenField(this.context, stored).load());
    await this.follow(moved, { competition: stored.id, version });
    return { id, status };
  }

  /** Moves one of a bot's frozen entries, or all that are in unfinished tournaments, to the bot's place. */
  follow(bot: StoredBot, only?: { competition: number; version: number }): Promise<void> {
    const { store, log, engine } = this.context;
    const { url, secret, concurrency, trusted } = bot;
    return this.tournaments.inTurn(async () => {
      for (const id of await store.write.repointEntries(bot.id, { url, secret, concurrency, trusted }, only)) {
        const stored = await findTournament(store, id);
        await this.tournaments.fields.get(stored.id)?.load();
        log.info({ tournament: id, bot: bot.name }, "The admin repointed an entry.");
        this.tournaments.emit("status", stored, stored.status);
      }
      engine.scheduler.poke();
    });
  }

  /** `change` gets the bot's place among the entrants, or -1, and returns the entrants as they should be. */
  private changeField(
    caller: Caller,
    id: string,
    name: string,
    change: (stored: StoredTournament, bot: RosterBot, at: number) => number[],
  ): Promise<TournamentState> {
    const { store, roster } = this.context;
    return this.tournaments.inTurn(async () => {
      const stored = await findTournament(store, id);
      const bot = roster.named(name);
      demand(caller, mayManage(caller, bot), "the bot's owner and the admin");
      const { plan, status, startAt, open } = stored;
      if (status !== "scheduled" || (startAt as number) <= Date.now()) {
        const state = status === "cancelled" ? "has been cancelled" : "has started";
        throw new Refusal(409, `This tournament ${state}, so its entries are closed.`);
      }
      if (!open && caller.role !== "admin")
        throw new Refusal(409, "This tournament is not open, so only the admin can change who is in it.");
      const bots = await store.read.versionBots(plan.entrants);
      const at = plan.entrants.findIndex((entrant, i) => bots[i] === bot.id && !plan.oldVersions?.includes(entrant));
      const entrants = change(stored, bot, at);
      if (entrants !== plan.entrants) {
        await store.write.changeTournament(stored.id, { status, plan: { ...plan, entrants } });
        this.tournaments.emit("status", stored, status);
      }
      return { id, status };
    });
  }
}
