import type { GameRecord } from "../../protocol/record.js";
import { accuracyOf } from "../solver/accuracy.js";
import type { SolverPool } from "../solver/pool.js";
import type { AnalysedGame, Share } from "../store/analyses.js";
import type { Store } from "../store/queries.js";

/** Games are read in small pages, so that a game which has just ended is analysed soon. */
const PAGE_GAMES = 32;
const COMMIT_GAP_MS = 250;

export interface AnalysisRun {
  signal: AbortSignal;
  /** Which games are this process's at present. Default: all. */
  share?: (() => Share) | undefined;
  /** Called with games whose analysis is on disk. */
  onStored(games: GameRecord[]): void;
}

export function withAccuracy(record: GameRecord): AnalysedGame {
  const { red, yellow } = accuracyOf(record);
  return { record, accuracy: [red, yellow] };
}

/** Analyses stored games, newest first, until none is left or the signal aborts. What is done by then is kept. */
export async function analyseStored(store: Store, pool: SolverPool, run: AnalysisRun): Promise<void> {
  const { signal, share, onStored } = run;
  const taken = new Set<string | undefined>();
  let queue: GameRecord[] = [];
  let refill: Promise<void> | undefined;
  let done: AnalysedGame[] = [];
  let committedAt = performance.now();

  async function take(): Promise<GameRecord | undefined> {
    if (queue.length === 0) {
      refill ??= (async () => {
        // A game that is being analysed now may be stored during this read and still be returned by it, so skip it.
        const skipped = new Set(taken);
        const games = await store.read.unanalysedGames(skipped.size + PAGE_GAMES * pool.threads, share?.());
        queue = games.filter(({ id }) => !skipped.has(id));
        refill = undefined;
      })();
      await refill;
    }
    const game = queue.shift();
    if (game) taken.add(game.id);
    return game;
  }

  async function commit(): Promise<void> {
    const games = done;
    done = [];
    committedAt = performance.now();
    if (games.length === 0) return;
    await store.write.addAnalyses(games);
    for (const { record } of games) taken.delete(record.id);
    onStored(games.map(({ record }) => record));
  }

  async function work(): Promise<void> {
    for (let game = await take(); game && !signal.aborted; game = await take()) {
      const record = await pool.analyse(game, { signal });
      done.push(withAccuracy(record));
      if (performance.now() - committedAt > COMMIT_GAP_MS) await commit();
    }
  }

  const outcomes = await Promise.allSettled(Array.from({ length: pool.threads }, work));
  await commit();
  for (const outcome of outcomes) if (outcome.status === "rejected" && !signal.aborted) throw outcome.reason;
}
