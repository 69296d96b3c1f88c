import type { ArenaEvent } from "../../protocol/events.js";
import { parseRules } from "../game/rules.js";
import { variantOf } from "../game/variant.js";
import type { Leaderboards } from "../results/leaderboards.js";
import type { EngineEvents } from "../scheduler/engine.js";
import { Pool } from "../shares/pool.js";
import type { Context } from "./context.js";
import type { Tournaments } from "./tournaments.js";

const FLUSH_MS = 100;
/**
 * The bytes of moves in one batch, and in all its copies together; results have as many again. Fast bots make more than
 * any reader could take.
 */
const BATCH_BYTES = { most: 2 ** 17, allReaders: 2 ** 22 };
const TOP_ROWS = 50;

/** An event with its JSON, which is made once for all readers. */
export interface FeedItem {
  event: ArenaEvent;
  json: string;
}

/** The arena's public events, in batches. It costs nothing while nobody listens. */
export class Feed {
  private readonly listeners = new Set<(items: FeedItem[]) => void>();
  /** What the batch that is being filled has room for, shared among ladders and those who started tournaments. */
  private room: Record<"move" | "result", Pool> | undefined;
  private items: FeedItem[] = [];

  constructor(
    private readonly context: Context,
    private readonly tournaments: Tournaments,
    leaderboards: Leaderboards,
  ) {
    context.engine.on("stone", (...args) => this.onStone(...args));
    context.engine.on("stored", (...args) => this.onStored(...args));
    leaderboards.on("refitted", (rules, standings) =>
      this.add(() => {
        // With their `info`, these rows could be more than a reader may have waiting.
        const top = standings.slice(0, TOP_ROWS).map(({ info: _, ...row }) => row);
        return { type: "standings", ...leaderboards.withStatus(rules, top) };
      }),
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
    this.addShared("move", competition, (tournament) => {
      const { id, cells, ...game } = describe();
      const { shape } = variantOf(parseRules(game.rules));
      return { type: "move", gameId: id, tournament, ...game, moves: cells.map((index) => shape.cellAt(index)) };
    });
  }

  private onStored(...[games, receipts]: EngineEvents["stored"]): void {
    games.forEach(({ id, competition, rules, redBot, yellowBot, result, termination }, at) => {
      if (receipts[at] === "dropped") return;
      this.addShared("result", competition, (tournament) => {
        const [red, yellow] = [redBot, yellowBot].map((bot) => this.context.roster.withId(bot)?.name ?? "?");
        return { type: "result", gameId: id, tournament, rules, red, yellow, result, termination };
      });
    });
  }

  private addShared(type: "move" | "result", competition: number, describe: (tournament?: string) => ArenaEvent): void {
    if (this.readers === 0) return;
    const bytes = Math.min(BATCH_BYTES.most, BATCH_BYTES.allReaders / this.readers);
    this.room ??= { move: new Pool(bytes), result: new Pool(bytes) };
    const { publicId, creator } = this.tournaments.running(competition) ?? {};
    const sender = creator ? this.context.quota.bots.clientOf(creator) : String(competition);
    if (!this.room[type].allows(sender)) return;
    this.add(() => describe(publicId));
    this.room[type].take(sender, this.items[this.items.length - 1].json.length);
  }

  private add(describe: () => ArenaEvent): void {
    if (this.listeners.size === 0) return;
    const event = describe();
    if (this.items.push({ event, json: JSON.stringify(event) }) === 1) setTimeout(() => this.flush(), FLUSH_MS).unref();
  }

  private flush(): void {
    const { items } = this;
    this.items = [];
    this.room = undefined;
    for (const listener of this.listeners) listener(items);
  }
}
