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

/**
 * A bot further from the middle than this many spreads is taken to be of another kind than the crowd. A lower value
 * stretches the tails of a large ladder, and a higher one lets a crowd of newcomers move a strong bot.
 */
const OUTLIER_SPREADS = 1.85;

/**
 * The normal prior's precision for each parameter: the nodes' strengths in logits, then the first move's advantage.
 * An outlier's prior widens quickly to the widest. Otherwise a crowd of near equals would pull all other bots towards
 * itself, and so shrink the gaps between them.
 */
export const priorOf = (parameters: Float64Array, spreadElo: number): Float64Array =>
  parameters.map((logits, at) => {
    if (at === parameters.length - 1) return (ELO_PER_LOGIT / FIRST_MOVE_SPREAD_ELO) ** 2;
    const widening = Math.max(1, ((ELO_PER_LOGIT * logits) / (OUTLIER_SPREADS * spreadElo)) ** 4);
    return (ELO_PER_LOGIT / Math.min(spreadElo * widening, WIDEST_SPREAD_ELO)) ** 2;
  });

/** No parameter's prior is weaker than this. */
export const weakestOf = (prior: Float64Array): number =>
  prior.reduce((least, precision) => Math.min(least, precision));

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
