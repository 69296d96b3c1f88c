import { setTimeout as sleep } from "node:timers/promises";
import { SEARCH_THREADS } from "../players/house/budget.js";
import { type AnalysisRun, analyseStored } from "../scheduler/analyse-stored.js";
import { SolverPool } from "../solver/pool.js";
import { LASTING_TABLE_BYTES } from "../support/thread-options.js";
import type { Context } from "./context.js";
import { logFault } from "./log-fault.js";

const LOOK_GAP_MS = 500;
const PAUSE_AFTER_FAULT_MS = 30_000;

export interface Analyst extends Pick<Context, "store" | "log">, Omit<AnalysisRun, "onStored"> {
  /** Called with the rules sets that have new analyses on disk. */
  onAnalysed(rules: string[]): void;
}

/** Analyses the arena's games until the signal aborts, those from before this start included. */
export async function analyseInBackground({ store, log, signal, share, onAnalysed }: Analyst): Promise<void> {
  const pool = new SolverPool({ threads: SEARCH_THREADS, background: true, tableBytes: LASTING_TABLE_BYTES });
  while (!signal.aborted) {
    let pauseMs = LOOK_GAP_MS;
    try {
      await analyseStored(store, pool, {
        signal,
        share,
        onStored: (games) => onAnalysed([...new Set(games.map((game) => game.rules))]),
      });
    } catch (err) {
      if (!signal.aborted) logFault(log, err, "Analysis failed, and will be tried again.");
      pauseMs = PAUSE_AFTER_FAULT_MS;
    }
    await sleep(pauseMs, undefined, { signal }).catch(() => {});
  }
  await pool.close();
}
