import type { BotUrl } from "../../../protocol/bot-url.js";
import type { Player } from "../../referee/player.js";
import type { CallOptions } from "../call-options.js";
import type { House } from "../house/house.js";
import type { HttpClient } from "../http/http-client.js";
import type { Programs } from "../program/programs.js";
import type { Channels } from "../socket/channel.js";

/** What outlives one player and is shared among them. `Players` owns it and closes it. */
export interface Resources {
  http: HttpClient;
  house: House;
  programs: Programs;
  channels: Channels;
  /** Aborted when the referee stops. */
  signal: AbortSignal;
}

/** What every endpoint has. An endpoint says where a bot is, and how to get a player for it. */
export interface BaseEndpoint {
  kind: string;
  /** The text that is stored. Bots with the same address share their seats. */
  address: string;
  /** Whether any worker of a cluster can play it, or only the process that was given it. */
  runsIn: "any-process" | "this-process";
  /** The name of a bot that was given none. Default: `bot-1`, `bot-2` and so on. */
  defaultName?: string;
  /** How many games it is known to manage at once. */
  concurrency?: number;
  /** The format of its requests, if it is the user's own code that reads them. The checker then tests that too. */
  dialect?: BotUrl["dialect"];
  /** Why it cannot play these rules, if it cannot. */
  refuses?: ((rules: string) => string | undefined) | undefined;
  /**
   * Called for each batch of games and each wake, and must be quick. A player times its own replies, so it does slow
   * preparation, such as starting a thread, in `move` before it starts the clock.
   */
  open(resources: Resources, options: CallOptions): Player;
}

export interface EndpointKind<Endpoint extends BaseEndpoint> {
  /**
   * Who may name such a bot. `anyone` includes the API and the pages. `host` is text on the machine that runs the
   * games: the command line, or a string given to the library. `code` means that no text can name it.
   */
  namedBy: "anyone" | "host" | "code";
  /** Reads a stored address. Undefined if it is of another kind. */
  parse(address: string): Endpoint | undefined;
  /** Reads what a user writes, if that differs from the address. */
  read?(text: string): Endpoint | undefined;
}
