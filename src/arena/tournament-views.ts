import { setTimeout as sleep } from "node:timers/promises";
import type { Tournament } from "../../protocol/results.js";
import type { StoredTournament } from "../store/competitions.js";
import { Throttled } from "../support/throttled.js";
import type { Arena } from "./arena.js";
import { logFault } from "./log-fault.js";

/** A report on so few bots and, for a match of two, so few games is as quick as any other read. */
const QUICK = { bots: 24, matchGames: 2000 };
const REPORT_GAP_MS = 1000;
const PATIENCE_MS = 15;
const KEPT_REPORTS = 16;

interface Kept {
  report: Tournament | undefined;
  renewal: Throttled;
}

export interface TournamentView {
  /** Absent until the first report on a large tournament is ready. */
  report: Tournament | undefined;
  /** Whether a newer report is on its way. */
  pending: boolean;
}

/** Tournament reports for pages, which never wait for a slow one: they get the last that was made. */
export class TournamentViews {
  private readonly arena: Arena;
  /** In the order of their last use. */
  private readonly kept = new Map<string, Kept>();

  constructor(arena: Arena) {
    this.arena = arena;
    arena.engine.signal.addEventListener("abort", () => {
      for (const { renewal } of this.kept.values()) void renewal.stop();
    });
  }

  async of({ publicId, plan, games, status }: StoredTournament): Promise<TournamentView> {
    const bots = plan.entrants.length;
    if (bots <= QUICK.bots && (bots > 2 || games <= QUICK.matchGames)) {
      return { report: await this.arena.tournaments.get(publicId, "read"), pending: false };
    }
    const kept = this.keep(publicId);
    const isCurrent = (): boolean => kept.report?.status === status && kept.report.games >= games;
    if (!isCurrent()) {
      kept.renewal.ask();
      await sleep(PATIENCE_MS);
    }
    return { report: kept.report, pending: !isCurrent() };
  }

  private keep(id: string): Kept {
    const { tournaments, log } = this.arena;
    const renew = async (): Promise<void> => {
      kept.report = await tournaments.get(id);
    };
    const kept: Kept = this.kept.get(id) ?? {
      report: undefined,
      renewal: new Throttled(renew, REPORT_GAP_MS, (err) => logFault(log, err, "A tournament's report failed.")),
    };
    this.kept.delete(id);
    this.kept.set(id, kept);
    if (this.kept.size > KEPT_REPORTS) {
      const [[oldest, { renewal }]] = this.kept;
      this.kept.delete(oldest);
      void renewal.stop();
    }
    return kept;
  }
}
