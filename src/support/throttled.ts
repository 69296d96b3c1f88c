/** Work may take up this share of the time, so that a costly job runs less often. */
const BUSY_SHARE = { usual: 0.1, urgent: 0.5 };

/** Runs a job soon after it is asked for, but never twice at once or more often than its cost allows. */
export class Throttled {
  /** How long the last run took. */
  costMs = 0;
  private running: Promise<void> = Promise.resolve();
  private queued: Promise<void> | undefined;
  private timer: NodeJS.Timeout | undefined;
  private startedAt = -Infinity;
  private wanted = false;
  private busyShare = BUSY_SHARE.usual;
  private stopped = false;

  constructor(
    private readonly job: () => Promise<void>,
    private readonly gapMs: number,
    private readonly onError: (error: unknown) => void,
  ) {}

  ask(): void {
    this.wanted = true;
    if (this.timer || this.stopped) return;
    const waitMs = (): number =>
      this.startedAt + Math.max(this.gapMs, this.costMs / this.busyShare) - performance.now();
    const timer = setTimeout(
      async () => {
        await this.running;
        if (this.timer !== timer) return;
        this.timer = undefined;
        if (!this.wanted) return;
        if (waitMs() > 1) this.ask();
        else void this.catchUp();
      },
      Math.max(0, waitMs()),
    );
    this.timer = timer;
  }

  /** Like `ask`, but a costly job waits less before it runs. */
  urge(): void {
    this.busyShare = BUSY_SHARE.urgent;
    clearTimeout(this.timer);
    this.timer = undefined;
    this.ask();
  }

  /** Settles once a run has ended that began after the last `ask`. */
  catchUp(): Promise<void> {
    if (!this.wanted || this.stopped) return this.running;
    this.queued ??= this.running.then(() => {
      this.queued = undefined;
      this.running = this.run();
      return this.running;
    });
    return this.queued;
  }

  /** Settles when no run is under way, and starts no more. */
  async stop(): Promise<void> {
    this.stopped = true;
    clearTimeout(this.timer);
    await (this.queued ?? this.running);
  }

  private async run(): Promise<void> {
    this.wanted = false;
    this.busyShare = BUSY_SHARE.usual;
    this.startedAt = performance.now();
    await this.job().catch(this.onError);
    this.costMs = performance.now() - this.startedAt;
  }
}
