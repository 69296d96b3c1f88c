import { styleText } from "node:util";
import type { Position } from "../game/position.js";
import { visibleArea } from "../game/view.js";
import { axisText, rowLetter } from "../notation/stones.js";

export interface DrawOptions {
  colour: boolean;
  /** The terminal's width in characters, at which slices wrap and a wide board closes up. Default 80. */
  columns?: number | undefined;
  /** Labels with the protocol's 0-based numbers instead of centre notation. */
  fromZero?: boolean | undefined;
}

/** An empty cell, Red and Yellow. The letters differ, so that colour is never the only clue. */
const FACES = [".", "R", "Y"];
const STYLES = ["dim", "red", "yellow"] as const;
const DEFAULT_COLUMNS = 80;
const SLICE_GAP = "   ";

/** The characters that a cell takes where neighbours share the gap between them. */
const TIGHT = 2;
/** There, only every so many columns have room for a label. */
const TIGHT_LABEL_STEP = 5;

/** The lines of one slice, all `width` characters wide on the screen. */
function drawSlice(position: Position, slice: number, options: DrawOptions): { lines: string[]; width: number } {
  const { shape, cells, moves, variant } = position;
  const area = visibleArea(position);
  const deciding = new Set(position.decidingCells());
  const columns = Array.from({ length: area.columns }, (_, offset) => area.left + offset);
  const labelOf = (index: number, count: number): string =>
    options.fromZero ? String(index) : axisText(index, count, "centre");
  const labels = columns.map((column) => labelOf(column, shape.width));
  const margin = (text: string): string => (variant.entry.needsRow ? text.padEnd(2) : "");
  const roomy = labels.some((label) => label.length > 2) ? 4 : 3;
  const cellWidth = margin("").length + roomy * columns.length <= (options.columns ?? DEFAULT_COLUMNS) ? roomy : TIGHT;

  const brackets = (index?: number): string =>
    index === undefined ? "  " : index === moves.at(-1) ? "()" : deciding.has(index) ? "[]" : "  ";
  const face = (index: number): string => {
    const [text, style] = [FACES[cells[index]], STYLES[cells[index]]];
    return options.colour
      ? styleText(deciding.has(index) ? [style, "inverse"] : style, text, { validateStream: false })
      : text;
  };
  /** What stands between two cells, either of which is missing at the edge. */
  const gap = (left?: number, right?: number): string => {
    const [closing, opening] = [brackets(left)[1], brackets(right)[0]];
    if (cellWidth === TIGHT) return opening === "(" || closing === " " ? opening : closing;
    if (right === undefined) return closing;
    return (left === undefined ? "" : closing) + opening.padStart(cellWidth - 2);
  };
  const drawRow = (row: number): string => {
    const indices = columns.map((column) => shape.indexOf(column, row, slice));
    const drawn = indices.map((index, at) => gap(indices[at - 1], index) + face(index));
    return margin(options.fromZero ? String(row) : rowLetter(row)) + drawn.join("") + gap(indices.at(-1));
  };

  // A label ends under its column's stones.
  let footer = "";
  const rowWidth = margin("").length + columns.length * cellWidth + (cellWidth === TIGHT ? 1 : 0);
  labels.forEach((label, at) => {
    const end = rowWidth - 1 - (columns.length - 1 - at) * cellWidth;
    const fits = cellWidth > TIGHT || (Number(label) % TIGHT_LABEL_STEP === 0 && label.length <= end);
    if (fits) footer += label.padStart(end - footer.length);
  });
  const title = shape.depth > 1 ? [` slice ${labelOf(slice, shape.depth)}`] : [];
  const width = Math.max(rowWidth, ...title.map((line) => line.length));
  const rows = Array.from({ length: area.rows }, (_, row) => drawRow(row) + " ".repeat(width - rowWidth)).reverse();
  return { lines: [...title.map((line) => line.padEnd(width)), ...rows, footer.padEnd(width)], width };
}

/**
 * A position as text, without a final line break. The last stone is in `( )` and the rest of a line that
 * ended the game in `[ ]`. Columns and slices are labelled in centre notation.
 *
 * @example console.log(drawBoard(position, { colour: process.stdout.isTTY }));
 */
export function drawBoard(position: Position, options: DrawOptions): string {
  const { columns = DEFAULT_COLUMNS } = options;
  const slices = Array.from({ length: position.shape.depth }, (_, slice) => drawSlice(position, slice, options));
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
