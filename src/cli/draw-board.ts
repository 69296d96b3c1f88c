import { styleText } from "node:util";
import type { Position } from "../game/position.js";
import { visibleArea } from "../game/view.js";
import { axisText, rowLetter } from "../notation/stones.js";

export interface DrawOptions {
  colour: boolean;
  /** The terminal's width in characters, at which slices wrap. Default 80. */
  columns?: number | undefined;
}

/** An empty cell, Red and Yellow. The letters differ, so that colour is never the only clue. */
const FACES = [".", "R", "Y"];
const STYLES = ["dim", "red", "yellow"] as const;
const SLICE_GAP = "   ";

/** The lines of one slice, all `width` characters wide on the screen. */
function drawSlice(position: Position, slice: number, colour: boolean): { lines: string[]; width: number } {
  const { shape, cells, moves, variant } = position;
  const area = visibleArea(position);
  const deciding = new Set(position.decidingCells());
  const columns = Array.from({ length: area.columns }, (_, offset) => area.left + offset);
  const labels = columns.map((column) => axisText(column, shape.width, "centre"));
  const cellWidth = labels.some((label) => label.length > 2) ? 4 : 3;
  const margin = (text: string): string => (variant.entry.needsRow ? text.padEnd(2) : "");

  const drawCell = (index: number): string => {
    const face = FACES[cells[index]];
    const text = index === moves.at(-1) ? `(${face})` : deciding.has(index) ? `[${face}]` : ` ${face} `;
    const style = STYLES[cells[index]];
    const shown = colour
      ? styleText(deciding.has(index) ? [style, "inverse"] : style, text, { validateStream: false })
      : text;
    return " ".repeat(cellWidth - text.length) + shown;
  };

  const footer = margin("") + labels.map((label) => `${label} `.padStart(cellWidth)).join("");
  const title = shape.depth > 1 ? [` slice ${axisText(slice, shape.depth, "centre")}`] : [];
  const width = Math.max(footer.length, ...title.map((line) => line.length));
  const padding = " ".repeat(width - footer.length);
  const lines = title.map((line) => line.padEnd(width));
  for (let row = area.rows - 1; row >= 0; row--) {
    const drawn = columns.map((column) => drawCell(shape.indexOf(column, row, slice)));
    lines.push(margin(rowLetter(row)) + drawn.join("") + padding);
  }
  return { lines: [...lines, footer + padding], width };
}

/**
 * A position as text, without a final line break. The last stone is in `( )` and the rest of a line that
 * ended the game in `[ ]`. Columns and slices are labelled in centre notation.
 *
 * @example console.log(drawBoard(position, { colour: process.stdout.isTTY }));
 */
export function drawBoard(position: Position, { colour, columns = 80 }: DrawOptions): string {
  const slices = Array.from({ length: position.shape.depth }, (_, slice) => drawSlice(position, slice, colour));
  const widest = Math.max(...slices.map((slice) => slice.width));
  const abreast = Math.max(1, Math.floor((columns + SLICE_GAP.length) / (widest + SLICE_GAP.length)));
  const blocks: string[] = [];
  for (let first = 0; first < slices.length; first += abreast) {
    const group = slices.slice(first, first + abreast);
    const across = (at: number): string => group.map(({ lines }) => lines[at]).join(SLICE_GAP);
    blocks.push(group[0].lines.map((_, at) => across(at).trimEnd()).join("\n"));
  }
  if (!position.variant.goal.lineEnds) blocks.push(`Score: Red ${position.linesOf(1)}, Yellow ${position.linesOf(2)}`);
  return blocks.join("\n\n");
}
