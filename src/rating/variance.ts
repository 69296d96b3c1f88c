import type { Field } from "./field.js";
import { dot, Precision } from "./precision.js";
import { weakestOf } from "./prior.js";

/** Fields up to this size get exact variances, which cost one linear solve for each player. */
export const MAX_EXACT_PLAYERS = 128;
/** Each sample uses one of the 32 bits that `signsOf` returns. */
const MAX_SAMPLES = 32;
const MIN_SAMPLES = 4;
/** Sampling stops early once the likely relative error of every interval's width is below this. */
const WIDTH_TOLERANCE = 0.08;
/** When draws are weighed, each player is assumed to have also played this many decisive games against an equal. */
const ASSUMED_DECISIVE_GAMES = 2;

/** How sure the fit is of its parameters. `information` and `prior` come from the fit. */
export const precisionOf = (field: Field, information: Float64Array, prior: Float64Array): Precision =>
  new Precision(field, weighDraws(field, information), prior);

/**
 * The variance of each node's strength less the scale's origin, in logits squared.
 * `shares` holds each parameter's share in that origin: equal ones for a mean, or a single 1 for an anchor.
 */
export const variancesOf = (precision: Precision, shares: Float64Array): Float64Array =>
  (precision.field.ids.length <= MAX_EXACT_PLAYERS ? exactVariances : sampledVariances)(precision, shares);

/**
 * A game's score has variance p(1 − p) − d/4, where d is the chance of a draw, so games with many draws tell more
 * than the fit assumes. One pairing has too few games to estimate d, so it uses the mean noise of its two players.
 */
function weighDraws({ ids, red, yellow, draws }: Field, information: Float64Array): Float64Array {
  const assumed = new Float64Array(ids.length);
  const drawn = new Float64Array(ids.length);
  for (let edge = 0; edge < information.length; edge++) {
    assumed[red[edge]] += information[edge];
    assumed[yellow[edge]] += information[edge];
    drawn[red[edge]] += draws[edge] / 4;
    drawn[yellow[edge]] += draws[edge] / 4;
  }
  const credit = ASSUMED_DECISIVE_GAMES / 4;
  const noise = assumed.map((sum, node) => (Math.max(0, sum - drawn[node]) + credit) / (sum + credit));
  const weights = information.slice();
  for (let edge = 0; edge < weights.length; edge++) weights[edge] *= 2 / (noise[red[edge]] + noise[yellow[edge]]);
  return weights;
}

/** The variance of any weighted sum c of the parameters is c · (covariance × c). */
export function exactVariances(precision: Precision, shares: Float64Array): Float64Array {
  return Float64Array.from(precision.field.ids, (_, node) => {
    const contrast = shares.map((share, at) => Number(at === node) - share);
    return dot(contrast, precision.solve(contrast, 1e-10));
  });
}

/**
 * Estimates each variance as a sum of two parts. The first, usually the larger, is the exact variance if every other
 * strength were known. The second is what uncertainty about the others adds, averaged over random errors of the whole
 * field. That way a group of bots that has hardly played the rest still gets wide intervals.
 */
export function sampledVariances(precision: Precision, shares: Float64Array): Float64Array {
  const { field, diagonal, prior } = precision;
  const anchor = shares.indexOf(1);
  if (anchor >= 0) return anchoredVariances(precision, anchor);
  const own = Float64Array.from(field.ids, (_, node) => (1 - shares[node]) ** 2 / diagonal[node]);
  const added = new Float64Array(own.length);
  const noiseOf = noiseSource(precision);
  let samples = 0;
  // An interval's relative error is the sampled share of its variance, divided by √(2 × samples).
  const isSharp = (sum: number, node: number): boolean =>
    sum / (sum + samples * own[node]) < WIDTH_TOLERANCE * Math.sqrt(2 * samples);
  while (samples < MIN_SAMPLES || (samples < MAX_SAMPLES && !added.every(isSharp))) {
    const noise = noiseOf(samples++);
    // An isolated group's error leaves a squared residual near the prior's precision, so the tolerance must be lower.
    const errors = precision.solve(noise, weakestOf(prior) / 4);
    const meanError = dot(shares, errors);
    for (let node = 0; node < own.length; node++) {
      added[node] += (errors[node] - meanError - ((1 - shares[node]) * noise[node]) / diagonal[node]) ** 2;
    }
  }
  return own.map((variance, node) => variance + added[node] / samples);
}

/**
 * An anchor's error is part of every interval, so it is not left to sampling. With all strengths measured from their
 * mean, var(node − anchor) = var(node) + var(anchor) − 2 cov(node, anchor), and one solve gives the last two exactly.
 */
function anchoredVariances(precision: Precision, anchor: number): Float64Array {
  const nodes = precision.field.ids.length;
  const even = new Float64Array(nodes + 1).fill(1 / nodes, 0, nodes);
  const contrast = even.map((share, at) => Number(at === anchor) - share);
  const covariances = precision.solve(contrast, 1e-8);
  const [mean, ofAnchor] = [dot(even, covariances), dot(contrast, covariances)];
  return sampledVariances(precision, even).map((variance, node) => {
    // Sampling can come out too low, but no strength is surer than it would be if all the others were known.
    const least = 1 / precision.diagonal[node];
    return node === anchor ? 0 : Math.max(least, variance + ofAnchor - 2 * (covariances[node] - mean));
  });
}

/** Makes random vectors whose covariance is `precision`, by giving every edge and prior term a random sign. */
function noiseSource({ field, weights, prior }: Precision): (sample: number) => Float64Array {
  const { ids, red, yellow } = field;
  const signs = new Int32Array(weights.length);
  for (let edge = 0; edge < signs.length; edge++) signs[edge] = signsOf(ids[red[edge]], ids[yellow[edge]]);
  return (sample) => {
    const noise = prior.map((weight, at) => Math.sqrt(weight) * signOf(signsOf(ids[at] ?? -1, -1), sample));
    for (let edge = 0; edge < signs.length; edge++) {
      const pull = Math.sqrt(weights[edge]) * signOf(signs[edge], sample);
      noise[red[edge]] += pull;
      noise[yellow[edge]] -= pull;
      noise[ids.length] += pull;
    }
    return noise;
  };
}

const signOf = (bits: number, sample: number): number => ((bits >>> sample) & 1) * 2 - 1;

/** 32 random signs that depend on the ids alone, so that intervals do not flicker from one fit to the next. */
function signsOf(red: number, yellow: number): number {
  const bits = stir(stir(stir(stir(red + 0x51ed27)) + yellow));
  return bits ^ (bits >>> 16);
}

const stir = (bits: number): number => Math.imul(bits ^ (bits >>> 15), 0x2c1b3c6d);
