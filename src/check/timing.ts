import type { Examiner } from "./examiner.js";
import type { Finding } from "./report.js";
import { ascending, errorOf, type Trial } from "./trial.js";

/** The shortest delayed acknowledgement, as on Linux, less the coarseness of the kernel's timer. */
const STALL_MS = 36;
const LEAST_GAIN_MS = 25;
const STALL_ROUNDS = 5;
/**
 * A stall is looked for only between these medians. Below, there is none. Above, it is slow to show and matters little.
 */
const SUSPECT_MEDIAN_MS = [15, 300];

/**
 * Looks for the delay that Nagle's algorithm adds. It affects only requests on a reused connection, whereas thinking
 * takes as long on a new one. A busy machine only adds time, so the quickest replies of each kind are compared.
 */
export async function findStall(examiner: Examiner): Promise<Finding | undefined> {
  const { bot, medianMs, timed } = examiner;
  if (bot.endpoint.kind !== "url" || medianMs < SUSPECT_MEDIAN_MS[0] || medianMs > SUSPECT_MEDIAN_MS[1])
    return undefined;
  const quickest = timed.reduce((one, other) => (other.wallMs < one.wallMs ? other : one));
  const freshMs: number[] = [];
  const usedMs: number[] = [];
  for (let round = 0; round < STALL_ROUNDS; round++) {
    examiner.hangUp();
    for (const timesMs of [freshMs, usedMs, usedMs]) {
      const { evidence, wallMs } = await examiner.retime(quickest);
      timesMs.push(wallMs);
      if (evidence || Math.min(...usedMs) < STALL_MS) return undefined;
    }
  }
  // The second quickest, since a bot whose thinking varies may be quick once by luck.
  const [fresh, used] = [ascending(freshMs)[1], Math.min(...usedMs)].map(Math.round);
  if (used - fresh < LEAST_GAIN_MS) return undefined;
  return {
    code: "nagle-stall",
    severity: "warning",
    cause: `Replies stall for about 40 ms (Nagle's algorithm): one takes ${used} ms on a kept-alive connection, but ${fresh} ms on a new one.`,
    fix: "Set TCP_NODELAY, or send headers and body in one write. In Python's http.server, set disable_nagle_algorithm = True in the handler; for Java's HttpServer, set the property sun.net.httpserver.nodelay to true.",
  };
}

/** The number of the move at which replies of this length lose on time, if a game can last that long. */
export function overdrawnAt(examiner: Examiner, { probe }: Trial, replyMs: number): number | undefined {
  const { moveMs, bankMs } = examiner.terms.clock;
  const move = Math.floor(bankMs / (replyMs - moveMs)) + 1;
  return replyMs > moveMs && move <= probe.position.variant.maxStones / 2 ? move : undefined;
}

/** Finds a bot that overruns the move time even when its bank is empty, and so would lose a long game on time. */
export async function findOverdraft(examiner: Examiner): Promise<Finding | undefined> {
  const slow = examiner.timed.filter((trial) => overdrawnAt(examiner, trial, trial.answer.elapsedMs));
  if (examiner.dialect === "kaggle" || 2 * slow.length <= examiner.timed.length) return undefined;
  const again: Trial[] = [];
  for (const { probe } of slow.slice(0, 3)) {
    const trial = await examiner.ask({ topic: "empty-bank", position: probe.position, bankMs: 0 });
    if (trial.evidence || !overdrawnAt(examiner, trial, trial.answer.elapsedMs)) return undefined;
    again.push(trial);
  }
  const replyMs = Math.min(...again.map(({ answer }) => answer.elapsedMs));
  const { moveMs, bankMs } = examiner.terms.clock;
  return errorOf(
    {
      code: "overdraws-bank",
      cause: `Replies take ${Math.round(replyMs)} ms even when the bank is empty, and only ${moveMs} ms are free. The bank of ${bankMs} ms runs out at the bot's move ${overdrawnAt(examiner, again[0], replyMs)}, which loses on time.`,
      fix: "Stop thinking before time.moveMs is over, and leave a margin for the network.",
    },
    again[0],
  );
}
