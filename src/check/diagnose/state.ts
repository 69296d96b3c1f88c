import type { Examiner } from "../examiner.js";
import type { Finding } from "../report.js";
import { spar } from "../sparring.js";
import { errorOf, type Failure, isFailure, tightestFirst } from "../trial.js";
import { fails } from "./experiments.js";

const FIX =
  "Build the position from each request's board or moves, and keep nothing between requests. Games start from openings, overlap, and may send a request twice.";
const RELAPSES = 5;
const GAMES = 6;
const REPLAYS = { asked: 12, failing: 5 };

/** Finds a bot whose answer depends on the requests before it. */
export async function keptState(examiner: Examiner, failures: Failure[]): Promise<Finding | undefined> {
  const found = (how: string, failure = failures[0]): Finding =>
    errorOf({ code: "keeps-state", cause: `The bot seems to keep state between requests: ${how}.`, fix: FIX }, failure);
  // Rate limits and slow searches also cause failures that come and go, and must not be mistaken for kept state.
  if (failures.some(({ evidence }) => evidence.code === "unavailable" || evidence.code === "timeout")) return undefined;

  if (failures.every(({ probe }) => probe.topic === "repeat") && failures.length > 1) {
    return found("it answers a request once, but fails when the same one comes again");
  }

  const games = await spar(examiner, GAMES);
  if (games.length >= REPLAYS.asked && !games.some(isFailure)) {
    const outOfOrder = tightestFirst(games.toReversed()).slice(0, REPLAYS.asked);
    const probes = outOfOrder.map(({ probe }) => probe);
    if (!(await fails(examiner, probes, REPLAYS.failing))) return undefined;
    return found("it plays whole games from the empty board, but fails when it meets their positions out of order");
  }

  const [first] = examiner.trials;
  if (isFailure(first) || !(await fails(examiner, Array(RELAPSES).fill(first.probe), RELAPSES))) return undefined;
  return found("it answered the first position of a game at first, and now fails on it every time");
}
