import type { Bitboard } from "./bitboard.js";
import type { Layout } from "./layout.js";
import type { Lines } from "./lines.js";

/** A position: the mover's stones and all stones, as bitboard halves. */
export interface Board {
  readonly lo: number;
  readonly hi: number;
  readonly allLo: number;
  readonly allHi: number;
  readonly stones: number;
}

export const EMPTY_BOARD: Board = { lo: 0, hi: 0, allLo: 0, allHi: 0, stones: 0 };

/** Plays on boards of one size, outside the search. */
export function boardsOf(parts: Layout & Bitboard & Lines) {
  const { WIDTH, HEIGHT, BOARD_LO, BOARD_HI, cellLo, cellHi, landing, over, count, findThreats, threats } = parts;
  const columns = Array.from({ length: WIDTH }, (_, column) => column);
  const centreFirst = columns.toSorted((a, b) => Math.abs(2 * a + 1 - WIDTH) - Math.abs(2 * b + 1 - WIDTH));
  const whole = (bottom: number): number => bottom | over(bottom);
  const landingLo = (board: Board, column: number): number => landing(board.allLo) & whole(cellLo(column * HEIGHT));
  const landingHi = (board: Board, column: number): number => landing(board.allHi) & whole(cellHi(column * HEIGHT));

  /** The board after a stone in an open column. */
  const drop = (board: Board, column: number): Board => ({
    lo: board.lo ^ board.allLo,
    hi: board.hi ^ board.allHi,
    allLo: board.allLo | landingLo(board, column),
    allHi: board.allHi | landingHi(board, column),
    stones: board.stones + 1,
  });

  return {
    drop,
    /** Where a stone in an open column comes to rest. */
    cellOf: ({ allLo, allHi }: Board, column: number): number =>
      column * HEIGHT + count(allLo & whole(cellLo(column * HEIGHT))) + count(allHi & whole(cellHi(column * HEIGHT))),
    /** The free cells that would complete a line for the player who has just moved, as two halves. */
    dangersOf({ lo, hi, allLo, allHi }: Board): [number, number] {
      findThreats(lo ^ allLo, hi ^ allHi);
      return [threats[0] & (BOARD_LO ^ allLo), threats[1] & (BOARD_HI ^ allHi)];
    },
    /** The board after stones in these columns, which must be legal moves. */
    boardAfter: (played: readonly number[]): Board => played.reduce(drop, EMPTY_BOARD),
    /** The columns with room, from the centre outwards. */
    openColumns: (board: Board): number[] =>
      centreFirst.filter((column) => landingLo(board, column) | landingHi(board, column)),
    /** The columns in which the mover completes a line at once. */
    winningColumns(board: Board): number[] {
      findThreats(board.lo, board.hi);
      return centreFirst.filter(
        (column) => (threats[0] & landingLo(board, column)) | (threats[1] & landingHi(board, column)),
      );
    },
  };
}
