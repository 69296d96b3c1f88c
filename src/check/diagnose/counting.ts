import type { Aim } from "../../game/position.js";
import { DIALECTS } from "../../players/dialects/index.js";
import type { Examiner } from "../examiner.js";
import type { Finding } from "../report.js";
import { errorOf, isFailure, jsonOf, type Trial } from "../trial.js";

const AXES = { column: "width", row: "height", slice: "depth" } as const;
/** If no reply is off the board, it takes this many failures to conclude that the bot counts from 1. */
const LEAST_FAILURES = 3;
const SAMPLES_PER_COLUMN = 8;
/** A bot that gives one position the same answer this often will not give another. */
const SAME_ANSWERS = 3;

/** The cell that a reply named, legal or not. */
function aimOf(examiner: Examiner, { answer, evidence, probe }: Trial): Aim | undefined {
  if (typeof answer.choice === "number") return probe.position.shape.cellAt(answer.choice);
  if (evidence?.termination !== "illegal-move") return undefined;
  const json = jsonOf(evidence);
  return json === undefined ? undefined : (DIALECTS[examiner.dialect ?? "native"].decode(json) as Aim);
}

/** On a wide board, a bot that plays at random may not yet have touched either edge. This asks until it has. */
async function sampleEdges(examiner: Examiner): Promise<void> {
  const [{ probe }] = examiner.trials;
  const { width } = probe.position.shape;
  const sampled: (number | undefined)[] = [];
  const isInside = (column = 1): boolean => column > 0 && column < width;
  if (!examiner.trials.every((trial) => isInside(aimOf(examiner, trial)?.column))) return;
  while (examiner.hasTime && sampled.length < SAMPLES_PER_COLUMN * width && isInside(sampled.at(-1))) {
    if (sampled.length === SAME_ANSWERS && new Set(sampled).size === 1) return;
    sampled.push(aimOf(examiner, await examiner.ask({ topic: "puzzle", position: probe.position }))?.column);
  }
}

/** Finds a bot that counts from 1, or from the middle, by the range of all that it has answered. */
export async function miscounting(examiner: Examiner): Promise<Finding | undefined> {
  if (!examiner.failures.some(({ evidence }) => evidence.termination === "illegal-move")) return undefined;
  await sampleEdges(examiner);
  const replies = examiner.trials.flatMap((trial) => {
    const aim = aimOf(examiner, trial);
    return aim ? { trial, aim } : [];
  });
  const illegal = replies.filter(({ trial }) => isFailure(trial));
  if (illegal.length === 0) return undefined;
  const { shape, variant } = illegal[0].trial.probe.position;

  for (const axis of ["column", "slice", "row"] as const) {
    if ((axis === "row" && !variant.entry.needsRow) || (axis === "slice" && shape.depth === 1)) continue;
    const count = shape[AXES[axis]];
    if (!replies.every(({ aim }) => (aim[axis] ?? 0) >= 1 && (aim[axis] ?? 0) <= count)) continue;
    const beyond = illegal.find(({ aim }) => aim[axis] === count);
    // A bot that always plays one column can look shifted by one too, so the failures must be in several columns.
    const shifted =
      illegal.length >= LEAST_FAILURES &&
      new Set(illegal.map(({ aim }) => aim[axis])).size > 1 &&
      replies.every(({ trial, aim }) => trial.probe.position.find({ ...aim, [axis]: (aim[axis] ?? 0) - 1 }) >= 0);
    if (!beyond && !shifted) continue;
    const seen = beyond ? `It played ${axis} ${count}, which is off the board,` : "It plays next to the legal cells,";
    return errorOf(
      {
        code: "one-based",
        cause: `The bot seems to count ${axis}s from 1 (1-based). ${seen} and never ${axis} 0 in ${replies.length} moves.`,
        fix: `Subtract 1: the ${axis}s are 0 to ${count - 1}. Any element of legalMoves is right as it stands.`,
      },
      (beyond ?? illegal[0]).trial,
    );
  }

  const half = shape.width >> 1;
  // Column −1 is not enough, since it more often means that a search found no move.
  const negative = illegal.find(({ aim }) => aim.column < -1);
  if (!negative || replies.some(({ aim }) => Math.abs(aim.column) > half)) return undefined;
  return errorOf(
    {
      code: "centre-based",
      cause: `The bot seems to count columns from the middle, as transcripts do. It played column ${negative.aim.column}.`,
      fix: `Add ${half}: in the protocol the columns are 0 to ${shape.width - 1}, from the left.`,
    },
    negative.trial,
  );
}
