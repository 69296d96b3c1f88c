import { setImmediate as nextTurn } from "node:timers/promises";
import type { BotFunction } from "../../bots/create-bot.js";
import { type Deadline, fairClock } from "../referee/fair-clock.js";
import { botFault, evidenceOf, Fault, tooSlow } from "../referee/faults.js";
import { type Answer, forfeit, type Player, type Question } from "../referee/player.js";
import { readReply } from "../referee/reply.js";
import { native } from "./dialects/native.js";

const LATE = Symbol("late");

/** A bot that is a function in this process. It gets the same request as a bot at a URL. */
export class FunctionPlayer implements Player {
  constructor(
    private readonly choose: BotFunction,
    private readonly signal: AbortSignal,
  ) {}

  async move(question: Question): Promise<Answer> {
    // Yield first, or functions that answer at once would keep sockets, commits and signals from being handled.
    await nextTurn();
    const request = String(native.encode(question));
    const { limitMs } = question;
    question.onClock?.();
    const parsed = JSON.parse(request);
    let elapsedMs = 0;
    let body: string | undefined;
    let verdict: ReturnType<typeof readReply>;
    try {
      // The fair clock stops while a function blocks this thread, so the call is timed on the real clock.
      const calledAt = performance.now();
      let reply: unknown = this.choose(parsed);
      elapsedMs = performance.now() - calledAt;
      if (reply instanceof Promise) {
        const waited = await this.wait(reply, limitMs - elapsedMs);
        reply = waited.reply;
        elapsedMs += waited.elapsedMs;
      }
      const json = typeof reply === "number" ? { column: reply } : reply;
      verdict = elapsedMs >= limitMs || reply === LATE ? tooSlow(limitMs) : readReply(json, question, elapsedMs);
      if (verdict instanceof Fault) body = JSON.stringify(json);
    } catch (error) {
      verdict = botFault("crashed", "The bot's function threw an error.");
      body = error instanceof Error ? error.stack : String(error);
    }
    this.signal.throwIfAborted();
    return verdict instanceof Fault
      ? forfeit(evidenceOf(verdict, { request, body, elapsedMs }), verdict.thought)
      : verdict;
  }

  private async wait(pending: Promise<unknown>, limitMs: number): Promise<{ reply: unknown; elapsedMs: number }> {
    const deadline: Deadline = { dueAt: Infinity, expire: () => {} };
    const late = new Promise((resolve) => {
      deadline.expire = () => resolve(LATE);
    });
    fairClock.watch(deadline);
    this.signal.addEventListener("abort", deadline.expire);
    const startedAt = fairClock.now();
    deadline.dueAt = startedAt + limitMs;
    try {
      return { reply: await Promise.race([pending, late]), elapsedMs: fairClock.now() - startedAt };
    } finally {
      fairClock.unwatch(deadline);
      this.signal.removeEventListener("abort", deadline.expire);
    }
  }
}
