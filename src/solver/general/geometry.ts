import type { Lane } from "../../game/entry.js";
import { seededRandom } from "../../game/random.js";
import type { Cell } from "../../game/types.js";
import type { Variant } from "../../game/variant.js";
import { memoize } from "../../support/memoize.js";

/** A list for each cell, all in one array: that of cell `c` runs from `starts[c]` up to `starts[c + 1]`. */
export interface CellLists {
  readonly starts: Int32Array;
  readonly items: Int32Array;
}

/** For each cell, which of the groups hold it. */
function holders(size: number, groups: readonly (readonly number[])[]): CellLists {
  const lists: number[][] = Array.from({ length: size }, () => []);
  for (const [index, group] of groups.entries()) for (const cell of group) lists[cell].push(index);
  const starts = new Int32Array(size + 1);
  for (const [cell, list] of lists.entries()) starts[cell + 1] = starts[cell] + list.length;
  return { starts, items: Int32Array.from(lists.flat()) };
}

const cellsOf = ({ start, step, length }: Lane): number[] => Array.from({ length }, (_, far) => start + far * step);

/** Reflections that leave the rules as they are, each as the image of every cell. */
function reflectionsOf({ shape, rules }: Variant): Int32Array[] {
  const { width, height, depth } = shape;
  const reflections: [boolean, (cell: Required<Cell>) => [number, number, number]][] = [
    [true, ({ column, row, slice }) => [width - 1 - column, row, slice]],
    [rules.entry !== "top", ({ column, row }) => [column, height - 1 - row, 0]],
    [rules.entry === "four-sides" && width === height, ({ column, row }) => [row, column, 0]],
    [depth > 1, ({ column, row, slice }) => [column, row, depth - 1 - slice]],
    [depth > 1 && depth === width, ({ column, row, slice }) => [slice, row, column]],
  ];
  return reflections
    .filter(([applies]) => applies)
    .map(([, image]) => Int32Array.from(shape.allCells, (cell) => shape.indexOf(...image({ slice: 0, ...cell }))));
}

/** What the general search needs of a variant, as flat arrays. */
export const geometryOf = memoize(
  (variant: Variant) => {
    const { rules, shape, entry } = variant;
    const random = seededRandom(rules.name);
    const keysFor = (count: number): Int32Array => Int32Array.from({ length: 3 * count }, () => random() * 2 ** 32);
    return {
      linesAt: holders(shape.size, shape.lines),
      /** The cells of each line, one line's after another's. */
      lineCells: Int32Array.from(shape.lines.flat()),
      lanesAt: holders(shape.size, entry.lanes.map(cellsOf)),
      laneStep: Int32Array.from(entry.lanes, ({ step }) => step),
      /** The cell that would follow a lane's last. */
      laneEnd: Int32Array.from(entry.lanes, ({ start, step, length }) => start + step * length),
      /** 1 for the cells of the top row and of every second one below it, which are called even. */
      isEven: Uint8Array.from(shape.allCells, ({ row }) => (shape.height - row) & 1),
      reflections: reflectionsOf(variant),
      /** Three random words for the empty board, for each cell, and for each line and side. */
      emptyKey: keysFor(1),
      cellKeys: keysFor(shape.size),
      lineKeys: keysFor(2 * shape.lines.length),
    };
  },
  (variant) => variant.rules.name,
);

export type Geometry = ReturnType<typeof geometryOf>;
