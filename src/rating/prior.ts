import { ELO_PER_LOGIT } from "./elo.js";

/** The spread (standard deviation) of ratings assumed before any game: random play and perfect play share a board. */
export const WIDEST_SPREAD_ELO = 800;
/** However alike the field, the prior stays too weak to hold an outsider back for more than a few games. */
const NARROWEST_SPREAD_ELO = 200;
/** The assumed spread counts as much as this many bots, so that a handful of results cannot tighten the prior. */
const ASSUMED_BOTS = 2;
/** In a larger field it counts for ever less, or its square would still swamp that of a narrow spread. */
const SMALL_FIELD = 8;
/** Fitted strengths are already pulled inwards, so a prior of just their spread would tighten with every round. */
const SLACK = 1.1;
const FIRST_MOVE_SPREAD_ELO = 300;

/** The normal prior's precision for each parameter: the nodes' strengths in logits, then the first move's advantage. */
export const priorOf = (nodes: number, spreadElo: number): Float64Array =>
  new Float64Array(nodes + 1)
    .fill((ELO_PER_LOGIT / spreadElo) ** 2)
    .fill((ELO_PER_LOGIT / FIRST_MOVE_SPREAD_ELO) ** 2, nodes);

/**
 * The spread that fitted parameters suggest, given each one's precision. A prior much wider than the field would
 * stretch a ladder's scale: a lucky bot moves up to meet other lucky bots, and no game there takes their luck back.
 */
export function spreadEloOf(parameters: Float64Array, precisions: Float64Array): number {
  const nodes = parameters.length - 1;
  const assumed = ASSUMED_BOTS * Math.min(1, SMALL_FIELD / nodes);
  let squares = assumed * (WIDEST_SPREAD_ELO / ELO_PER_LOGIT) ** 2;
  for (let node = 0; node < nodes; node++) squares += parameters[node] ** 2 + 1 / precisions[node];
  const spreadElo = SLACK * ELO_PER_LOGIT * Math.sqrt(squares / (nodes + assumed));
  return Math.min(Math.max(spreadElo, NARROWEST_SPREAD_ELO), WIDEST_SPREAD_ELO);
}
