import { type Examiner, isGone } from "../examiner.js";
import type { Diagnosis, Finding, Topic } from "../report.js";
import { errorOf, type Failure, isFailure, type Trial } from "../trial.js";
import { miscounting } from "./counting.js";
import { classicOnly, misreadBoard, wrongDialect } from "./experiments.js";
import { diagnoseReply } from "./reply-shape.js";
import { keptState } from "./state.js";

const GET_LIMIT_MS = 3000;

/** The fault codes that can come from a bug in the bot's logic, as opposed to the format of its reply. */
const SYMPTOMS = new Set([
  "column-full",
  "off-board",
  "cell-closed",
  "bad-status",
  "broken",
  "no-move",
  "crashed",
  "exited",
]);

interface Circumstance {
  code: string;
  holds(trial: Trial): boolean;
  when: string;
  fix: string;
}

const onTopic = (code: Topic, when: string, fix: string): Circumstance => ({
  code,
  holds: ({ probe }) => probe.topic === code,
  when,
  fix,
});

const asColour = (colour: number, name: string): Circumstance => ({
  code: "one-colour",
  holds: ({ probe }) => probe.position.player === colour,
  when: `when it plays ${name}`,
  fix: "A bot plays both colours. Read its own from you: 1 is Red and 2 is Yellow.",
});

/** The most specific circumstances come first, since the first match is reported. */
const CIRCUMSTANCES: Circumstance[] = [
  onTopic(
    "unknown-fields",
    "on a request with fields that it does not know",
    "Ignore unknown fields, since more may be added: switch off the JSON reader's strict mode (in Jackson, FAIL_ON_UNKNOWN_PROPERTIES).",
  ),
  onTopic(
    "draw-offer",
    "when a draw is offered",
    'While drawOffered is true, send {"acceptDraw":true} to accept, or a move as usual to decline.',
  ),
  {
    code: "end-notice",
    holds: ({ probe, evidence }) => probe.topic === "end" && evidence?.code === "exited",
    when: "on an end notice",
    fix: 'Read the type of each request first. One of type "end" has no board and gets no answer: go on to the next line.',
  },
  {
    code: "empty-board",
    holds: ({ probe }) => probe.position.stones === 0,
    when: "on the empty board",
    fix: "Allow for moves being an empty list: Red's first request has no last move.",
  },
  onTopic("last-cell", "when one cell is left", "Let the search stop at a full board, and play the one legal move."),
  {
    code: "only-move",
    holds: ({ probe }) => probe.position.legalCells().length === 1,
    when: "when there is only one legal move",
    fix: "Play the one element of legalMoves, even if it loses.",
  },
  asColour(1, "Red"),
  asColour(2, "Yellow"),
];

/** Names the situation, if the bot fails in it every time and never outside it. */
function circumstanceOf(trials: Trial[], failures: Failure[]): Diagnosis | undefined {
  if (trials.every(isFailure)) return undefined;
  const found = CIRCUMSTANCES.find(({ holds }) => failures.every(holds) && trials.filter(holds).every(isFailure));
  return (
    found && { code: found.code, cause: `The bot fails ${found.when}. ${failures[0].evidence.cause}`, fix: found.fix }
  );
}

/** Many frameworks answer a POST to a route for GET with 404, just as they do for a wrong path. */
async function answersGet({ sent }: Trial): Promise<boolean> {
  if (!sent) return false;
  const { authorization } = sent.headers;
  const options = { headers: authorization ? { authorization } : undefined, redirect: "manual" } as const;
  const reply = await fetch(sent.url, { ...options, signal: AbortSignal.timeout(GET_LIMIT_MS) }).catch(() => undefined);
  await reply?.body?.cancel().catch(() => {});
  return reply !== undefined && reply.status !== 404;
}

async function diagnoseRoute(examiner: Examiner, failure: Failure): Promise<Diagnosis | undefined> {
  const { code, cause } = failure.evidence;
  if (code !== "not-post" && !(code === "not-found" && !examiner.terms.quick && (await answersGet(failure))))
    return undefined;
  return {
    code: "not-post",
    cause: `This URL does not take POST, so its route seems to be GET-only. ${cause}`,
    fix: 'Accept POST at this URL (in Flask, methods=["POST"]; in Express, app.post). If it is only a home page, add the path of the bot\'s route.',
  };
}

/** One finding for each distinct reason behind the failures, each with its simplest example. */
export async function diagnoseForfeits(examiner: Examiner, all: Failure[], experiment: boolean): Promise<Finding[]> {
  const gone = all.find(isGone);
  const before = gone && examiner.trials[examiner.trials.indexOf(gone) - 1];
  // A request that breaks a reused connection is sent again, so the one that killed the bot may show as refused.
  const last = before && (before.evidence?.code === "broken" ? before : gone);
  const findings: Finding[] = [];
  if (last) {
    const what = examiner.bot.endpoint.kind === "url" ? "The bot's server" : "The bot";
    const cause = `${what} stopped during the check, at this request or just before it.`;
    const fix = "Read its log for the error, and catch errors in the handler so that one costs a game at most.";
    findings.push(errorOf({ code: "stopped", cause, fix }, last));
  }
  const failures = all
    .filter((failure) => !last || (failure !== gone && failure !== last))
    .sort((one, other) => one.probe.position.stones - other.probe.position.stones);
  if (failures.length === 0) return findings;

  const dialect = await wrongDialect(examiner, failures);
  if (dialect) return [dialect];

  const groups = new Map<string, Failure[]>();
  for (const failure of failures) {
    const { code } = diagnoseReply(failure.evidence);
    groups.set(code, [...(groups.get(code) ?? []), failure]);
  }
  const symptoms = failures.filter(({ evidence }) => SYMPTOMS.has(diagnoseReply(evidence).code));
  if (experiment && !examiner.halted && symptoms.length > 0 && !circumstanceOf(examiner.trials, symptoms)) {
    const root =
      (await miscounting(examiner)) ??
      (await misreadBoard(examiner, symptoms)) ??
      (await classicOnly(examiner, symptoms)) ??
      (await keptState(examiner, symptoms));
    if (root) {
      findings.push(root);
      for (const code of SYMPTOMS) groups.delete(code);
    }
  }
  for (const group of groups.values()) {
    const diagnosis = circumstanceOf(examiner.trials, group) ?? (await diagnoseRoute(examiner, group[0]));
    findings.push(errorOf(diagnosis ?? diagnoseReply(group[0].evidence), group[0]));
  }
  return findings;
}
