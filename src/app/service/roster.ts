import { EventEmitter } from "node:events";
import { nameKey } from "../../../protocol/names.js";
import type { Entrant } from "../../arena/assignment.js";
import type { StoredBot } from "../../store/bots.js";
import { entrantOf } from "../engine.js";
import { quote, Refusal } from "./refusal.js";

/** A bot as it is stored. Each change makes a new object, so a stale `entrant` can be told by identity. */
export interface Member extends StoredBot {
  entrant: Entrant;
}

/** Every bot of the arena, in memory. Whoever changes a stored bot puts it here. */
export class Roster extends EventEmitter<{ change: [] }> {
  private readonly byId = new Map<number, Member>();
  private readonly byName = new Map<string, Member>();
  private readonly byToken = new Map<string | null, Member>();
  private readonly byVersion = new Map<number, Member>();

  constructor(bots: StoredBot[]) {
    super();
    for (const bot of bots) this.put(bot);
  }

  put(bot: StoredBot): Member {
    const old = this.byId.get(bot.id);
    if (old) {
      this.byToken.delete(old.tokenHash);
      this.byVersion.delete(old.versionId);
    }
    const member = { ...bot, entrant: entrantOf(bot) };
    this.byId.set(bot.id, member);
    this.byName.set(bot.nameKey, member);
    this.byToken.set(bot.tokenHash, member);
    this.byVersion.set(bot.versionId, member);
    this.emit("change");
    return member;
  }

  /** In the order of their submission. */
  get all(): Member[] {
    return [...this.byId.values()];
  }

  /** Those that are not retired. */
  get current(): Member[] {
    return this.all.filter((bot) => bot.state !== "retired");
  }

  find(name: string): Member | undefined {
    return this.byName.get(nameKey(name));
  }

  named(name: string): Member {
    const bot = this.find(name);
    if (!bot) throw new Refusal(404, `There is no bot called ${quote(name)} in this arena.`);
    return bot;
  }

  withId(id: number): Member | undefined {
    return this.byId.get(id);
  }

  withToken(tokenHash: string): Member | undefined {
    return this.byToken.get(tokenHash);
  }

  /** Only a bot's latest version is found. */
  withVersion(versionId: number): Member | undefined {
    return this.byVersion.get(versionId);
  }
}
