import type { Layout } from "./layout.js";

/** Operations on sets of cells. Most take one half. Call it through `specialise`. */
export function bitboardOf({ WIDTH, HEIGHT, CELLS, SPLIT, BOTTOM, TOP }: Layout) {
  const ONES = new Uint8Array(1 << 11);
  for (let bits = 1; bits < ONES.length; bits++) ONES[bits] = ONES[bits >> 1] + (bits & 1);
  const PER_HEIGHT = Math.ceil(4096 / HEIGHT);
  const COLUMN = -1 >>> (32 - HEIGHT);
  const columnAt = (lo: number, hi: number, cell: number): number =>
    (cell < SPLIT ? lo >> cell : hi >> (cell - SPLIT)) & COLUMN;

  return {
    /** Whether a set is its own mirror image. */
    isSymmetric(lo: number, hi: number): boolean {
      for (let cell = 0; cell < (WIDTH >> 1) * HEIGHT; cell += HEIGHT)
        if (columnAt(lo, hi, cell) !== columnAt(lo, hi, CELLS - HEIGHT - cell)) return false;
      return true;
    },
    /** A cell's bit in each half. */
    cellLo: (cell: number): number => (1 << cell) & ((cell - SPLIT) >> 31),
    cellHi: (cell: number): number => (1 << (cell - SPLIT)) & ((SPLIT - 1 - cell) >> 31),
    /** The first cell of a set that has one. */
    lowestCell: (lo: number, hi: number): number =>
      lo !== 0 ? 31 - Math.clz32(lo & (0 - lo)) : SPLIT + 31 - Math.clz32(hi & (0 - hi)),
    columnOf: (cell: number): number => (cell * PER_HEIGHT) >> 12,
    /** The cells where a stone would come to rest. The caller masks them with the board. */
    landing: (all: number): number => ((all << 1) | BOTTOM) & ~all,
    /** The cells right above, and right below. */
    up: (cells: number): number => (cells & ~TOP) << 1,
    down: (cells: number): number => (cells & ~BOTTOM) >>> 1,
    /** The cells anywhere above. */
    over: (cells: number): number => (TOP - (cells & ~TOP)) ^ (cells & ~TOP) ^ TOP,
    count: (bits: number): number => ONES[bits & 2047] + ONES[(bits >> 11) & 2047] + ONES[bits >>> 22],
    /** All bits set if the set has any cell, else none. */
    ifAny: (cells: number): number => (cells | (0 - cells)) >> 31,
    hasSeveral: (lo: number, hi: number): boolean =>
      ((lo & (lo - 1)) | (hi & (hi - 1)) | (((lo | (0 - lo)) & (hi | (0 - hi))) >> 31)) !== 0,
  };
}

export type Bitboard = ReturnType<typeof bitboardOf>;
