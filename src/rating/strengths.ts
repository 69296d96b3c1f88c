import type { Field } from "./field.js";
import { dot, Precision } from "./precision.js";
import { priorOf, spreadEloOf, WIDEST_SPREAD_ELO, weakestOf } from "./prior.js";

/** The model at one choice of parameters. */
export interface Estimate {
  /** In logits: each node's strength, then the first move's advantage. */
  parameters: Float64Array;
  /** The slope of the games' log likelihood. */
  slopes: Float64Array;
  /** The information in each edge's games if none were drawn: their number times p(1 − p). */
  information: Float64Array;
}

const MAX_NEWTON_STEPS = 100;
const MAX_HALVINGS = 30;
/** After a step this small the field's spread is estimated again, until it changes by under `SPREAD_TOLERANCE`. */
const ROUGH_LOGITS = 0.5;
const SPREAD_TOLERANCE = 0.02;
/** The same for the precision of an outlier's own prior. */
const OUTLIER_TOLERANCE = 0.25;
/** The fit stops when gradient / prior, which bounds each strength's error, is below this. Real errors are far less. */
const SETTLED_LOGITS = 1e-3;

/** Finds the most probable Bradley-Terry strengths, and their prior, by Newton's method. A draw is half a win. */
export function fitStrengths(field: Field): Estimate & { prior: Float64Array } {
  let spreadElo = WIDEST_SPREAD_ELO;
  let estimate = estimateAt(field, new Float64Array(field.ids.length + 1));
  let prior = priorOf(estimate.parameters, spreadElo);
  for (let count = 0; count < MAX_NEWTON_STEPS; count++) {
    const precision = new Precision(field, estimate.information, prior);
    const gradient = gradientOf(estimate, prior);
    const step = precision.solve(gradient, 1e-3 * dot(gradient, gradient));
    estimate = advance(field, prior, estimate, step);

    const longest = step.reduce((most, logits) => Math.max(most, Math.abs(logits)), 0);
    const suggestedElo = longest < ROUGH_LOGITS ? spreadEloOf(estimate.parameters, precision.diagonal) : spreadElo;
    const hasMoved = Math.abs(suggestedElo / spreadElo - 1) > SPREAD_TOLERANCE;
    if (hasMoved) spreadElo = suggestedElo;
    const suggested = longest < ROUGH_LOGITS ? priorOf(estimate.parameters, spreadElo) : prior;
    const settledSlope = SETTLED_LOGITS * weakestOf(prior);
    if (hasMoved || suggested.some((weight, at) => Math.abs(weight / prior[at] - 1) > OUTLIER_TOLERANCE))
      prior = suggested;
    else if (gradientOf(estimate, prior).every((slope) => Math.abs(slope) < settledSlope)) break;
  }
  return { ...estimate, prior };
}

/** The slope of the log posterior. */
const gradientOf = ({ parameters, slopes }: Estimate, prior: Float64Array): Float64Array =>
  slopes.map((slope, at) => slope - prior[at] * parameters[at]);

/** Takes `step`, but halves it while it would go far past the maximum, as it can when results are lopsided. */
function advance(field: Field, prior: Float64Array, from: Estimate, step: Float64Array): Estimate {
  const climb = dot(gradientOf(from, prior), step);
  for (let halvings = 0; halvings < MAX_HALVINGS; halvings++) {
    const parameters = from.parameters.map((logits, at) => logits + step[at] / 2 ** halvings);
    const next = estimateAt(field, parameters);
    if (dot(gradientOf(next, prior), step) >= -climb / 4 - Number.EPSILON) return next;
  }
  return from;
}

function estimateAt({ red, yellow, games, redPoints }: Field, parameters: Float64Array): Estimate {
  const firstMove = parameters.length - 1;
  const slopes = new Float64Array(parameters.length);
  const information = new Float64Array(games.length);
  let redSurprise = 0;
  for (let edge = 0; edge < games.length; edge++) {
    const expected = 1 / (1 + Math.exp(parameters[yellow[edge]] - parameters[red[edge]] - parameters[firstMove]));
    const surprise = redPoints[edge] - games[edge] * expected;
    slopes[red[edge]] += surprise;
    slopes[yellow[edge]] -= surprise;
    redSurprise += surprise;
    information[edge] = games[edge] * expected * (1 - expected);
  }
  slopes[firstMove] = redSurprise;
  return { parameters, slopes, information };
}
