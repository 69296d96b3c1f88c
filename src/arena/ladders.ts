import { EventEmitter } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { HOUSE_BOTS } from "../../bots/house/names.js";
import type { Evidence } from "../../protocol/evidence.js";
import type { BotStatus } from "../../protocol/results.js";
import { wakeTimeOf } from "../referee/wake.js";
import type { Leaderboards } from "../results/leaderboards.js";
import type { VersionStanding } from "../results/standings.js";
import type { StoredBot } from "../store/bots.js";
import { Throttled } from "../support/throttled.js";
import { defaultOpenings, loadBookFor, openingsOf } from "../tournament/opening-modes.js";
import type { Context } from "./context.js";
import { LADDER_OPENINGS, Ladder } from "./ladder.js";
import type { LadderEntry } from "./ladder-bots.js";
import { logFault } from "./log-fault.js";

const SYNC_GAP_MS = 100;
/** A bot that has rested for longer than one reply and this may have gone down, so it is asked before it is rated. */
const REST_MARGIN_MS = 2000;

/** Runs a ladder for each rules set that an active bot has entered. It says `status` when a bot goes offline or comes back. */
export class Ladders extends EventEmitter<{ status: [] }> {
  private readonly running = new Map<string, { ladder: Ladder; standings: VersionStanding[] }>();
  /** The last pair of each ladder that was closed, whose games may still be in play when it opens again. */
  private readonly lastPairs = new Map<string, number>();
  private readonly sync: Throttled;

  constructor(
    private readonly context: Context,
    private readonly leaderboards: Leaderboards,
  ) {
    super();
    this.sync = new Throttled(
      () => this.openAndClose(),
      SYNC_GAP_MS,
      (err) => logFault(context.log, err, "A ladder could not be opened."),
    );
    if (!context.settings.ladder) return;
    context.roster.on("change", () => {
      for (const rules of this.running.keys()) this.update(rules);
      this.sync.ask();
    });
    leaderboards.on("refitted", (rules, standings) => {
      const running = this.running.get(rules);
      if (running) running.standings = standings;
      this.update(rules);
    });
    this.sync.ask();
  }

  /** Why a bot is offline under these rules or, without them, under any. */
  outageOf({ versionId, rules: entered }: StoredBot, rules?: string): Evidence | undefined {
    return (rules ? [rules] : entered).map((name) => this.running.get(name)?.ladder.outageOf(versionId)).find(Boolean);
  }

  statusOf(bot: StoredBot, rules?: string): BotStatus {
    return bot.state !== "active" ? bot.state : this.outageOf(bot, rules) ? "offline" : "online";
  }

  stop(): Promise<void> {
    return this.sync.stop();
  }

  /** House bots are opponents on every ladder, but seek games only on those that they entered. */
  private update(rules: string): void {
    const running = this.running.get(rules);
    if (!running) return;
    const entries = this.context.roster.all.flatMap(({ state, endpoint, rules: entered, entrant }): LadderEntry[] => {
      const seeks = entered.includes(rules);
      const house = endpoint?.kind === "house" ? HOUSE_BOTS[endpoint.name] : undefined;
      if (state !== "active" || !(seeks || house)) return [];
      return [{ entrant, client: this.context.quota.bots.clientOf(entrant.botId), seeks, house }];
    });
    running.ladder.update(entries, running.standings);
    this.context.engine.scheduler.poke();
  }

  private async openAndClose(): Promise<void> {
    const entered = new Set(this.context.roster.all.flatMap((bot) => (bot.state === "active" ? bot.rules : [])));
    for (const [rules, { ladder }] of this.running) {
      if (entered.has(rules)) continue;
      this.running.delete(rules);
      this.lastPairs.set(rules, ladder.lastPair);
      this.context.engine.scheduler.remove(ladder);
    }
    try {
      for (const rules of entered) if (!this.running.has(rules)) await this.open(rules);
    } catch (error) {
      setTimeout(() => this.sync.ask(), 10_000).unref();
      throw error;
    }
  }

  private async open(rules: string): Promise<void> {
    const { store, engine, quota, caps, log, settings } = this.context;
    const { clock } = settings;
    const { id, publicId, ...stored } = await store.write.openLadder(rules, clock);
    const lastPair = Math.max(stored.lastPair, this.lastPairs.get(rules) ?? 0);
    const plan = { openings: defaultOpenings(rules), seed: publicId, gamesPerPairing: null };
    await loadBookFor({ rules, plan });
    const owed = await store.read.returnGames(id);
    const openings = await openingsOf(rules, plan);
    await openings.prepare(Math.min(LADDER_OPENINGS, 1 + lastPair));
    const ladder = new Ladder({
      terms: {
        competition: id,
        rules,
        clock,
        wakeTime: wakeTimeOf(settings.wakeMs),
        idleMs: clock.moveMs + clock.bankMs + REST_MARGIN_MS,
      },
      lastPair,
      owed,
      openings,
      quota,
      caps,
      random: Math.random,
      signal: engine.signal,
      onStatus: ({ name }, evidence) => {
        log.info({ bot: name, rules, fault: evidence?.code }, evidence ? "A bot is offline." : "A bot is back.");
        this.emit("status");
        this.leaderboards.changed(rules);
      },
      onFault: (err) => logFault(log, err, "The referee failed, so a ladder game was abandoned.", { rules }),
    });
    this.running.set(rules, { ladder, standings: await this.leaderboards.standings(rules) });
    this.update(rules);
    // The first update and the first look for games are both slow, so the clocks get a turn between them.
    await sleep(1);
    engine.scheduler.add(ladder);
  }
}
