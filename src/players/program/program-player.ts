import { setTimeout as sleep } from "node:timers/promises";
import type { EndRequest } from "../../../protocol/bot.js";
import { DEFAULT_WAKE_MS } from "../../../protocol/limits.js";
import { evidenceOf, Fault } from "../../referee/faults.js";
import { type Answer, type Forfeiture, forfeit, type Player, type Question } from "../../referee/player.js";
import { readReply } from "../../referee/reply.js";
import { practiceQuestion } from "../../referee/wake.js";
import { memoize } from "../../support/memoize.js";
import type { Tap } from "../call-options.js";
import type { Dialect } from "../dialects/dialect.js";
import { DIALECTS } from "../dialects/index.js";
import { explainedBy, programFault } from "./faults.js";
import { type Exchange, LineProcess } from "./line-process.js";
import type { Program } from "./program.js";
import type { Programs } from "./programs.js";
import { LOAD_AGENT } from "./runners.js";

/** How long a paused program is let run to read an `end` notice, and a relayed one is watched after it. */
const NOTICE_MS = 20;
/** stderr is another pipe, so what a program printed before a bad reply may come just after it. */
const LOG_GRACE_MS = 10;

/** Most replies are a move and nothing else. There are few such lines, so each is parsed only once. */
const BARE_MOVE_CHARACTERS = '{"column": 10, "row": 10}'.length;
const parseBareMove = memoize((line: string): unknown => JSON.parse(line), String);

/** A bot that is a program on this machine. It holds one process from its first request until it is closed. */
export class ProgramPlayer implements Player {
  private readonly dialect: Dialect;
  private process: LineProcess | undefined;
  private wasAsked = false;

  constructor(
    private readonly bot: { name: string; program: Program },
    private readonly programs: Programs,
    private readonly signal: AbortSignal,
    private readonly tap: Tap | undefined,
  ) {
    this.dialect = DIALECTS[bot.program.kaggle ? "kaggle" : "native"];
  }

  async move(question: Question): Promise<Answer> {
    const { jobs } = this.programs;
    this.wasAsked = true;
    const wait = jobs.take();
    if (wait) await wait;
    try {
      this.signal.throwIfAborted();
      const isReady = this.process && !this.bot.program.kaggle;
      const failure = isReady ? undefined : await this.prepare(question);
      if (failure) return failure;
      const process = this.process as LineProcess;
      const encoded = this.dialect.encode(question);
      const request = this.tap?.rewrite(String(encoded)) ?? encoded;
      const exchange = await process.ask(request, question.limitMs);
      const verdict = exchange.fault ?? (exchange.line === undefined ? undefined : this.read(exchange, question));
      if (verdict && !(verdict instanceof Fault)) return verdict;
      return await this.fail(String(request), { ...exchange, fault: verdict }, question.limitMs);
    } finally {
      jobs.giveBack();
    }
  }

  async tell(notice: EndRequest, limitMs: number): Promise<boolean> {
    // The checker opens a player for each request, so the game's process is idle by the time of its notice.
    if (!this.wasAsked) this.process ??= this.programs.takeIdle(this.bot.program);
    const { process, tap } = this;
    if (!process) return true;
    const request = JSON.stringify(notice);
    const isTold = !tap && process.tell(request);
    const { sandbox } = process.group.launch;
    if (isTold && !sandbox) return true;
    await this.programs.jobs.take();
    try {
      const watchMs = this.programs.options.areRelayed ? NOTICE_MS : limitMs;
      const failure = isTold ? undefined : await process.tellAndWatch(request, watchMs);
      if (failure) {
        // In play, the next request gets the failure.
        tap?.onBadNotice?.(await this.fail(request, failure, limitMs));
      } else if (sandbox) {
        process.group.setPaused(false);
        await sleep(NOTICE_MS);
        process.group.setPaused(true);
      }
      return true;
    } finally {
      this.programs.jobs.giveBack();
    }
  }

  async close(): Promise<void> {
    if (this.process) this.programs.giveBack(this.process, this.bot.program);
    this.process = undefined;
  }

  /** Compiles, starts and loads the program, off the clock. A new process shows that it is up by a practice request. */
  private async prepare(question: Question): Promise<Answer | undefined> {
    const { program, name } = this.bot;
    const process = this.process ?? (await this.programs.take(program, name));
    if (!(process instanceof LineProcess))
      return forfeit({ ...evidenceOf(process.fault, { request: "", elapsedMs: 0 }), log: process.log.lastLines });
    this.process = process;
    const { position, moveMs, bankMs, gameId, practice, rejected } = question;
    // A program that is asked again has seen the position, so it gets no time off the clock.
    if (program.kaggle ? process.gameId === gameId : process.hasAnswered || practice || rejected) return undefined;
    process.gameId = gameId;
    const limitMs = practice ? question.limitMs : DEFAULT_WAKE_MS;
    const request = program.kaggle
      ? LOAD_AGENT
      : String(this.dialect.encode(practiceQuestion(position.rules.name, { moveMs, bankMs }, limitMs)));
    const exchange = await process.ask(request, limitMs);
    return exchange.line === undefined || exchange.fault ? this.fail(request, exchange, limitMs) : undefined;
  }

  private read({ line = "", elapsedMs }: Exchange, question: Question): ReturnType<typeof readReply> {
    let json: unknown;
    try {
      json = line.length <= BARE_MOVE_CHARACTERS ? parseBareMove(line) : JSON.parse(line);
    } catch {
      return programFault("not-json", "The reply's line is not JSON.");
    }
    const reply = this.dialect.decode(json);
    return reply instanceof Fault ? reply : readReply(reply, question, elapsedMs);
  }

  /** Unless it only made an illegal move, the process is killed, so that nothing it still prints is taken for a reply. */
  private async fail(request: string, exchange: Exchange, limitMs: number): Promise<Forfeiture> {
    const process = this.process as LineProcess;
    const { fault, line } = exchange.fault
      ? { fault: exchange.fault, line: exchange.line }
      : await process.explainSilence(limitMs);
    if (fault.termination === "illegal-move") {
      await sleep(LOG_GRACE_MS);
    } else {
      this.process = undefined;
      await process.stop(0);
    }
    this.signal.throwIfAborted();
    const log = process.log.lastLines;
    const evidence = evidenceOf(explainedBy(log, fault), { request, body: line, elapsedMs: exchange.elapsedMs });
    return forfeit({ ...evidence, log }, fault.thought);
  }
}
