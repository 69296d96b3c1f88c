import { ELO_PER_LOGIT } from "./elo.js";

/** The standard deviation of ratings assumed before any game. It is wide because bots range from random to perfect. */
export const WIDEST_SPREAD_ELO = 800;
/** The prior never gets narrower, so that a much stronger or weaker newcomer finds its rating within a few games. */
const NARROWEST_SPREAD_ELO = 200;
/** The assumed spread counts as much as this many bots, so that a handful of results cannot tighten the prior. */
const ASSUMED_BOTS = 2;
/** Above this many bots the assumed spread gets less weight. Otherwise it would outweigh a narrow measured spread. */
const SMALL_FIELD = 8;
/** Widens the measured spread a little. The prior pulls strengths inwards, so without this it would keep shrinking. */
const SLACK = 1.1;
const FIRST_MOVE_SPREAD_ELO = 300;

/** The normal prior's precision for each parameter: the nodes' strengths in logits, then the first move's advantage. */
export const priorOf = (nodes: number, spreadElo: number): Float64Array =>
  new Float64Array(nodes + 1)
    .fill((ELO_PER_LOGIT / spreadElo) ** 2)
    .fill((ELO_PER_LOGIT / FIRST_MOVE_SPREAD_ELO) ** 2, nodes);

/**
 * Estimates the field's spread from the fitted parameters and their precisions. A prior much wider than the field would
 * stretch a ladder's scale, because lucky bots move up to play each other, and those games never correct their luck.
 */
export function spreadEloOf(parameters: Float64Array, precisions: Float64Array): number {
  const nodes = parameters.length - 1;
  const assumed = ASSUMED_BOTS * Math.min(1, SMALL_FIELD / nodes);
  let squares = assumed * (WIDEST_SPREAD_ELO / ELO_PER_LOGIT) ** 2;
  for (let node = 0; node < nodes; node++) squares += parameters[node] ** 2 + 1 / precisions[node];
  const spreadElo = SLACK * ELO_PER_LOGIT * Math.sqrt(squares / (nodes + assumed));
  return Math.min(Math.max(spreadElo, NARROWEST_SPREAD_ELO), WIDEST_SPREAD_ELO);
}
