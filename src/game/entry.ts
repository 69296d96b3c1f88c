import type { Rules } from "./rules.js";
import type { Shape } from "./shape.js";

/** A path that a stone is thrown along. It comes to rest on the first free cell from `start`. */
export interface Lane {
  readonly start: number;
  readonly step: number;
  readonly length: number;
}

const times = (count: number, lane: (index: number) => Lane): Lane[] =>
  Array.from({ length: count }, (_, index) => lane(index));

const reversed = ({ start, step, length }: Lane): Lane => ({ start: start + step * (length - 1), step: -step, length });

const bothWays = (lanes: Lane[]): Lane[] => lanes.flatMap((lane) => [lane, reversed(lane)]);

const columns = ({ width, height, depth }: Shape): Lane[] =>
  times(width * depth, (index) => ({
    start: Math.floor(index / width) * width * height + (index % width),
    step: width,
    length: height,
  }));

const rows = ({ width, height }: Shape): Lane[] =>
  times(height, (row) => ({ start: row * width, step: 1, length: width }));

const LANES: Record<Rules["entry"], (shape: Shape) => Lane[]> = {
  top: columns,
  "two-sides": (shape) => bothWays(columns(shape)),
  "four-sides": (shape) => bothWays([...columns(shape), ...rows(shape)]),
};

/** The first free cell of a lane, or −1 if it is full. */
export function restingCell(cells: Uint8Array, { start, step, length }: Lane): number {
  for (let left = length, index = start; left > 0; left--, index += step) if (cells[index] === 0) return index;
  return -1;
}

/** Says in which cells a stone may land. */
export class Entry {
  readonly lanes: readonly Lane[];
  /** Whether a column can offer several cells, so that a move must name its row. */
  readonly needsRow: boolean;
  private readonly lanesThrough: Lane[][];
  private readonly byColumn: (one: number, other: number) => number;

  constructor(rules: Rules, shape: Shape) {
    this.lanes = LANES[rules.entry](shape);
    this.lanesThrough = Array.from({ length: shape.size }, () => []);
    for (const lane of this.lanes) {
      for (let far = 0; far < lane.length; far++) this.lanesThrough[lane.start + far * lane.step].push(lane);
    }
    this.needsRow = this.lanesThrough[0].length > 1;
    this.byColumn = (one, other) => (one % shape.width) - (other % shape.width) || one - other;
  }

  /** The cells that a stone can reach, each listed once, ordered by slice, column and row. */
  openCells(cells: Uint8Array): number[] {
    const open: number[] = [];
    for (const lane of this.lanes) {
      const index = restingCell(cells, lane);
      if (index >= 0 && !(this.needsRow && open.includes(index))) open.push(index);
    }
    return this.needsRow ? open.sort(this.byColumn) : open;
  }

  isOpen(cells: Uint8Array, index: number): boolean {
    if (cells[index] !== 0) return false;
    for (const lane of this.lanesThrough[index]) if (restingCell(cells, lane) === index) return true;
    return false;
  }
}
