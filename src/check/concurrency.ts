import type { NamedBot } from "../players/bot-specs.js";
import type { Examiner } from "./examiner.js";
import type { Finding } from "./report.js";
import { overdrawnAt } from "./timing.js";
import { errorOf, type Failure, isFailure, type Trial, tightestFirst } from "./trial.js";

const ROUNDS = 3;
/** A reply has queued if it takes this much longer than the slowest did alone. */
const QUEUED = { factor: 1.5, plusMs: 30 };
/** If replies are quicker than this, queueing costs little and cannot be told from a busy machine. */
const LEAST_THINKING_MS = 20;

const slowestOf = (trials: Trial[]): Trial => trials.reduce((one, other) => (other.wallMs > one.wallMs ? other : one));

function failedTogether({ concurrency: games, endpoint }: NamedBot, failure: Failure): Finding {
  const { termination, cause } = failure.evidence;
  const fix =
    termination === "illegal-move"
      ? "Games seem to share a variable, such as a global board. Keep what a move needs in local variables"
      : endpoint.kind === "url"
        ? "Serve each connection on a thread or worker of its own (in Python, ThreadingHTTPServer)"
        : "Let the bot work on several requests at once";
  return errorOf(
    {
      code: "concurrency",
      cause: `The bot answers requests that come one by one, but fails at a concurrency of ${games}. ${cause}`,
      fix: `${fix}, or lower --concurrency.`,
    },
    failure,
  );
}

/** Sends as many requests at once as the bot is said to take, all for positions that it has answered alone. */
export async function examineConcurrency(examiner: Examiner): Promise<Finding | undefined> {
  const games = examiner.bot.concurrency;
  const { timed } = examiner;
  if (games === 1 || !examiner.dialect || timed.length === 0) return undefined;
  const batchOf = (trials: Trial[]) => Array.from({ length: games }, (_, game) => trials[game % trials.length]);
  // Positions with many legal moves keep a bot busy, which reveals a queue. In positions with few, a move meant for
  // another game is likely to be illegal.
  const [open, crowded] = [batchOf(timed), batchOf(tightestFirst(timed))];
  const failures: Failure[] = [];
  const slowest: Trial[] = [];
  let aloneMs = slowestOf(open).wallMs;

  for (const batch of [...Array<Trial[]>(ROUNDS).fill(open), crowded, crowded, crowded]) {
    if (examiner.halted) break;
    const together = await Promise.all(
      batch.map(({ probe }) => examiner.put({ topic: "concurrency", position: probe.position })),
    );
    examiner.trials.push(...together);
    // A server that serves one connection until it closes must not be left with several.
    examiner.hangUp();
    const failure = together.find(isFailure);
    if (failure) {
      await examiner.recover();
      // A single failure may have nothing to do with concurrency, so wait for a second.
      if (failures.push(failure) > 1 || examiner.halted) return failedTogether(examiner.bot, failure);
      continue;
    }
    if (batch === crowded) continue;
    slowest.push(slowestOf(together));
    // Time the request alone again, in case the machine has become busier.
    if (slowestOf(together).wallMs > QUEUED.factor * aloneMs) {
      aloneMs = Math.max(aloneMs, (await examiner.retime(slowestOf(together))).wallMs);
    }
  }
  if (slowest.length < ROUNDS) return undefined;

  const waitMs = Math.min(...slowest.map(({ answer }) => answer.elapsedMs));
  const losesOnTime = overdrawnAt(examiner, slowest[0], waitMs) !== undefined;
  const matters = losesOnTime || examiner.medianMs >= LEAST_THINKING_MS;
  if (!matters || waitMs < QUEUED.factor * aloneMs + QUEUED.plusMs) return undefined;
  return {
    code: "concurrency",
    severity: losesOnTime ? "error" : "warning",
    cause: `At a concurrency of ${games}, requests wait for each other: the last reply takes ${Math.round(waitMs)} ms, against ${Math.round(aloneMs)} ms alone. The wait is on the bot's clock${losesOnTime ? ", and would lose games on time" : ""}.`,
    fix: "Lower --concurrency, or give the server a process or thread, and a core, for each game.",
  };
}
