import type { Forfeiture } from "../referee/player.js";
import type { Account } from "../shares/account.js";

/** An HTTP request as it was sent. */
export interface Sent {
  url: string;
  headers: Record<string, string>;
  body: string;
}

/** Lets the checker change a request's JSON before it is sent, and see what was sent. */
export interface Tap {
  rewrite(body: string): string;
  onSend(sent: Sent): void;
  /** Whether the player may send a request again by itself, as it does after a `Retry-After`. */
  mayResend(): boolean;
  /** An `end` notice has left a program unable to play its next game. */
  onBadNotice?(failure: Forfeiture): void;
}

/** How to call one bot. Each kind of endpoint uses the options that apply to it. */
export interface CallOptions {
  /** Signs the requests. */
  secret?: string | null;
  /** Lifts the address guard. */
  trusted?: boolean;
  tap?: Tap;
  /** Who pays for a house bot's time. */
  account?: Account | undefined;
}
