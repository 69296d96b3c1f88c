import { BOARD_HI, BOARD_LO, BOTTOM_HI, BOTTOM_LO, findThreats, mirrorHi, mirrorLo, threatHalves } from "./bitboard.js";

/** A 7x6 position: the mover's stones and all stones, as bitboard halves. */
export interface Board {
  readonly lo: number;
  readonly hi: number;
  readonly allLo: number;
  readonly allHi: number;
  readonly stones: number;
}

export const EMPTY_BOARD: Board = { lo: 0, hi: 0, allLo: 0, allHi: 0, stones: 0 };

const CENTRE_FIRST = [3, 2, 4, 1, 5, 0, 6];

function landingLo(board: Board, column: number): number {
  return column < 4 ? (board.allLo + BOTTOM_LO) & (63 << (7 * column)) : 0;
}

function landingHi(board: Board, column: number): number {
  return column < 4 ? 0 : (board.allHi + BOTTOM_HI) & (63 << (7 * (column - 4)));
}

/** The columns with room, from the centre outwards. */
export function openColumns(board: Board): number[] {
  return CENTRE_FIRST.filter((column) => landingLo(board, column) | landingHi(board, column));
}

/** The board after a stone in an open column. */
export function drop(board: Board, column: number): Board {
  return {
    lo: board.lo ^ board.allLo,
    hi: board.hi ^ board.allHi,
    allLo: board.allLo | landingLo(board, column),
    allHi: board.allHi | landingHi(board, column),
    stones: board.stones + 1,
  };
}

/** The board after stones in these columns, which must be legal moves. */
export function boardAfter(columns: Iterable<number>): Board {
  let board = EMPTY_BOARD;
  for (const column of columns) board = drop(board, column);
  return board;
}

/** The free cells that would complete a line of the given stones, as two halves. */
export function threatsOf(board: Board, lo: number, hi: number): [number, number] {
  findThreats(lo, hi);
  return [threatHalves[0] & BOARD_LO & ~board.allLo, threatHalves[1] & BOARD_HI & ~board.allHi];
}

/** The columns in which the mover completes a line at once. */
export function winningColumns(board: Board): number[] {
  const [lo, hi] = threatsOf(board, board.lo, board.hi);
  return CENTRE_FIRST.filter((column) => (lo & landingLo(board, column)) | (hi & landingHi(board, column)));
}

/**
 * A 49-bit number that a position shares with its mirror image alone: the mover's stones and a
 * marker on top of each column. `mirrored` says that it describes the image.
 */
export function identify(board: Board): { key: number; mirrored: boolean } {
  const lo = board.lo + board.allLo + BOTTOM_LO;
  const hi = board.hi + board.allHi + BOTTOM_HI;
  const key = hi * 2 ** 28 + lo;
  const image = mirrorHi(lo) * 2 ** 28 + mirrorLo(lo, hi);
  return { key: Math.min(key, image), mirrored: image < key };
}
