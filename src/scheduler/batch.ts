import type { Evidence } from "../../protocol/evidence.js";
import type { Clock } from "../../protocol/record.js";
import type { Wake, WakeTime } from "../referee/wake.js";
import type { Account } from "../shares/account.js";

/** A stored version of a bot, with all that is needed to call it. It is plain data, so a worker can be sent it. */
export interface Entrant {
  /** The version's id. */
  id: number;
  botId: number;
  name: string;
  /** Its endpoint's address. */
  url: string;
  secret: string | null;
  concurrency: number;
  /** Whether the bot is exempt from the address guard. */
  trusted: boolean;
}

/** What all games of a competition have in common. */
export interface Terms {
  competition: number;
  rules: string;
  clock: Clock;
  wakeTime: WakeTime;
  retries?: number | undefined;
  /** A bot that has been idle for this long gets a practice request first. At most, and by default, a minute. */
  idleMs?: number;
}

/** Games of one pairing, to be played in order. It is plain data, so that it can travel to another machine. */
export interface Batch {
  terms: Terms;
  bots: [Entrant, Entrant];
  /** `red` is an index into `bots`. */
  games: { pair: number; red: 0 | 1; opening: readonly number[] }[];
  /** For a bot that is down and forfeits without being called, why it is down. */
  absent?: [Evidence | undefined, Evidence | undefined];
  /** Who pays for the referee's and the house bots' time. */
  account?: Account | undefined;
  /** Another client's bot is in these rated games, so they are not slowed to the payer's pace. */
  isJoint?: boolean;
  /** The games are a ladder's pair, which goes on however long it takes. */
  isPair?: boolean;
}

export interface BatchReport {
  /** How many of the games, from the first on, were played. */
  played: number;
  elapsedMs: number;
  /** Indices into `bots` of those that need a practice request before they play again. */
  unsettled: number[];
  /** For a batch with an account: how long each bot took in all. */
  busyMs?: [number, number] | undefined;
}

export interface Control {
  /** Abandons the game in play. */
  signal: AbortSignal;
  /** Asked between games. */
  shouldStop(): boolean;
  /** Called for each game that was played to its end. */
  onPlayed?(): void;
  /** After `signal`, called for a bot that will be asked nothing more while the other is still thinking. */
  onFree?(at: number): void;
}

/** Plays batches and sends practice requests. Each promise settles when the bots' seats are free again. */
export interface Executor {
  /** How many batches it can have in play at present. Default: `MAX_IN_PLAY`. */
  readonly room?: number;
  play(batch: Batch, control: Control): Promise<BatchReport>;
  wake(entrant: Entrant, terms: Terms, signal: AbortSignal): Promise<Wake>;
}

/** The most batches that one process plays at once. */
export const MAX_IN_PLAY = 2048;

/** About how long a batch should take. */
export const BATCH_MS = 1000;
