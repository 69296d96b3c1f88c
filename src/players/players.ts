import { setMaxListeners } from "node:events";
import type { Player } from "../referee/player.js";
import { UsageError } from "../support/errors.js";
import type { CallOptions } from "./call-options.js";
import { type Endpoint, parseEndpoint } from "./endpoints/index.js";
import { House } from "./house/house.js";
import { addressGuard, type Connector, guardedConnector } from "./http/address-guard.js";
import { HttpClient } from "./http/http-client.js";
import { Programs, type ProgramsOptions } from "./program/programs.js";
import { Channels } from "./socket/channel.js";

export interface PlayersOptions {
  programs?: ProgramsOptions | undefined;
  /** The channels of the bots that connect, if another `Players` of this process has them already. */
  channels?: Channels | undefined;
  /** The non-public address ranges that bots may be at although the admin did not give their URL. */
  allowBots?: readonly string[] | undefined;
  /** Endpoints that the caller made. They are used for their addresses, since an address cannot hold a function. */
  endpoints?: readonly Endpoint[] | undefined;
}

export type OpenPlayer = Player & Required<Pick<Player, "close">>;

/** Opens a player for any endpoint, and owns the connections and threads that players share. */
export class Players {
  readonly http: HttpClient;
  readonly channels: Channels;
  private readonly house = new House();
  private readonly closing = new AbortController();
  private readonly programs: Programs;
  private readonly guarded: Connector;
  private readonly given: Map<string, Endpoint>;
  private readonly opened = new Set<OpenPlayer>();

  constructor({ allowBots = [], endpoints = [], programs = {}, channels = new Channels() }: PlayersOptions = {}) {
    this.guarded = guardedConnector(addressGuard(allowBots));
    this.channels = channels;
    this.programs = new Programs(programs, this.closing.signal);
    this.http = this.newHttpClient();
    this.given = new Map(endpoints.map((endpoint) => [endpoint.address, endpoint]));
    setMaxListeners(0, this.closing.signal);
  }

  /** For a caller that passes connections of its own to `open`, and closes them itself. */
  newHttpClient(mayWrite?: () => boolean): HttpClient {
    return new HttpClient(this.guarded, mayWrite);
  }

  /** `where` is an endpoint or a stored address. Close the player when its last request has ended. */
  open(where: Endpoint | string, options: CallOptions = {}, http = this.http): OpenPlayer {
    const { signal } = this.closing;
    signal.throwIfAborted();
    const endpoint = typeof where === "string" ? (this.given.get(where) ?? parseEndpoint(where)) : where;
    if (!endpoint) throw new UsageError("A bot's stored address is of no kind that this version of c4arena knows.");
    const inner = endpoint.open(
      { http, house: this.house, programs: this.programs, channels: this.channels, signal },
      options,
    );
    const player: OpenPlayer = {
      move: (question) =>
        this.opened.has(player) ? inner.move(question) : Promise.reject(new Error("The player is closed.")),
      tell: inner.tell?.bind(inner),
      canConnect: inner.canConnect?.bind(inner),
      close: async () => {
        if (this.opened.delete(player)) await inner.close?.();
      },
    };
    this.opened.add(player);
    return player;
  }

  /** Closes every player. Requests in flight throw, so no bot forfeits. */
  async close(): Promise<void> {
    this.closing.abort(new Error("The referee has stopped."));
    await Promise.all([this.house, this.http, this.programs, ...this.opened].map((part) => part.close()));
  }
}
