import type { LiveGame } from "../scheduler/runner.js";
import type { Outcome, WorkerReport } from "./messages.js";

/** Each commit waits for the disk, so what happens close together shares one. */
const COMMIT_GAP_MS = 100;
/** Outcomes are committed at once when this share of the tasks has ended. */
const URGENT_SHARE = 0.3;
/** The most live moves of one competition in one report. Instant bots make more than a viewer could follow. */
const MAX_STONES = 40;

/** Collects a worker's games, moves and outcomes into reports, and commits one report at a time. */
export class Outbox {
  private readonly stones = new Map<number, number>();
  private report: WorkerReport | undefined;
  private saving: Promise<void> | undefined;
  private timer: NodeJS.Timeout | undefined;
  private dueAt = Infinity;
  private savedAt = -Infinity;
  private savedLoad = performance.eventLoopUtilization();
  private gapMs = COMMIT_GAP_MS;

  /** `save` deals with its own failures. */
  constructor(private readonly save: (report: WorkerReport) => Promise<void>) {}

  addStone(competition: number, describe: () => LiveGame): void {
    const count = this.stones.get(competition) ?? 0;
    if (count >= MAX_STONES) return;
    this.stones.set(competition, count + 1);
    this.open().stones.push([competition, describe()]);
  }

  addGame(game: WorkerReport["games"][number]): void {
    this.open().games.push(game);
  }

  addAnalysed(rules: string[]): void {
    this.open().analysed.push(...rules);
  }

  /** `inPlay` is how many other tasks are still under way. */
  addOutcome(outcome: Outcome, inPlay: number): void {
    const waiting = this.open().outcomes.push(outcome);
    // An outcome frees seats for new games, so the less busy this worker is, the sooner it is committed.
    const busyShare = performance.eventLoopUtilization(this.savedLoad).utilization;
    this.gapMs = waiting >= URGENT_SHARE * (waiting + inPlay) ? 0 : COMMIT_GAP_MS * Math.min(1, 2 * busyShare) ** 2;
    this.plan();
  }

  async flush(): Promise<void> {
    while (this.report || this.saving) await (this.saving ?? this.commit());
  }

  private open(): WorkerReport {
    if (!this.report) {
      this.report = { stones: [], games: [], outcomes: [], analysed: [] };
      this.plan();
    }
    return this.report;
  }

  private plan(): void {
    const dueAt = this.savedAt + this.gapMs;
    if (this.saving || !this.report || dueAt >= this.dueAt) return;
    this.dueAt = dueAt;
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.commit(), Math.max(0, dueAt - performance.now()));
  }

  private commit(): Promise<void> {
    const report = this.report as WorkerReport;
    clearTimeout(this.timer);
    this.report = undefined;
    this.stones.clear();
    this.dueAt = Infinity;
    this.gapMs = COMMIT_GAP_MS;
    this.savedAt = performance.now();
    this.savedLoad = performance.eventLoopUtilization();
    this.saving = this.save(report).then(() => {
      this.saving = undefined;
      this.plan();
    });
    return this.saving;
  }
}
