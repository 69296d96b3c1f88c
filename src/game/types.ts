/** 1 is Red, who moves first; 2 is Yellow. */
export type Colour = 1 | 2;

export const opponentOf = (colour: Colour): Colour => (3 - colour) as Colour;

/** A cell as users see it: 0-based, row 0 at the bottom, `slice` only in three dimensions. */
export interface Cell {
  column: number;
  row: number;
  slice?: number;
}

export const RESULTS = ["1-0", "0-1", "1/2-1/2", "*"] as const;
export type Result = (typeof RESULTS)[number];

export const BOARD_ENDINGS = ["line", "score", "full-board", "stone-limit"] as const;
export const FORFEITS = ["timeout", "illegal-move", "invalid-reply", "unreachable"] as const;
export const TERMINATIONS = [...BOARD_ENDINGS, "agreement", "resignation", ...FORFEITS] as const;
export type BoardEnding = (typeof BOARD_ENDINGS)[number];
export type Forfeit = (typeof FORFEITS)[number];
export type Termination = (typeof TERMINATIONS)[number];

export const isForfeit = (termination: Termination | undefined): termination is Forfeit =>
  FORFEITS.includes(termination as Forfeit);

/** How the board ended a game. A `winner` of 0 is a draw. */
export interface Outcome {
  readonly winner: Colour | 0;
  readonly termination: BoardEnding;
}

export const resultOf = (winner: Colour | 0): Exclude<Result, "*"> => (["1/2-1/2", "1-0", "0-1"] as const)[winner];

/** The winner, 0 for a draw, or undefined for an unfinished game. */
export const winnerOf = (result: Result): Colour | 0 | undefined =>
  result === "1-0" ? 1 : result === "0-1" ? 2 : result === "1/2-1/2" ? 0 : undefined;
