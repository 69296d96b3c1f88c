import { setTimeout as sleep } from "node:timers/promises";
import type { Evidence } from "../../protocol/evidence.js";
import { DEFAULT_WAKE_MS } from "../../protocol/limits.js";
import type { Clock } from "../../protocol/record.js";
import { fairClock } from "./fair-clock.js";
import { startingPosition } from "./game.js";
import { timeOrderedId } from "./ids.js";
import type { Player, Question } from "./player.js";

export interface WakeTime {
  /** How long to keep trying after silence or a "try later" status, which suggest that the bot is starting. */
  wakeMs: number;
  /** How long to keep trying after any other failure. */
  retryMs: number;
}

export interface Wake {
  elapsedMs: number;
  /** Present if the bot is down. */
  evidence?: Evidence | undefined;
}

/** A bot that has been idle for this long may have gone to sleep. */
export const IDLE_MS = 60_000;

const DEFAULT_RETRY_MS = 5000;
const FIRST_PAUSE_MS = 100;
const LONGEST_PAUSE_MS = 1000;
/** A try at the very end of the wake time still gets this long to answer. */
const SHORTEST_TRY_MS = 250;
/** Asking again cannot mend these. */
const LASTING = new Set([
  "address-refused",
  "bad-hand-in",
  "no-compiler",
  "compile-error",
  "cannot-start",
  "exited",
  "out-of-memory",
  "too-many-processes",
  "bare-number",
  "unflushed",
  "only-http",
  "silent",
]);
const STARTING = new Set(["timeout", "no-connection", "unavailable", "rate-limited", "not-taken"]);

export const isLasting = ({ code }: Evidence): boolean => LASTING.has(code);

/** A wake time that the user set holds for failures of every kind. */
export const wakeTimeOf = (wakeMs?: number): WakeTime =>
  wakeMs === undefined ? { wakeMs: DEFAULT_WAKE_MS, retryMs: DEFAULT_RETRY_MS } : { wakeMs, retryMs: wakeMs };

export function practiceQuestion(rules: string, clock: Clock, limitMs: number): Question {
  const position = startingPosition(rules);
  // On a tiny board the forced start can end the game. Take its last stone back, so that there is a move to ask for.
  if (position.outcome) position.undo();
  return { gameId: timeOrderedId(), practice: true, position, ...clock, lastMs: null, drawOffered: false, limitMs };
}

/** Sends practice requests, off the clock, until the bot answers one or its time is up. */
export async function wake(
  player: Player,
  { rules, clock, wakeTime }: { rules: string; clock: Clock; wakeTime: WakeTime },
  signal?: AbortSignal,
): Promise<Wake> {
  const running = { dueAt: Infinity, expire: () => {} };
  fairClock.watch(running);
  const startedAt = fairClock.now();
  const elapsedMs = (): number => fairClock.now() - startedAt;
  try {
    let failingSinceMs: number | undefined;
    for (let pauseMs = FIRST_PAUSE_MS; ; pauseMs = Math.min(2 * pauseMs, LONGEST_PAUSE_MS)) {
      const limitMs = Math.max(wakeTime.wakeMs - elapsedMs(), SHORTEST_TRY_MS);
      const answer = await player.move(practiceQuestion(rules, clock, limitMs));
      if (answer.choice !== "forfeit") return { elapsedMs: elapsedMs() };
      const { evidence } = answer;
      failingSinceMs = STARTING.has(evidence.code) ? undefined : (failingSinceMs ?? elapsedMs());
      const leftMs = Math.min(wakeTime.wakeMs, (failingSinceMs ?? Infinity) + wakeTime.retryMs) - elapsedMs();
      if (leftMs <= 0 || isLasting(evidence)) return { elapsedMs: elapsedMs(), evidence };
      await sleep(Math.min(pauseMs, leftMs), undefined, { signal });
    }
  } finally {
    fairClock.unwatch(running);
  }
}
