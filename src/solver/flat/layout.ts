import { isPlain, type Rules } from "../../game/rules.js";

/** A table entry has room for this many columns. */
const MAX_WIDTH = 31;

const splitOf = ({ width, height }: Rules): number => Math.ceil(width / 2) * height;

/** Whether the bitboard search plays these rules: a plain board of which each half fits 32 bits. */
export const fitsBitboard = (rules: Rules): boolean =>
  isPlain(rules) && rules.height > 1 && rules.width <= MAX_WIDTH && splitOf(rules) <= 32;

/** The cells of so many columns that lie in the chosen rows. */
export function rowsMask(columns: number, height: number, chosen: (row: number) => boolean): number {
  let mask = 0;
  for (let cell = 0; cell < columns * height; cell++) if (chosen(cell % height)) mask |= 1 << cell;
  return mask;
}

/**
 * A board as bits. Cell `column * HEIGHT + row` is that bit of the `lo` half, or from `SPLIT` on a bit of the
 * `hi` half. No column is divided, and both halves are small integers, which V8 keeps in registers.
 */
export function layoutOf(rules: Rules) {
  const { width, height, connect } = rules;
  const lo = (chosen: (row: number) => boolean): number => rowsMask(Math.ceil(width / 2), height, chosen);
  const hi = (chosen: (row: number) => boolean): number => rowsMask(Math.floor(width / 2), height, chosen);
  const isEven = (row: number): boolean => (height - row) % 2 === 1;
  return {
    WIDTH: width,
    HEIGHT: height,
    CONNECT: connect,
    CELLS: width * height,
    SPLIT: splitOf(rules),
    BOARD_LO: lo(() => true),
    BOARD_HI: hi(() => true),
    // A half has these rows wherever it has cells, so one mask serves both.
    BOTTOM: lo((row) => row === 0),
    TOP: lo((row) => row === height - 1),
    /** The top row and every second one below it. They are called even, as they are on a board of even height. */
    EVEN: lo(isEven),
    ODD: lo((row) => !isEven(row)),
  };
}

export type Layout = ReturnType<typeof layoutOf>;
