import type { Position } from "./position.js";

/** The part of the board worth drawing, counted from column `left` and the bottom row. */
export interface VisibleArea {
  left: number;
  columns: number;
  rows: number;
}

const MARGIN = 2;

/** The whole board or, on an unbounded one, the played area and a margin around it. */
export function visibleArea({ rules, shape, moves, variant }: Position): VisibleArea {
  if (!rules.unbounded) return { left: 0, columns: rules.width, rows: rules.height };
  const played = [...variant.forcedStart, ...moves].map((index) => shape.cellAt(index));
  const columns = played.map((cell) => cell.column);
  const left = Math.max(0, Math.min(...columns) - MARGIN);
  const right = Math.min(rules.width - 1, Math.max(...columns) + MARGIN);
  const top = Math.min(rules.height - 1, Math.max(...played.map((cell) => cell.row)) + MARGIN);
  return { left, columns: right - left + 1, rows: top + 1 };
}
