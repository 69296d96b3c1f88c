import { setTimeout as sleep } from "node:timers/promises";
import type { FinishedGame, Receipt } from "../store/add-games.js";

/** Each commit waits for the disk, so games that end close together share one. */
const COMMIT_GAP_MS = 250;
const MAX_BACKLOG_GAMES = 4000;
const MAX_BACKLOG_BYTES = 32 * 2 ** 20;
/** About what the largest `info` takes in memory. */
const INFO_BYTES = 1024;
const RETRY_MS = 2000;

export interface RecorderParts {
  save(games: FinishedGame[]): Promise<Receipt[]>;
  /** Called once the games are on disk. Nothing may show or count them before. */
  onStored(games: FinishedGame[], receipts: Receipt[]): void;
  /** A commit failed. Return true to keep its games and try again. */
  onTrouble(error: unknown): boolean;
}

/** About how much memory a game's `info` and `log` hold. */
const thoughtBytes = ({ infos, logs }: FinishedGame): number =>
  INFO_BYTES * (infos?.length ?? 0) + (logs?.reduce((sum, log) => sum + log.bytes, 0) ?? 0);

/** Commits finished games in groups. */
export class Recorder {
  /** Whether the last commit failed. */
  troubled = false;
  /** How many finished games are not yet stored. */
  backlog = 0;
  private backlogBytes = 0;
  private waiting: FinishedGame[] = [];
  /** Settles when every game added so far is stored. */
  private latest: Promise<void> = Promise.resolve();
  private hurry = (): void => {};
  private committedAt = -Infinity;

  constructor(private readonly parts: RecorderParts) {}

  get isBackedUp(): boolean {
    return this.troubled || this.backlog >= MAX_BACKLOG_GAMES || this.backlogBytes >= MAX_BACKLOG_BYTES;
  }

  add(game: FinishedGame): void {
    this.backlog++;
    this.backlogBytes += thoughtBytes(game);
    if (this.backlogBytes >= MAX_BACKLOG_BYTES / 4) this.hurry();
    if (this.waiting.push(game) > 1) return;
    const due = new Promise<void>((resolve) => {
      const timer = setTimeout(resolve, Math.max(0, this.committedAt + COMMIT_GAP_MS - performance.now()));
      this.hurry = () => {
        clearTimeout(timer);
        resolve();
      };
    });
    this.latest = Promise.all([this.latest, due]).then(() => this.commit());
    // `onTrouble` has reported any failure, and `flush` repeats it to whoever asks.
    this.latest.catch(() => {});
  }

  flush(): Promise<void> {
    this.hurry();
    return this.latest;
  }

  private async commit(): Promise<void> {
    const games = this.waiting;
    this.waiting = [];
    this.committedAt = performance.now();
    let receipts: Receipt[] | undefined;
    while (!receipts) {
      try {
        receipts = await this.parts.save(games);
      } catch (error) {
        this.troubled = true;
        if (!this.parts.onTrouble(error)) throw error;
        await sleep(RETRY_MS);
      }
    }
    this.troubled = false;
    this.backlog -= games.length;
    for (const game of games) this.backlogBytes -= thoughtBytes(game);
    this.parts.onStored(games, receipts);
  }
}
