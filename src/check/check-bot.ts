import { randomInt } from "node:crypto";
import type { TournamentSettings } from "../../protocol/plan.js";
import type { GameRecord } from "../../protocol/record.js";
import { DEFAULT_RULES, parseRules } from "../game/rules.js";
import { type BotSpec, readBotSpecs } from "../players/bot-specs.js";
import type { ProgramOptions } from "../players/program/limits.js";
import { clockOf } from "../referee/clock.js";
import { startingPosition } from "../referee/game.js";
import { wakeTimeOf } from "../referee/wake.js";
import { UsageError } from "../support/errors.js";
import { collectBlunders, examineBlunders } from "./blunders.js";
import { examineConcurrency } from "./concurrency.js";
import { diagnoseForfeits } from "./diagnose/forfeits.js";
import { diagnoseTactics } from "./diagnose/tactics.js";
import { Examiner, QUICK_REQUESTS } from "./examiner.js";
import { examineProtocol } from "./protocol.js";
import { type CheckReport, type Finding, type LevelScore, TOPICS, type Topic } from "./report.js";
import { examineSkill } from "./skill.js";
import { examineMisjudged, findIgnoredThought } from "./thoughts.js";
import { findOverdraft, findStall } from "./timing.js";
import { isFailure } from "./trial.js";

export interface CheckOptions
  extends ProgramOptions,
    Pick<TournamentSettings, "rules" | "moveMs" | "bankMs" | "wakeMs"> {
  /** A URL, a house bot's name or a function; or details, which can add a `concurrency` and a `secret`. */
  bot: BotSpec;
  /** Decides the positions. By default one is drawn, and the report gives it. */
  seed?: string | number | undefined;
  /** Examines the bot on the blunders in these games, in place of generated positions. */
  positions?: readonly GameRecord[] | undefined;
  /** Takes only this player's blunders from `positions`. */
  player?: string | undefined;
  /** The most time for the solver on those of `positions` that carry no analysis. It runs on this thread. Default 10,000. */
  analysisMs?: number | undefined;
  /** Makes at most 25 requests, for a bot that costs money. */
  quick?: boolean | undefined;
  /** Called before each request, with what it is about. */
  onRequest?: ((topic: Topic) => void) | undefined;
  signal?: AbortSignal | undefined;
}

const OUT_OF_REQUESTS: Finding = {
  code: "out-of-requests",
  severity: "warning",
  cause: `The ${QUICK_REQUESTS} requests of a quick check ran out before all was asked.`,
  fix: "Check again once the bot answers at the first try, or leave out --quick.",
};

/** Each stage runs only if the bot has not forfeited so far, since its results would otherwise mean little. */
async function examine(examiner: Examiner): Promise<{ skill: LevelScore[]; findings: Finding[] }> {
  const findings: Finding[] = [];
  const isSound = (): boolean => !examiner.halted && examiner.failures.length === 0;
  const stage = async (find: (examiner: Examiner) => Promise<Finding | undefined>): Promise<void> => {
    const finding = isSound() && !examiner.terms.quick ? await find(examiner) : undefined;
    if (finding) findings.push(finding);
  };
  await examineProtocol(examiner);
  if (examiner.isSpent) findings.push(OUT_OF_REQUESTS);
  for (const find of [findOverdraft, findStall, examineConcurrency]) await stage(find);
  const skill = isSound() ? await examineSkill(examiner) : [];
  await stage(() => diagnoseTactics(examiner, skill));

  const crowded = findings.some(({ code, severity }) => code === "concurrency" && severity === "error");
  const unexplained = examiner.failures.filter(({ probe }) => !crowded || probe.topic !== "concurrency");
  return { skill, findings: [...(await diagnoseForfeits(examiner, unexplained, true)), ...findings] };
}

function summaryOf(examiner: Examiner): Pick<CheckReport, "protocol" | "times"> {
  const protocol = Object.entries(TOPICS).flatMap(([topic, title]) => {
    const trials = examiner.trials.filter(({ probe }) => probe.topic === topic);
    const failed = trials.filter(isFailure).length;
    return trials.length > 0 ? { topic: topic as Topic, title, asked: trials.length, failed } : [];
  });
  const { timed } = examiner;
  const slowestMs = timed.reduce((most, { answer }) => Math.max(most, answer.elapsedMs), 0);
  const tenths = (ms: number): number => Math.round(10 * ms) / 10;
  const times = { replies: timed.length, medianMs: tenths(examiner.medianMs), slowestMs: tenths(slowestMs) };
  return { protocol, times: timed.length > 0 ? times : undefined };
}

/**
 * Examines a bot: does it follow the protocol, how quickly does it answer, and how well does it play? A bot that
 * fails, or cannot be reached, gives a report like any other. Only wrong options throw.
 *
 * @example
 * const { passed, findings, skill } = await checkBot({ bot: "http://127.0.0.1:8000", rules: "8x7" });
 */
export async function checkBot(options: CheckOptions): Promise<CheckReport> {
  const { signal, onRequest = () => {} } = options;
  const chosen = parseRules(options.rules ?? DEFAULT_RULES).name;
  const clock = clockOf(options);
  const seed = String(options.seed ?? randomInt(1_000_000));
  // Each game has rules of its own, and the bot must be able to take them all.
  const everyRules = options.positions?.length ? new Set(options.positions.map((game) => game.rules)) : [chosen];
  const [[bot]] = [...everyRules].map((rules) => readBotSpecs([options.bot], rules));
  const collected = options.positions && collectBlunders(options.positions, options);
  const asked = 1 + (collected?.blunders.length ?? 0) + (collected?.misjudged.length ?? 0);
  if (options.quick && asked > QUICK_REQUESTS)
    throw new UsageError(
      `These games take ${asked} requests, and --quick allows ${QUICK_REQUESTS}. Give fewer games, or leave it out.`,
    );
  if (options.quick && bot.concurrency > 1)
    throw new UsageError("--quick has too few requests to test --concurrency. Leave one of them out.");
  const rules = collected?.blunders[0]?.position.rules.name ?? options.positions?.[0]?.rules ?? chosen;
  if (startingPosition(rules).outcome)
    throw new UsageError(`${rules} leaves a bot no move to make. Use a larger board.`);

  const examiner = new Examiner(
    bot,
    { rules, clock, seed, wakeTime: wakeTimeOf(options.wakeMs), programs: options, quick: options.quick },
    onRequest,
    signal,
  );
  const stop = (): void => void examiner.close();
  signal?.addEventListener("abort", stop);
  try {
    await examiner.greet();
    const blunders = collected && (await examineBlunders(examiner, collected));
    const misjudged = collected?.misjudged.length ? await examineMisjudged(examiner, collected.misjudged) : undefined;
    const { skill, findings } = blunders
      ? { skill: [], findings: await diagnoseForfeits(examiner, examiner.failures, false) }
      : await examine(examiner);
    findings.push(...findIgnoredThought(examiner));
    const passed =
      !findings.some(({ severity }) => severity === "error") &&
      blunders?.avoided === blunders?.found &&
      !misjudged?.failed.length;
    const requests = options.quick ? Math.min(examiner.requests, QUICK_REQUESTS) : undefined;
    return {
      bot: bot.name,
      rules,
      clock,
      seed,
      passed,
      ...summaryOf(examiner),
      skill,
      blunders,
      misjudged,
      requests,
      findings,
    };
  } catch (error) {
    signal?.throwIfAborted();
    throw error;
  } finally {
    signal?.removeEventListener("abort", stop);
    await examiner.close();
  }
}
