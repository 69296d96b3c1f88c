import type { Field } from "./field.js";
import { dot, Precision, priorOf } from "./precision.js";

/** The model at one choice of parameters. */
export interface Estimate {
  /** In logits: each node's strength, then the first move's advantage. */
  parameters: Float64Array;
  /** The slope of the log posterior. */
  gradient: Float64Array;
  /** What each edge's games tell, were none of them drawn: their number times p(1 − p). */
  information: Float64Array;
}

const MAX_NEWTON_STEPS = 100;
const MAX_HALVINGS = 30;
/** About 0.002 Elo. The step that falls below it is still taken, so the error left is far smaller. */
const SETTLED_LOGITS = 1e-5;

/** The most probable strengths under Bradley-Terry, a draw being half a win, by Newton's method. */
export function fitStrengths(field: Field): Estimate {
  let estimate = estimateAt(field, new Float64Array(field.ids.length + 1));
  for (let count = 0; count < MAX_NEWTON_STEPS; count++) {
    const { gradient, information } = estimate;
    const step = new Precision(field, information).solve(gradient, 1e-4 * dot(gradient, gradient));
    estimate = advance(field, estimate, step);
    if (step.every((logits) => Math.abs(logits) < SETTLED_LOGITS)) break;
  }
  return estimate;
}

/** Takes `step`, halved while it overshoots the summit by much, as it can where results are lopsided. */
function advance(field: Field, from: Estimate, step: Float64Array): Estimate {
  const slope = dot(from.gradient, step);
  for (let halvings = 0; halvings < MAX_HALVINGS; halvings++) {
    const parameters = from.parameters.map((logits, at) => logits + step[at] / 2 ** halvings);
    const next = estimateAt(field, parameters);
    if (dot(next.gradient, step) >= -slope / 4 - Number.EPSILON) return next;
  }
  return from;
}

function estimateAt(field: Field, parameters: Float64Array): Estimate {
  const { red, yellow, games, redPoints } = field;
  const firstMove = field.ids.length;
  const gradient = priorOf(field).map((precision, at) => -precision * parameters[at]);
  const information = new Float64Array(games.length);
  for (let edge = 0; edge < games.length; edge++) {
    const expected = 1 / (1 + Math.exp(parameters[yellow[edge]] - parameters[red[edge]] - parameters[firstMove]));
    const surprise = redPoints[edge] - games[edge] * expected;
    gradient[red[edge]] += surprise;
    gradient[yellow[edge]] -= surprise;
    gradient[firstMove] += surprise;
    information[edge] = games[edge] * expected * (1 - expected);
  }
  return { parameters, gradient, information };
}
