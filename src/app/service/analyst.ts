import { setTimeout as sleep } from "node:timers/promises";
import { analyseStored } from "../analyse-stored.js";
import type { SolverPool } from "../solver-pool.js";
import type { Context } from "./context.js";
import type { Leaderboards } from "./leaderboards.js";

const LOOK_GAP_MS = 500;
const PAUSE_AFTER_FAULT_MS = 30_000;

/** Analyses the arena's games until it stops, those from before this start included. */
export async function analyseInBackground(
  { store, engine, log }: Context,
  pool: SolverPool,
  leaderboards: Leaderboards,
): Promise<void> {
  const { signal } = engine;
  while (!signal.aborted) {
    let pauseMs = LOOK_GAP_MS;
    try {
      await analyseStored(store, pool, {
        signal,
        onStored(games) {
          const analysed = new Set(games.map((game) => game.rules));
          for (const rules of leaderboards.rules) if (analysed.has(rules)) leaderboards.changed(rules);
        },
      });
    } catch (err) {
      log.error({ err }, "Analysis failed, and will be tried again.");
      pauseMs = PAUSE_AFTER_FAULT_MS;
    }
    await sleep(pauseMs, undefined, { signal }).catch(() => {});
  }
}
