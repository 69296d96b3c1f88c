import type { Position } from "../game/position.js";
import type { Player } from "../referee/player.js";
import type { Account } from "../shares/account.js";
import type { Pace } from "../shares/pace.js";
import type { Batch, Control } from "./batch.js";

/** About how long the referee works to start, store and rate a game. */
const GAME_WORK_MS = 2;

/** About how long it works on one request, which holds every cell and every stone so far. */
const workMsOf = ({ shape, stones }: Position): number => 0.1 + (shape.size + 10 * stones) / 5000;

/**
 * Watches a batch that a client pays for. It keeps the batch to the client's pace, off the bots' clocks, and times each
 * bot. When the batch is abandoned, it frees each bot as soon as that one has no request open.
 */
export class Meter {
  /** How long each bot has kept the batch waiting, connecting and end notices included. */
  readonly busyMs: [number, number] = [0, 0];
  private asked: number | undefined;
  private endWait = (): void => {};

  constructor(
    private readonly pace: Pace,
    private readonly account: Account,
    private readonly batch: Batch,
    private readonly control: Control,
  ) {
    control.signal.addEventListener("abort", this.onAbort);
  }

  watch(player: Player, at: number): Player {
    const { tell } = player;
    return {
      move: async (question) => {
        await this.work(workMsOf(question.position));
        return this.timed(at, () => player.move(question));
      },
      tell: tell && ((notice, limitMs) => this.timed(at, () => tell.call(player, notice, limitMs))),
    };
  }

  beforeGame(): Promise<void> {
    return this.work(GAME_WORK_MS);
  }

  close(): void {
    this.control.signal.removeEventListener("abort", this.onAbort);
  }

  private readonly onAbort = (): void => {
    this.endWait();
    if (this.asked !== undefined) this.control.onFree?.(1 - this.asked);
  };

  private async work(workMs: number): Promise<void> {
    const waitMs = this.pace.charge(this.account, workMs);
    if (waitMs < 1 || this.batch.isJoint || this.control.signal.aborted) return;
    await new Promise<void>((resolve) => {
      this.endWait = resolve;
      setTimeout(resolve, waitMs);
    });
  }

  private async timed<Result>(at: number, ask: () => Promise<Result>): Promise<Result> {
    this.control.signal.throwIfAborted();
    const startedAt = performance.now();
    this.asked = at;
    try {
      return await ask();
    } finally {
      this.asked = undefined;
      this.busyMs[at] += performance.now() - startedAt;
    }
  }
}
