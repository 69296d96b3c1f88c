import type { Readable } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import { MAX_REPLY_BYTES } from "../../../protocol/limits.js";
import { type Deadline, fairClock } from "../../referee/fair-clock.js";
import { botFault, type Fault, tooSlow } from "../../referee/faults.js";
import { programFault } from "./faults.js";
import { MIB } from "./limits.js";
import type { Log } from "./log.js";
import { type Launch, ProcessGroup } from "./process-group.js";
import { writeLine } from "./write-line.js";

export interface Exchange {
  line?: string | undefined;
  fault?: Fault | undefined;
  elapsedMs: number;
}

/** Output beyond this rate is read later, so a flood slows only the program that makes it. */
const FLOOD = { characters: MIB, ms: 100 };
/** How long a program that has never answered is waited for, once it has printed a bare number. */
const BARE_NUMBER_MS = 2000;
const IDLE_LOOK_MS = 500;
const LAST_WORDS_MS = 300;
/** A program that is at rest for this many looks after an `end` notice is not going to answer it. */
const AFTER_NOTICE = { looks: 3, lookMs: 20 };
const MOVE = /"(column|resign|acceptDraw)"\s*:/;
const NUMBER = /^\s*\d+\s*$/;

/** A running program that answers lines with lines. */
export class LineProcess {
  readonly group: ProcessGroup;
  hasAnswered = false;
  /** The game that a Kaggle agent was last loaded for. */
  gameId = "";
  private readonly deadline: Deadline = { dueAt: Infinity, expire: () => this.settle?.() };
  private settle: ((line?: string, fault?: Fault) => void) | undefined;
  /** What every further request gets, once the program has ended or is out of step. */
  private failure: Exchange | undefined;
  private partial = "";
  /** Whether `partial` goes on with a line whose start is already in the log. */
  private isMidLine = false;
  /** The last line on stdout since the request that was not taken as its reply. */
  private stray = "";
  private wasTold = false;
  /** Whether it has been seen to leave an `end` notice unanswered. */
  private takesNotices = false;
  /** Its longest reply but for the first, which includes its start. */
  private slowestMs = 0;
  private recent = { characters: 0, since: 0 };

  constructor(
    launch: Launch,
    readonly log: Log,
  ) {
    this.group = new ProcessGroup(launch);
    const { stdout, stderr } = this.group.child;
    stdout.setEncoding("utf8").on("data", (text: string) => this.read(text));
    stderr.setEncoding("utf8").on("data", (text: string) => this.record(text, stderr));
    void this.group.ended.then((fault) => {
      this.failure ??= { fault, elapsedMs: 0 };
      this.settle?.(undefined, fault);
    });
  }

  /** With neither a line nor a fault in the result, time ran out. The program is paused again when it has answered. */
  ask(request: Buffer | string, limitMs: number): Promise<Exchange> {
    if (this.failure) return Promise.resolve(this.failure);
    return new Promise((resolve) => {
      const { deadline, group } = this;
      this.stray = "";
      fairClock.watch(deadline);
      group.setPaused(false);
      const sentAt = fairClock.now();
      deadline.dueAt = sentAt + limitMs;
      const watch = this.hasAnswered ? undefined : this.giveUpWhenIdle();
      this.settle = (line, fault) => {
        clearInterval(watch);
        this.settle = undefined;
        fairClock.unwatch(deadline);
        const elapsedMs = fairClock.now() - sentAt;
        if (!watch && elapsedMs > this.slowestMs) this.slowestMs = elapsedMs;
        resolve({ line, fault, elapsedMs });
        group.setPaused(true);
      };
      writeLine(group.child.stdin, request);
    });
  }

  /** Sends an `end` notice, unless that takes `tellAndWatch`. Returns whether it did. */
  tell(notice: string): boolean {
    if (!this.takesNotices) return false;
    this.wasTold = true;
    writeLine(this.group.child.stdin, notice);
    return true;
  }

  /**
   * Sends an `end` notice, and waits until the program is at rest, since an answer to it would be taken for the next
   * reply. Returns the failure that the next request will get, if there is one.
   */
  async tellAndWatch(notice: string, limitMs: number): Promise<Exchange | undefined> {
    const { slowestMs } = this;
    const watch = this.giveUpAtRest(2 * slowestMs);
    this.wasTold = false;
    const { line, fault } = await this.ask(notice, limitMs);
    clearInterval(watch);
    this.slowestMs = slowestMs;
    this.wasTold = true;
    this.takesNotices = line === undefined;
    if (line !== undefined && !this.failure) {
      this.log.write(`${line}\n`);
      if (fault) this.failure = { line, fault, elapsedMs: 0 };
      else this.refuseIfMove(line);
    }
    return this.failure;
  }

  /** Kills a program whose time ran out, and says why it gave no reply. */
  async explainSilence(limitMs: number): Promise<{ fault: Fault; line?: string }> {
    const unended = this.partial;
    const printed = this.stray;
    // A new program that ends when its stdin does will print what it had not flushed.
    await (this.hasAnswered ? this.stop(0) : this.stop(LAST_WORDS_MS));
    const line = unended || this.stray || this.partial;
    if (NUMBER.test(line) && !this.hasAnswered)
      return { line, fault: programFault("bare-number", "The reply is a bare number, not an object.") };
    if (/^\{.*\}\s*$/.test(unended) || (!this.hasAnswered && line.startsWith("{") && this.group.child.exitCode === 0))
      return { line, fault: programFault("unflushed", "The reply was not flushed, or had no newline.") };
    if (this.hasAnswered) return { fault: tooSlow(limitMs) };
    if (this.group.wasServing || /https?:\/\/|listening|serving/i.test(printed + this.log.lastLines))
      return { fault: programFault("only-http", "The program seems to serve HTTP, and does not answer on stdout.") };
    return { fault: programFault("silent", "The program did not answer its first request.") };
  }

  /** Ends its stdin, and kills it with its children if they have not ended in this time. */
  async stop(graceMs = LAST_WORDS_MS): Promise<void> {
    const { group } = this;
    if (graceMs > 0 && group.isAlive) {
      group.setPaused(false);
      group.child.stdin.end();
      await Promise.race([group.ended, sleep(graceMs, undefined, { ref: false })]);
    }
    group.kill();
    await group.ended;
  }

  /** A new program that has gone back to its stdin without a reply, or only serves, need not get the whole wake time. */
  private giveUpWhenIdle(): NodeJS.Timeout {
    let wasIdle = false;
    return setInterval(() => {
      const isIdle = this.group.onlyReadsStdin();
      if ((isIdle && wasIdle) || this.group.onlyServes()) this.deadline.dueAt = fairClock.now();
      wasIdle = isIdle;
    }, IDLE_LOOK_MS);
  }

  /** A program that thinks by waiting, as for a model, seems to be at rest. So it gets at least `leastMs`. */
  private giveUpAtRest(leastMs: number): NodeJS.Timeout {
    const from = performance.now() + leastMs;
    let looks = 0;
    return setInterval(() => {
      looks = performance.now() < from || this.group.isAtWork() ? 0 : looks + 1;
      if (looks >= AFTER_NOTICE.looks) this.deadline.dueAt = fairClock.now();
    }, AFTER_NOTICE.lookMs);
  }

  /** For a line that came after an `end` notice, and before the next request. */
  private refuseIfMove(line: string): void {
    if (!MOVE.test(line)) return;
    const cause =
      "The program answered an end notice with a move, so its later replies would each be one request late.";
    this.failure ??= { line, fault: programFault("answered-end", cause), elapsedMs: 0 };
  }

  private read(text: string): void {
    let other = "";
    let from = 0;
    for (let end = text.indexOf("\n"); end >= 0; end = text.indexOf("\n", from)) {
      const line = this.partial + text.slice(from, end);
      this.partial = "";
      from = end + 1;
      const isReply = line[0] === "{" && !this.isMidLine && !(this.wasTold && line.trim() === "{}");
      this.isMidLine = false;
      if (isReply && this.settle) {
        this.hasAnswered = true;
        this.wasTold = false;
        this.settle(line, isTooLarge(line) ? tooLarge() : undefined);
        continue;
      }
      if (isReply && this.wasTold) this.refuseIfMove(line);
      other += `${line}\n`;
      this.stray = line;
    }
    this.partial += text.slice(from);
    if (this.partial.length > MAX_REPLY_BYTES) {
      if (this.partial[0] === "{" && !this.isMidLine) this.settle?.(this.partial, tooLarge());
      other += this.partial;
      this.partial = "";
      this.isMidLine = true;
    }
    if (!other) return;
    if (!this.hasAnswered && NUMBER.test(this.stray))
      this.deadline.dueAt = Math.min(this.deadline.dueAt, fairClock.now() + BARE_NUMBER_MS);
    this.record(other, this.group.child.stdout);
  }

  private record(text: string, stream: Readable): void {
    this.log.write(text);
    const now = performance.now();
    if (now - this.recent.since > FLOOD.ms) this.recent = { characters: 0, since: now };
    this.recent.characters += text.length;
    if (this.recent.characters < FLOOD.characters) return;
    stream.pause();
    setTimeout(() => stream.resume(), FLOOD.ms);
  }
}

/** A character takes at most three bytes, so a short line need not be counted. */
const isTooLarge = (line: string): boolean =>
  3 * line.length > MAX_REPLY_BYTES && Buffer.byteLength(line) > MAX_REPLY_BYTES;

const tooLarge = (): Fault => botFault("too-large", `The reply is over ${MAX_REPLY_BYTES / 1024} KiB.`);
