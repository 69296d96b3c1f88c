import { restingCell } from "../../game/entry.js";
import type { Position } from "../../game/position.js";
import { type VisibleArea, visibleArea } from "../../game/view.js";

/** A cell's side in the board's drawing. */
export const CELL = 100;

const LEAST = { columns: 9, rows: 6 };

/** The visible area, widened so that the first stones of an unbounded game do not fill the screen. */
export function drawnArea(position: Position): VisibleArea {
  const { width, height } = position.rules;
  const area = visibleArea(position);
  const columns = Math.min(width, Math.max(area.columns, LEAST.columns));
  const left = Math.max(0, Math.min(width - columns, area.left - ((columns - area.columns) >> 1)));
  return { left, columns, rows: Math.min(height, Math.max(area.rows, LEAST.rows)) };
}

export type Side = "top" | "bottom" | "left" | "right";

/** The side from which the last stone was thrown in. */
export function entrySide({ cells, moves, variant }: Position): Side {
  const index = moves[moves.length - 1];
  const before = cells.slice().fill(0, index, index + 1);
  const step = variant.entry.lanes.find((lane) => restingCell(before, lane) === index)?.step ?? variant.shape.width;
  if (Math.abs(step) === variant.shape.width) return step > 0 ? "top" : "bottom";
  return step > 0 ? "right" : "left";
}

/** The lines that either colour has completed. */
export function completeLines(position: Position): (readonly number[])[] {
  const { cells, shape } = position;
  if (position.linesOf(1) + position.linesOf(2) === 0) return [];
  return shape.lines.filter((line) => cells[line[0]] !== 0 && line.every((index) => cells[index] === cells[line[0]]));
}

/** The board's face: a rectangle with a hole for each cell. Stones fall behind it. */
export function facePath({ columns, rows }: VisibleArea): string {
  const row = `${"a40 40 0 0 0 80 0a40 40 0 0 0-80 0zm100 0".repeat(columns)}`;
  const holes = Array.from({ length: rows }, (_, at) => `M10 ${CELL * at + CELL / 2}${row}`);
  return `M-3-3H${CELL * columns + 3}V${CELL * rows + 3}H-3z${holes.join("")}`;
}
