import { LONG_OUTAGE_MS } from "../results/source.js";
import type { FinishedGame } from "../store/add-games.js";
import type { StoredBot } from "../store/bots.js";
import type { Outage } from "../store/outages.js";
import type { Store } from "../store/queries.js";
import { Throttled } from "../support/throttled.js";

const SAVE_GAP_MS = 5000;

const keyOf = (bot: number, rules: string): string => `${bot} ${rules}`;

/**
 * Remembers since when each bot has been offline. Only a game ends an outage, because a restart, a pause or a new version
 * makes a bot look online until it is next tried. `onChange` is called when a bot loses or regains its rank.
 */
export class Outages {
  private readonly open: Map<string, Outage>;
  private readonly long = new Set<string>();
  private readonly save: Throttled;

  constructor(
    store: Store,
    stored: Outage[],
    private readonly onChange: () => void,
  ) {
    this.open = new Map(stored.map((outage) => [keyOf(outage.bot, outage.rules), outage]));
    // The recorder already reports a full disk.
    this.save = new Throttled(
      () => store.write.replaceOutages([...this.open.values()]),
      SAVE_GAP_MS,
      () => this.save.ask(),
    );
    this.markLong();
  }

  isLong({ id }: Pick<StoredBot, "id">, rules: string): boolean {
    return this.long.has(keyOf(id, rules));
  }

  /** Call this every so often. It starts an outage for each of `bots` that has gone offline, and forgets bots that are not among them. */
  review(bots: StoredBot[], isOffline: (bot: StoredBot, rules: string) => boolean): void {
    const ids = new Set(bots.map(({ id }) => id));
    for (const [key, { bot }] of this.open) if (!ids.has(bot)) this.end(key);
    for (const bot of bots) {
      for (const rules of bot.rules) {
        if (!isOffline(bot, rules) || this.open.has(keyOf(bot.id, rules))) continue;
        this.open.set(keyOf(bot.id, rules), { bot: bot.id, rules, since: Date.now() });
        this.save.ask();
      }
    }
    if (this.markLong()) this.onChange();
  }

  /** Ends the outage of each bot that played one of these games without a forfeit. */
  played(games: FinishedGame[]): void {
    if (this.open.size === 0) return;
    for (const { redBot, yellowBot, rules, result, evidence } of games) {
      for (const bot of evidence ? [result === "1-0" ? redBot : yellowBot] : [redBot, yellowBot])
        this.end(keyOf(bot, rules));
    }
  }

  async stop(): Promise<void> {
    await this.save.catchUp();
    await this.save.stop();
  }

  private end(key: string): void {
    if (this.open.delete(key)) this.save.ask();
    if (this.long.delete(key)) this.onChange();
  }

  /** Returns whether an outage has just become long. */
  private markLong(): boolean {
    const before = this.long.size;
    for (const [key, { since }] of this.open) if (Date.now() - since >= LONG_OUTAGE_MS) this.long.add(key);
    return this.long.size > before;
  }
}
