import { seededRandom } from "../../game/random.js";
import { DEFAULT_RULES } from "../../game/rules.js";
import { urlEndpoint } from "../../players/endpoints/url.js";
import { startingPosition } from "../../referee/game.js";
import type { Examiner } from "../examiner.js";
import { protocolProbes } from "../protocol.js";
import type { Diagnosis, Finding } from "../report.js";
import { errorOf, type Failure, isFailure, type Probe, type Rewrite, tightestFirst } from "../trial.js";
import { TRANSPOSED, UPSIDE_DOWN } from "./misreadings.js";

/** An experiment needs this many failed positions, since any change may make a single one work by luck. */
const LEAST_POSITIONS = 3;
const CURE_TRIES = 10;
const CONTROL_TRIES = 6;

const cycled = <Item>(items: Item[], length: number): Item[] =>
  Array.from({ length }, (_, at) => items[at % items.length]);

/** Whether no more than `allowed` of the probes fail. Stops as soon as more have, and is false if time runs out. */
export async function passes(examiner: Examiner, probes: Iterable<Probe>, allowed = 0): Promise<boolean> {
  let failed = 0;
  for (const probe of probes) {
    if (!examiner.hasTime || (isFailure(await examiner.try(probe)) && ++failed > allowed)) return false;
  }
  return true;
}

/** Whether at least `least` of the probes fail. */
export const fails = async (examiner: Examiner, probes: Probe[], least: number): Promise<boolean> =>
  !(await passes(examiner, probes, least - 1)) && examiner.hasTime;

const flipped: Rewrite = (request) => {
  const { board, rules } = request;
  const mirror = (level: number): number => level + rules.height - 1 - 2 * (level % rules.height);
  return { ...request, board: board.map((_, level) => board[mirror(level)]) };
};

const transposed: Rewrite = (request) => ({
  ...request,
  board: request.board[0].map((_, column) => request.board.map((row) => row[column])),
});

const BOARD_CURES: [Diagnosis, Rewrite, string][] = [
  [UPSIDE_DOWN, flipped, "with the top row first"],
  [TRANSPOSED, transposed, "as a list of columns"],
];

/** Sends the failed positions again with the board flipped or transposed, to see whether the bot expects that. */
export async function misreadBoard(examiner: Examiner, failures: Failure[]): Promise<Finding | undefined> {
  const distinct = new Map(failures.map((trial) => [trial.probe.position.cells.join(""), trial]));
  if (examiner.dialect !== "native" || distinct.size < LEAST_POSITIONS) return undefined;
  const failed = tightestFirst([...distinct.values()]).slice(0, CURE_TRIES);
  const passed = tightestFirst(examiner.timed).slice(0, LEAST_POSITIONS);
  for (const [diagnosis, rewrite, how] of BOARD_CURES) {
    const altered = [...cycled(failed, CURE_TRIES), ...passed].map(({ probe }) => ({ ...probe, rewrite }));
    if (!(await passes(examiner, altered))) continue;
    const unaltered = cycled(failed, CONTROL_TRIES).map(({ probe }) => probe);
    if (!(await fails(examiner, unaltered, CONTROL_TRIES / 2))) return undefined;
    const cause = `${diagnosis.cause} It fails in positions that it can play when it is sent the board ${how}.`;
    return errorOf({ ...diagnosis, cause }, failures[0]);
  }
  return undefined;
}

/** Tries the other wire format on a bot that has never given a move. */
export async function wrongDialect(examiner: Examiner, [failure]: Failure[]): Promise<Finding | undefined> {
  const { bot, dialect, trials } = examiner;
  if (bot.endpoint.kind !== "url" || !trials.every(isFailure) || !examiner.hasTime) return undefined;
  const endpoint = urlEndpoint(bot.endpoint.url, dialect === "native" ? "kaggle" : "native");
  const position = endpoint.refuses?.(examiner.terms.rules) ? startingPosition(DEFAULT_RULES) : failure.probe.position;
  const { evidence } = await examiner.try({ topic: "practice", position, endpoint });
  if (evidence?.code === "no-agent") {
    const cause = "This is Kaggle's server, and the URL has neither kaggle+ before it nor an agent in it.";
    return errorOf({ code: "kaggle-agent", cause, fix: `Put kaggle+ before the URL. ${evidence.fix}` }, failure);
  }
  if (evidence) return undefined;
  const diagnosis =
    dialect === "native"
      ? {
          code: "kaggle-agent",
          cause: "The bot is a Kaggle ConnectX agent: it answers Kaggle's requests, but not the arena's own.",
          fix: "Put kaggle+ before its URL, as in kaggle+http://127.0.0.1:8000.",
        }
      : {
          code: "not-kaggle",
          cause: "The bot is no Kaggle agent: it answers the arena's own requests.",
          fix: "Take kaggle+ off its URL.",
        };
  return errorOf(diagnosis, failure);
}

/** Tries the classic game on a bot that fails under other rules. */
export async function classicOnly(examiner: Examiner, failures: Failure[]): Promise<Finding | undefined> {
  const { rules, seed } = examiner.terms;
  if (rules === DEFAULT_RULES || failures.length < LEAST_POSITIONS) return undefined;
  // The same situations are tried, so a fault that has nothing to do with the rules shows again.
  const probes = [...protocolProbes(DEFAULT_RULES, seededRandom(seed), 0)];
  const possible = probes.filter(({ rewrite }) => !rewrite || examiner.dialect === "native");
  if (!(await passes(examiner, possible))) return undefined;
  return errorOf(
    {
      code: "ignores-rules",
      cause: `The bot plays ${DEFAULT_RULES}, but not ${rules}. ${failures[0].evidence.cause}`,
      fix: "Take the board's size and the line's length from rules, and answer with a whole element of legalMoves, with its row and slice.",
    },
    failures[0],
  );
}
