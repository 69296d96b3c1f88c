import { BOTTOM_LO } from "./bitboard.js";

// Lines that are not upright all start in the low half, so one word can hold a set of them.

const RISING_STARTS = BOTTOM_LO * 0b111;

/** Horizontal lines within a set of cells, each marked at its left end. */
export function flatLines(lo: number, hi: number): number {
  return lo & ((lo >> 7) | (hi << 21)) & ((lo >> 14) | (hi << 14)) & ((lo >> 21) | (hi << 7));
}

/** Diagonals, marked at their left end: rising ones start in rows 0 to 2, falling ones above. */
export function slantLines(lo: number, hi: number): number {
  const rising = ((lo >> 8) | (hi << 20)) & ((lo >> 16) | (hi << 12)) & ((lo >> 24) | (hi << 4));
  const falling = ((lo >> 6) | (hi << 22)) & ((lo >> 12) | (hi << 16)) & ((lo >> 18) | (hi << 10));
  return lo & (rising | falling);
}

export function uprightLines(half: number): number {
  const pairs = half & (half >> 1);
  return pairs & (pairs >> 2);
}

/** Whether a set of cells holds a line. */
export function holdsLine(lo: number, hi: number): boolean {
  return (flatLines(lo, hi) | slantLines(lo, hi) | uprightLines(lo) | uprightLines(hi)) !== 0;
}

/** The distance between the cells of the diagonal that starts at a cell. */
export const slantStep = (start: number): number => ((RISING_STARTS >> start) & 1 ? 8 : 6);

/** For each cell, the lines through it, and the lines that pass higher up through its column. */
export const flatThrough = new Int32Array(64);
export const slantThrough = new Int32Array(64);
export const flatAbove = new Int32Array(64);
export const slantAbove = new Int32Array(64);

function enter(start: number, step: number, through: Int32Array, above: Int32Array): void {
  for (let cell = start; cell <= start + 3 * step; cell += step) {
    through[cell] |= 1 << start;
    for (let below = cell - (cell % 7); below < cell; below++) above[below] |= 1 << start;
  }
}

for (let start = 0; start < 28; start++) {
  if (start % 7 === 6) continue;
  enter(start, 7, flatThrough, flatAbove);
  enter(start, slantStep(start), slantThrough, slantAbove);
}
