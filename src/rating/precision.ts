import type { Field } from "./field.js";

/** Real fields need far fewer steps. This bounds the time when rounding errors keep the residual from falling. */
const MAX_SOLVER_STEPS = 1000;

export function dot(a: Float64Array, b: Float64Array): number {
  let sum = 0;
  for (let at = 0; at < a.length; at++) sum += a[at] * b[at];
  return sum;
}

/**
 * The inverse of the parameters' covariance: the prior, plus each edge's weight on `red − yellow + first move`.
 * It is never written out as a matrix, so time and memory grow with the edges alone.
 */
export class Precision {
  readonly diagonal: Float64Array;

  constructor(
    readonly field: Field,
    readonly weights: Float64Array,
    readonly prior: Float64Array,
  ) {
    const diagonal = prior.slice();
    let total = 0;
    for (let edge = 0; edge < weights.length; edge++) {
      diagonal[field.red[edge]] += weights[edge];
      diagonal[field.yellow[edge]] += weights[edge];
      total += weights[edge];
    }
    diagonal[field.ids.length] += total;
    this.diagonal = diagonal;
  }

  /** Solves matrix × x = `target` by conjugate gradients, until the squared residual is within `tolerance`. */
  solve(target: Float64Array, tolerance: number): Float64Array {
    const { diagonal } = this;
    const size = target.length;
    const solution = new Float64Array(size);
    const residual = target.slice();
    const direction = new Float64Array(size);
    const image = new Float64Array(size);
    let lastEnergy = Number.POSITIVE_INFINITY;
    for (let step = 0; step < MAX_SOLVER_STEPS && dot(residual, residual) > tolerance; step++) {
      let energy = 0;
      for (let at = 0; at < size; at++) energy += (residual[at] * residual[at]) / diagonal[at];
      const kept = energy / lastEnergy;
      lastEnergy = energy;
      for (let at = 0; at < size; at++) direction[at] = residual[at] / diagonal[at] + kept * direction[at];
      this.multiply(direction, image);
      const length = energy / dot(direction, image);
      for (let at = 0; at < size; at++) {
        solution[at] += length * direction[at];
        residual[at] -= length * image[at];
      }
    }
    return solution;
  }

  /** Nearly all of a big fit's time is spent here. Edges are sorted by Red, so Red's sum stays in a register. */
  private multiply(vector: Float64Array, product: Float64Array): void {
    const { weights, prior } = this;
    const { red, yellow } = this.field;
    const firstMove = vector.length - 1;
    for (let at = 0; at < vector.length; at++) product[at] = prior[at] * vector[at];
    for (let edge = 0; edge < weights.length; ) {
      const node = red[edge];
      const own = vector[node] + vector[firstMove];
      let sum = 0;
      for (; edge < weights.length && red[edge] === node; edge++) {
        const other = yellow[edge];
        const flow = weights[edge] * (own - vector[other]);
        product[other] -= flow;
        sum += flow;
      }
      product[node] += sum;
      product[firstMove] += sum;
    }
  }
}
