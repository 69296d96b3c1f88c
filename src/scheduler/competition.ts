import type { Wake, WakeTime } from "../referee/wake.js";
import type { Batch, BatchReport, Entrant, Terms } from "./batch.js";
import type { Rank } from "./seats.js";

/** What a competition may know and ask about the bots. */
export interface Availability {
  isFree(entrant: Entrant): boolean;
  /** Says that the competition has games for this bot now, so that those of a lower rank give way. */
  claim(entrant: Entrant): void;
  /** Keeps one of a free bot's seats for a moment, while its opponent is being woken. Only the admin may take it. */
  hold(entrant: Entrant): void;
  /** Whether the bot is awake. If it is not, but free, a practice request goes out. */
  ensureAwake(entrant: Entrant): boolean;
  /** Sends a free bot a practice request, even if it seems awake. Returns whether one went out. */
  wake(entrant: Entrant, wakeTime?: WakeTime): boolean;
  /** Whether the clocks need a turn before more bots are woken. If so, the competition is asked again right after it. */
  mustYield(): boolean;
}

/** A tournament or a ladder. The scheduler asks it for games whenever bots may be free. */
export interface Competition {
  readonly terms: Terms;
  readonly signal: AbortSignal;
  /** It sends only practice requests, which store nothing and so need not wait for the disk. */
  readonly onlyPractises?: boolean;
  /** The client that started it, if it is an owner's tournament. */
  readonly client?: string | undefined;
  /** Its rank at a bot's seats. Without this it is the admin's, and its games are never broken off. */
  readonly rankAt?: ((entrant: Entrant) => Rank) | undefined;
  /** Games for two bots that are free and awake, if there are any. */
  next(availability: Availability): Batch | undefined;
  /** The bots of the games that it would play next if all were free. */
  awaited?(): Entrant[];
  /** Whether a batch that is under way should go on to its next game. An owner's is broken off if not. */
  wants(batch: Batch): boolean;
  /** Called once for each batch, when it has ended. `report` is missing if it was abandoned. */
  returned(batch: Batch, report: BatchReport | undefined): void;
  woke(entrant: Entrant, wake: Wake, afterForfeit: boolean): void;
  /** The referee itself failed. */
  failed(error: unknown): void;
}
