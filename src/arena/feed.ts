import type { ArenaEvent } from "../../protocol/events.js";
import { parseRules } from "../game/rules.js";
import { variantOf } from "../game/variant.js";
import type { Leaderboards } from "../results/leaderboards.js";
import type { EngineEvents } from "../scheduler/engine.js";
import type { Context } from "./context.js";
import type { Tournaments } from "./tournaments.js";

const FLUSH_MS = 100;
/** The most events that one competition may send in one batch. Fast bots make more than any reader could take. */
const BUDGET = { move: 40, result: 100 };
const TOP_ROWS = 50;

/** An event with its JSON, which is made once for all readers. */
export interface FeedItem {
  event: ArenaEvent;
  json: string;
}

/** The arena's public events, in batches. It costs nothing while nobody listens. */
export class Feed {
  private readonly listeners = new Set<(items: FeedItem[]) => void>();
  private readonly spent = { move: new Map<number, number>(), result: new Map<number, number>() };
  private items: FeedItem[] = [];

  constructor(
    private readonly context: Context,
    private readonly tournaments: Tournaments,
    leaderboards: Leaderboards,
  ) {
    context.engine.on("stone", (...args) => this.onStone(...args));
    context.engine.on("stored", (...args) => this.onStored(...args));
    leaderboards.on("refitted", (rules, standings) =>
      this.add(() => ({ type: "standings", ...leaderboards.withStatus(rules, standings.slice(0, TOP_ROWS)) })),
    );
    tournaments.on("status", ({ publicId, rules }, status) =>
      this.add(() => ({ type: "tournament", tournament: publicId, rules, status })),
    );
  }

  get readers(): number {
    return this.listeners.size;
  }

  /** Returns the function that ends the subscription. */
  subscribe(listener: (items: FeedItem[]) => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  private onStone(...[competition, describe]: EngineEvents["stone"]): void {
    if (!this.afford("move", competition)) return;
    const { id, cells, ...game } = describe();
    const { shape } = variantOf(parseRules(game.rules));
    const tournament = this.tournaments.running(competition)?.publicId;
    this.add(() => ({
      type: "move",
      gameId: id,
      tournament,
      ...game,
      moves: cells.map((index) => shape.cellAt(index)),
    }));
  }

  private onStored(...[games, receipts]: EngineEvents["stored"]): void {
    games.forEach(({ id, competition, rules, redBot, yellowBot, result, termination }, at) => {
      if (receipts[at] === "dropped" || !this.afford("result", competition)) return;
      const [red, yellow] = [redBot, yellowBot].map((bot) => this.context.roster.withId(bot)?.name ?? "?");
      const tournament = this.tournaments.running(competition)?.publicId;
      this.add(() => ({ type: "result", gameId: id, tournament, rules, red, yellow, result, termination }));
    });
  }

  private afford(type: keyof typeof BUDGET, competition: number): boolean {
    if (this.listeners.size === 0) return false;
    const spent = this.spent[type].get(competition) ?? 0;
    this.spent[type].set(competition, spent + 1);
    return spent < BUDGET[type];
  }

  private add(describe: () => ArenaEvent): void {
    if (this.listeners.size === 0) return;
    const event = describe();
    if (this.items.push({ event, json: JSON.stringify(event) }) === 1) setTimeout(() => this.flush(), FLUSH_MS).unref();
  }

  private flush(): void {
    const { items } = this;
    this.items = [];
    this.spent.move.clear();
    this.spent.result.clear();
    for (const listener of this.listeners) listener(items);
  }
}
