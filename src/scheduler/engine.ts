import { EventEmitter, setMaxListeners } from "node:events";
import type { Players } from "../players/players.js";
import type { FinishedGame, Receipt } from "../store/add-games.js";
import type { StoredBot } from "../store/bots.js";
import type { Store } from "../store/queries.js";
import type { Entrant, Executor } from "./batch.js";
import { ExcusingRunner } from "./excusing-runner.js";
import { Recorder } from "./recorder.js";
import type { LiveGame } from "./runner.js";
import { Scheduler } from "./scheduler.js";

export interface EngineEvents {
  stone: [competition: number, describe: () => LiveGame];
  /** Games are on disk. */
  stored: [games: FinishedGame[], receipts: Receipt[]];
}

export const entrantOf = ({ versionId, id, name, url, secret, concurrency, trusted }: StoredBot): Entrant => ({
  id: versionId,
  botId: id,
  name,
  url,
  secret,
  concurrency,
  trusted,
});

/** Connects the scheduler, the runner, the recorder and the store. */
export class Engine extends EventEmitter<EngineEvents> {
  readonly scheduler: Scheduler;
  readonly recorder: Recorder;
  /** Why the last commit failed, for as long as `recorder.troubled` holds. */
  trouble: unknown;
  private readonly stopping = new AbortController();

  /**
   * `onTrouble` is called when a commit fails, and returns true to have it tried again. If an `executor` is given,
   * other processes play and store the games, and the caller must emit the events for them.
   */
  constructor(
    readonly store: Store,
    readonly players: Players,
    onTrouble: (error: unknown) => boolean,
    executor?: Executor,
  ) {
    super();
    this.setMaxListeners(0);
    setMaxListeners(0, this.stopping.signal);
    this.recorder = new Recorder({
      save: (games) => store.write.addGames(games),
      onStored: (games, receipts) => {
        this.emit("stored", games, receipts);
        this.scheduler.poke();
      },
      onTrouble: (error) => {
        this.trouble = error;
        return onTrouble(error) && !this.signal.aborted;
      },
    });
    const runner = new ExcusingRunner({
      playerOf: (entrant) => players.open(entrant.url, entrant),
      onGame: (game) => this.recorder.add(game),
      onStone: (competition, describe) => this.emit("stone", competition, describe),
    });
    this.scheduler = new Scheduler(executor ?? runner, () => this.recorder.isBackedUp);
  }

  /** Aborted once the engine is stopping. */
  get signal(): AbortSignal {
    return this.stopping.signal;
  }

  /** Abandons the games in play, which forfeits nothing. Finished games still reach the store: see `recorder.flush`. */
  stop(): Promise<void> {
    this.stopping.abort();
    return this.players.close();
  }
}
