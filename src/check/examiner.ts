import type { Clock } from "../../protocol/record.js";
import type { NamedBot } from "../players/bot-specs.js";
import type { Sent, Tap } from "../players/call-options.js";
import type { Endpoint } from "../players/endpoints/index.js";
import { type OpenPlayer, Players } from "../players/players.js";
import type { ProgramOptions } from "../players/program/limits.js";
import { timeOrderedId } from "../referee/ids.js";
import type { Player, Question } from "../referee/player.js";
import { practiceQuestion, type WakeTime, wake } from "../referee/wake.js";
import type { Topic } from "./report.js";
import { ascending, type Failure, isFailure, jsonOf, type Probe, type Trial } from "./trial.js";

export interface CheckTerms {
  rules: string;
  clock: Clock;
  wakeTime: WakeTime;
  seed: string;
  programs?: ProgramOptions;
  /** The bot costs money, so it gets at most `QUICK_REQUESTS`. */
  quick?: boolean | undefined;
}

export const QUICK_REQUESTS = 25;
/** The check stops after this many timeouts. Each takes the whole clock, and two are enough to be sure. */
const MAX_TIMEOUTS = 2;
const SHORTEST_FIRST_TRY_MS = 1000;
const SHORTEST_RECOVERY_MS = 5000;
/** The optional parts of a check stop after this many move times, or as many seconds. */
const PATIENCE_IN_MOVES = 50;

/** Whether the server is gone, rather than dropping a connection as many do when a handler throws. */
export const isGone = ({ evidence }: Trial): boolean =>
  evidence?.termination === "unreachable" && !["broken", "exited"].includes(evidence.code);

const isDown = (trial: Trial): boolean => isGone(trial) || trial.evidence?.code === "timeout";

/** Puts questions to one bot through the referee's players, and keeps what came of them. */
export class Examiner {
  readonly dialect: Endpoint["dialect"];
  /** The requests by which the bot is judged. */
  readonly trials: Trial[] = [];
  /** How many requests have reached the bot. */
  requests = 0;
  private hasGivenUp = false;
  private readonly players: Players;
  private timeouts = 0;
  private awakeAt = performance.now();

  constructor(
    readonly bot: NamedBot,
    readonly terms: CheckTerms,
    private readonly onRequest: (topic: Topic) => void,
    private readonly signal?: AbortSignal,
  ) {
    this.players = new Players({ programs: terms.programs });
    this.dialect = bot.endpoint.dialect;
  }

  /** Whether it is pointless to ask more, or no more may be asked. */
  get halted(): boolean {
    return this.hasGivenUp || this.isSpent;
  }

  /** Whether a quick check has used up its requests. */
  get isSpent(): boolean {
    return this.terms.quick === true && this.requests >= QUICK_REQUESTS;
  }

  get failures(): Failure[] {
    return this.trials.filter(isFailure);
  }

  /** The trials whose times show the bot's own pace. */
  get timed(): Trial[] {
    return this.trials.filter(({ evidence, probe }) => !evidence && !["practice", "concurrency"].includes(probe.topic));
  }

  /** The median time charged, or 0 before any valid reply. */
  get medianMs(): number {
    const timesMs = ascending(this.timed.map(({ answer }) => answer.elapsedMs));
    return timesMs[timesMs.length >> 1] ?? 0;
  }

  get spentMs(): number {
    return performance.now() - this.awakeAt;
  }

  /** Whether there is time for a question that the check can do without. */
  get hasTime(): boolean {
    return !this.halted && this.spentMs < PATIENCE_IN_MOVES * Math.max(1000, this.terms.clock.moveMs);
  }

  /** Wakes the bot as a tournament does, but does not wait for one that is plainly up and answering wrongly. */
  async greet(): Promise<void> {
    const { rules, clock } = this.terms;
    if (this.bot.endpoint.kind === "program") {
      const trial = await this.wakeUp({ ...this.terms.wakeTime, retryMs: 0 });
      this.trials.push(trial);
      this.hasGivenUp =
        trial.evidence !== undefined &&
        (trial.evidence.code === "bare-number" || /timeout|unreachable/.test(trial.evidence.termination));
      this.awakeAt = performance.now();
      return;
    }
    const limitMs = Math.max(SHORTEST_FIRST_TRY_MS, clock.moveMs + clock.bankMs);
    const question = practiceQuestion(rules, clock, Math.min(limitMs, this.terms.wakeTime.wakeMs || limitMs));
    const first = await this.put({ topic: "practice", position: question.position }, question);
    const { evidence } = first;
    const answered = evidence?.status !== undefined && evidence.status < 300 && jsonOf(evidence) !== undefined;
    // A Kaggle agent's server answers for an agent that is still loading.
    const mayBeStarting = evidence && (!answered || (this.dialect === "kaggle" && evidence.code === "timeout"));
    const last = mayBeStarting && !this.isSpent ? await this.wakeUp(this.terms.wakeTime) : first;
    if (evidence?.code === "broken" && isGone(last)) this.trials.push(first);
    this.trials.push(last);
    this.hasGivenUp = isDown(last);
    this.awakeAt = performance.now();
  }

  /** Asks, and judges the bot by the answer. */
  async ask(probe: Probe, question?: Question): Promise<Trial> {
    const trial = await this.try(probe, question);
    this.trials.push(trial);
    return trial;
  }

  /** Repeats a request to time it again. Only a failure is recorded, so that repeats do not skew the reply times. */
  async retime({ probe: { topic, position } }: Trial): Promise<Trial> {
    const trial = await this.try({ topic, position });
    if (isFailure(trial)) this.trials.push(trial);
    return trial;
  }

  /** Asks only to learn something: the answer does not count against the bot. */
  async try(probe: Probe, question?: Question): Promise<Trial> {
    const trial = await this.put(probe, question);
    if (isGone(trial)) this.hasGivenUp = true;
    if (trial.evidence?.code === "timeout") {
      this.hasGivenUp = ++this.timeouts >= MAX_TIMEOUTS;
      if (!this.halted) await this.recover();
    }
    return trial;
  }

  /** Asks, without recording the trial or reacting to a failure. */
  async put(probe: Probe, question = this.questionOf(probe)): Promise<Trial> {
    this.signal?.throwIfAborted();
    this.onRequest(probe.topic);
    this.requests++;
    let sent: Sent | undefined;
    const tap: Tap = {
      rewrite: (body) => (probe.rewrite ? JSON.stringify(probe.rewrite(JSON.parse(body))) : body),
      onSend: (request) => {
        if (sent) this.requests++;
        sent = request;
      },
      mayResend: () => !this.terms.quick || this.requests < QUICK_REQUESTS,
    };
    const player = this.open(probe.endpoint, tap);
    const startedAt = performance.now();
    const answer = await player.move(question).finally(player.close);
    const evidence = answer.choice === "forfeit" ? answer.evidence : undefined;
    if (evidence?.code === "refused") this.requests--;
    // A program is started afresh after such a failure, and then gets a practice request of its own.
    if (evidence && this.bot.endpoint.kind === "program" && evidence.termination !== "illegal-move") this.requests++;
    return { probe, answer, evidence, sent, wallMs: performance.now() - startedAt };
  }

  /** The bot as a player in a game, with each of its answers kept in `trials`. */
  playerFor(trials: Trial[]): Player {
    return {
      move: async (question) => {
        const trial = await this.try({ topic: "game", position: question.position.clone() }, question);
        trials.push(trial);
        return trial.answer;
      },
      tell: async (...notice) => {
        if (this.isSpent) return true;
        this.requests++;
        const { probe } = trials[trials.length - 1];
        const { tell, close } = this.open(undefined, {
          rewrite: (body) => body,
          onSend: () => {},
          mayResend: () => true,
          onBadNotice: (answer) =>
            trials.push({
              probe: { ...probe, topic: "end" },
              answer,
              evidence: answer.evidence,
              sent: undefined,
              wallMs: 0,
            }),
        });
        return Promise.resolve(tell?.(...notice) ?? true).finally(close);
      },
    };
  }

  /** Makes the next request open a new connection. */
  hangUp(): void {
    this.players.http.closeIdle();
  }

  /** Waits until the bot has finished the requests that timed out, so that they do not delay later ones. */
  async recover(): Promise<Trial> {
    const { clock, wakeTime } = this.terms;
    const wakeMs = Math.max(SHORTEST_RECOVERY_MS, 2 * (clock.moveMs + clock.bankMs));
    this.hangUp();
    const last = await this.wakeUp({ wakeMs: Math.min(wakeMs, wakeTime.wakeMs), retryMs: 0 });
    this.hasGivenUp ||= isDown(last);
    return last;
  }

  close(): Promise<void> {
    return this.players.close();
  }

  private open(endpoint = this.bot.endpoint, tap?: Tap): OpenPlayer {
    return this.players.open(endpoint, { secret: this.bot.secret, trusted: true, tap });
  }

  private async wakeUp(wakeTime: WakeTime): Promise<Trial> {
    const tries: Trial[] = [];
    const spent = new AbortController();
    const move: Player["move"] = async (question) => {
      tries.unshift(await this.put({ topic: "practice", position: question.position }, question));
      if (this.isSpent) spent.abort();
      return tries[0].answer;
    };
    const signal = AbortSignal.any([spent.signal, ...(this.signal ? [this.signal] : [])]);
    await wake({ move }, { ...this.terms, wakeTime }, signal).catch((error) => {
      if (!spent.signal.aborted) throw error;
    });
    return tries[0];
  }

  private questionOf({ position, gameId = timeOrderedId(), drawOffered = false, bankMs }: Probe): Question {
    const { clock } = this.terms;
    const told = { moveMs: clock.moveMs, bankMs: bankMs ?? clock.bankMs, lastMs: null };
    return { gameId, practice: false, position, drawOffered, ...told, limitMs: clock.moveMs + clock.bankMs };
  }
}
