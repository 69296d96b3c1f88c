/**
 * The 7x6 board as bits. A column takes seven bits, bottom first, and the seventh is always empty,
 * so that no line wraps around. Columns 0 to 3 are the `lo` half and 4 to 6 the `hi` half: both
 * stay small integers, which V8 keeps in registers.
 */
export const WIDTH = 7;
export const HEIGHT = 6;
export const BOTTOM_LO = 0x204081;
export const BOTTOM_HI = 0x4081;
export const BOARD_LO = BOTTOM_LO * 63;
export const BOARD_HI = BOTTOM_HI * 63;
/** The first, third and fifth rows. */
export const ODD_LO = BOTTOM_LO * 0b010101;
export const ODD_HI = BOTTOM_HI * 0b010101;

/** Integers at a fixed address. V8 would put a short array on its heap, and look it up at each access. */
export const scratchWords = (count: number): Int32Array => new Int32Array(new ArrayBuffer(4 * count));

/** Where `findThreats` leaves the two halves of its answer. */
export const threatHalves = scratchWords(2);
const out = threatHalves;

/** Finds the cells that would give these stones a line. The caller masks it with the free cells. */
export function findThreats(lo: number, hi: number): void {
  // Four views of the board, each one column further right, put a line's cells side by side.
  const b = (lo >> 7) | (hi << 21);
  const c = (lo >> 14) | (hi << 14);
  const d = (lo >> 21) | (hi << 7);
  const upB = b >>> 1;
  const upC = c >>> 2;
  const upD = d >>> 3;
  const downB = b << 1;
  const downC = c << 2;
  const downD = d << 3;
  const right = c & d;
  const upRight = upC & upD;
  const downRight = downC & downD;
  const left = lo & b;
  const upLeft = lo & upB;
  const downLeft = lo & downB;
  const first = (b & right) | (upB & upRight) | (downB & downRight);
  const second = (lo & right) | ((lo & upRight) << 1) | ((lo & downRight) >> 1);
  const third = (left & d) | ((upLeft & upD) << 2) | ((downLeft & downD) >> 2);
  const fourth = (left & c) | ((upLeft & upC) << 3) | ((downLeft & downC) >> 3);
  out[0] = first | (second << 7) | (third << 14) | (fourth << 21) | ((lo << 1) & (lo << 2) & (lo << 3));
  out[1] = (second >> 21) | (third >> 14) | (fourth >> 7) | ((hi << 1) & (hi << 2) & (hi << 3));
}

/** The low half of the board's mirror image. */
export function mirrorLo(lo: number, hi: number): number {
  return (hi >> 14) | (hi & 0x3f80) | ((hi & 0x7f) << 14) | (lo & 0xfe00000);
}

/** The high half of the board's mirror image. */
export function mirrorHi(lo: number): number {
  return ((lo >> 14) & 0x7f) | (lo & 0x3f80) | ((lo & 0x7f) << 14);
}

/** Counts bits one by one, which is fastest for the nearly empty sets that the search has. */
export function countBits(bits: number): number {
  let count = 0;
  for (let rest = bits; rest !== 0; rest &= rest - 1) count++;
  return count;
}

/** Whether a set has more than one cell. */
export function hasSeveral(lo: number, hi: number): boolean {
  return ((lo & (lo - 1)) | (hi & (hi - 1)) | (((0 - lo) & (0 - hi)) >> 31)) !== 0;
}

/** A cell is its bit's number, with the high half starting at 28. These give its bit in each half. */
export const cellLo = (cell: number): number => (1 << cell) & ((cell - 28) >> 31);
export const cellHi = (cell: number): number => (1 << (cell - 28)) & ((27 - cell) >> 31);
/** Divides by seven, for every cell. */
export const columnOfCell = (cell: number): number => (cell * 37) >> 8;
