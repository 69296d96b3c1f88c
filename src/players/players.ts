import { setMaxListeners } from "node:events";
import type { Player } from "../referee/player.js";
import { type Contestant, houseBotAt } from "./contestants.js";
import { FunctionPlayer } from "./function-player.js";
import { House } from "./house/house.js";
import { addressGuard, guardedConnector } from "./http/address-guard.js";
import { ConnectionPool } from "./http/connection-pool.js";
import { HttpPlayer } from "./http/http-player.js";

export interface PlayersOptions {
  /** The non-public address ranges that bots may be at although the admin did not give their URL. */
  allowBots?: readonly string[] | undefined;
  /** The bots among these that are functions. */
  contestants?: readonly Contestant[] | undefined;
}

/** Turns a bot's URL into someone to ask. */
export class Players {
  private readonly house = new House();
  private readonly closing = new AbortController();
  private readonly trusted = new ConnectionPool();
  private readonly guarded: ConnectionPool;
  private readonly functions = new Map<string, Player>();

  constructor({ allowBots = [], contestants = [] }: PlayersOptions = {}) {
    this.guarded = new ConnectionPool(guardedConnector(addressGuard(allowBots)));
    setMaxListeners(0, this.closing.signal);
    for (const { url, play } of contestants)
      if (play) this.functions.set(url, new FunctionPlayer(play, this.closing.signal));
  }

  of({ url, secret, trusted }: { url: string; secret: string | null; trusted: boolean }): Player {
    const house = houseBotAt(url);
    if (house) return this.house.player(house);
    return this.functions.get(url) ?? new HttpPlayer(trusted ? this.trusted : this.guarded, url, secret ?? undefined);
  }

  /** Ends every request in flight, with no verdict. */
  async close(): Promise<void> {
    this.closing.abort();
    await Promise.all([this.house.close(), this.trusted.close(), this.guarded.close()]);
  }
}
