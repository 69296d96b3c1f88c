import type { Diagnosis } from "../report.js";

/** Wrong ideas of `board`. They show as forfeits in some bots, and only as bad play in others. */
export const UPSIDE_DOWN: Diagnosis = {
  code: "upside-down",
  cause: "The bot reads the board upside down.",
  fix: "Row 0 is the bottom: board[0] fills first, and a column is full when its cell in the last row is taken. Reverse the rows if your code wants the top row first.",
};

export const TRANSPOSED: Diagnosis = {
  code: "transposed",
  cause: "The bot reads the board transposed, with rows and columns swapped.",
  fix: "Read board[row][column], not board[column][row]. Row 0 is the bottom.",
};
