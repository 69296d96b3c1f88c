import type { Rules } from "./rules.js";
import type { Cell } from "./types.js";

type Direction = readonly [columns: number, rows: number, slices: number];

/** One of each pair of opposite directions: 4 on a flat board, 13 in three dimensions. */
function directionsOf(depth: number): Direction[] {
  const units = [-1, 0, 1];
  return (depth > 1 ? units : [0])
    .flatMap((slices) => units.flatMap((rows) => units.map((columns): Direction => [columns, rows, slices])))
    .filter(([columns, rows, slices]) => columns + 3 * rows + 9 * slices > 0);
}

/** A board's geometry. Cells are numbered `(slice * height + row) * width + column`. */
export class Shape {
  readonly width: number;
  readonly height: number;
  readonly depth: number;
  readonly connect: number;
  readonly size: number;
  /** For each direction, the difference between the indices of neighbouring cells. */
  private readonly steps: Int32Array;
  /** For each cell and direction, how far a line through it can reach forwards, then backwards. */
  private readonly reach: Uint8Array;
  /**
   * A line through a cell has at least half its stones on one side of it. For each entry of `reach`, these are the
   * first and the last cell of that half, or the cell itself where the board ends before that.
   */
  private readonly halves: Int16Array;
  private cellList: readonly Cell[] | undefined;
  private allLines: readonly (readonly number[])[] | undefined;

  constructor({ width, height, depth, connect }: Rules) {
    this.width = width;
    this.height = height;
    this.depth = depth;
    this.connect = connect;
    this.size = width * height * depth;
    const directions = directionsOf(depth);
    this.steps = Int32Array.from(directions, ([columns, rows, slices]) => (slices * height + rows) * width + columns);
    this.reach = new Uint8Array(this.size * directions.length * 2);
    this.halves = new Int16Array(this.reach.length * 2);
    const half = connect >> 1;
    let at = 0;
    for (let index = 0; index < this.size; index++) {
      const { column, row, slice = 0 } = this.cellAt(index);
      for (const [direction, [columns, rows, slices]] of directions.entries()) {
        for (const sign of [1, -1]) {
          let far = sign;
          while (
            Math.abs(far) < connect &&
            this.indexOf(column + far * columns, row + far * rows, slice + far * slices) >= 0
          ) {
            far += sign;
          }
          const step = Math.abs(far) > half ? sign * this.steps[direction] : 0;
          this.halves[2 * at] = index + step;
          this.halves[2 * at + 1] = index + step * half;
          this.reach[at++] = Math.abs(far) - 1;
        }
      }
    }
  }

  /** The index of a cell, or −1 if it is off the board. */
  indexOf(column: number, row: number, slice = 0): number {
    const inside =
      column >= 0 && column < this.width && row >= 0 && row < this.height && slice >= 0 && slice < this.depth;
    return inside ? (slice * this.height + row) * this.width + column : -1;
  }

  cellAt(index: number): Cell {
    const column = index % this.width;
    const level = (index / this.width) | 0;
    return this.depth > 1
      ? { column, row: level % this.height, slice: (level / this.height) | 0 }
      : { column, row: level };
  }

  /** Every cell, by its index. All callers share these objects. */
  get allCells(): readonly Cell[] {
    this.cellList ??= Array.from({ length: this.size }, (_, index) => this.cellAt(index));
    return this.cellList;
  }

  /** How many lines a stone of `colour` at `index` completes, whatever that cell holds now. */
  linesThrough(cells: Uint8Array, index: number, colour: number): number {
    const { steps, reach, halves, connect } = this;
    let lines = 0;
    for (let direction = 0, at = index * steps.length * 2; direction < steps.length; direction++, at += 2) {
      // This rules most directions out with one branch, where counting would take several that are hard to predict.
      const ahead = cells[halves[2 * at]] & cells[halves[2 * at + 1]];
      const behind = cells[halves[2 * at + 2]] & cells[halves[2 * at + 3]];
      if (((ahead | behind) & colour) === 0) continue;
      const step = steps[direction];
      let run = 1;
      for (let left = reach[at], next = index + step; left > 0 && cells[next] === colour; left--, next += step) run++;
      for (let left = reach[at + 1], next = index - step; left > 0 && cells[next] === colour; left--, next -= step) {
        run++;
      }
      if (run >= connect) lines += run - connect + 1;
    }
    return lines;
  }

  /** Every run of `connect` cells: 69 on 7x6, 76 on 4x4x4. */
  get lines(): readonly (readonly number[])[] {
    if (this.allLines) return this.allLines;
    const lines: number[][] = [];
    for (let index = 0; index < this.size; index++) {
      this.steps.forEach((step, direction) => {
        if (this.reach[(index * this.steps.length + direction) * 2] === this.connect - 1) {
          lines.push(Array.from({ length: this.connect }, (_, far) => index + far * step));
        }
      });
    }
    this.allLines = lines;
    return lines;
  }
}
