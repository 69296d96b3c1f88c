import { EventEmitter } from "node:events";
import { nameKey } from "../../protocol/names.js";
import { type Endpoint, parseEndpoint } from "../players/endpoints/index.js";
import type { Entrant } from "../scheduler/batch.js";
import { entrantOf } from "../scheduler/engine.js";
import type { StoredBot } from "../store/bots.js";
import { hasLostName } from "../store/unused-names.js";
import { quote } from "../support/quote.js";
import { Refusal } from "./refusal.js";

/** A bot as it is stored. Each change makes a new object, so a stale `entrant` can be told by identity. */
export interface RosterBot extends StoredBot {
  entrant: Entrant;
  endpoint: Endpoint | undefined;
}

/** Every bot of the arena, in memory. Whoever changes a stored bot puts it here. */
export class Roster extends EventEmitter<{ change: [] }> {
  private readonly byId = new Map<number, RosterBot>();
  private readonly byName = new Map<string, RosterBot>();
  private readonly byToken = new Map<string | null, RosterBot>();
  private readonly byVersion = new Map<number, RosterBot>();

  constructor(bots: StoredBot[]) {
    super();
    for (const bot of bots) this.put(bot);
  }

  put(bot: StoredBot): RosterBot {
    const old = this.byId.get(bot.id);
    if (old) {
      this.byName.delete(old.nameKey);
      this.byToken.delete(old.tokenHash);
      this.byVersion.delete(old.versionId);
    }
    const listed = { ...bot, entrant: entrantOf(bot), endpoint: parseEndpoint(bot.url) };
    this.byId.set(bot.id, listed);
    this.byName.set(bot.nameKey, listed);
    this.byToken.set(bot.tokenHash, listed);
    this.byVersion.set(bot.versionId, listed);
    this.emit("change");
    return listed;
  }

  /** In the order of their submission. */
  get all(): RosterBot[] {
    return [...this.byId.values()].filter((bot) => !hasLostName(bot));
  }

  /** Those that are not retired. */
  get current(): RosterBot[] {
    return this.all.filter((bot) => bot.state !== "retired");
  }

  find(name: string): RosterBot | undefined {
    return this.byName.get(nameKey(name));
  }

  named(name: string): RosterBot {
    const bot = this.find(name);
    if (!bot) throw new Refusal(404, `There is no bot called ${quote(name)} in this arena.`);
    return bot;
  }

  withId(id: number): RosterBot | undefined {
    return this.byId.get(id);
  }

  withToken(tokenHash: string): RosterBot | undefined {
    return this.byToken.get(tokenHash);
  }

  /** Only a bot's latest version is found. */
  withVersion(versionId: number): RosterBot | undefined {
    return this.byVersion.get(versionId);
  }
}
