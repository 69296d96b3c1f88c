import type { BotUrl } from "../../../protocol/bot-url.js";
import type { CallOptions } from "../call-options.js";
import type { Connector } from "./address-guard.js";
import { ConnectionPool } from "./connection-pool.js";
import { HttpPlayer } from "./http-player.js";

/** Holds the connections to bots at URLs. Trusted bots have their own, so no other bot can reuse one past the guard. */
export class HttpClient {
  private readonly pools: [trusted: ConnectionPool, guarded: ConnectionPool];

  constructor(guarded: Connector, mayWrite?: () => boolean) {
    this.pools = [new ConnectionPool(undefined, mayWrite), new ConnectionPool(guarded, mayWrite)];
  }

  player(url: BotUrl, options: CallOptions): HttpPlayer {
    return new HttpPlayer(this.pools[options.trusted ? 0 : 1], url, options);
  }

  closeIdle(): void {
    for (const pool of this.pools) pool.closeIdle();
  }

  async close(): Promise<void> {
    await Promise.all(this.pools.map((pool) => pool.close()));
  }
}
