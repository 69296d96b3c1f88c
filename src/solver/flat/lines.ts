import { type Layout, rowsMask } from "./layout.js";
import { evaluate, scratchWords } from "./specialise.js";

/*
 * Finds lines by shifting the board. The shifts depend on the board's size and the line's length, and a loop over
 * them would cost several times as much, so this writes them out as expressions of `lo` and `hi`.
 */

/** The lines of one slope that start in a group of columns which fits a word, each marked at its left end. */
interface Family {
  /** The group's first cell, and its number of cells. */
  start: number;
  bits: number;
  slope: number;
  mask: number;
}

const times = <Item>(count: number, item: (index: number) => Item): Item[] =>
  Array.from({ length: count }, (_, index) => item(index));
const all = (terms: string[]): string => `(${terms.join(" & ")})`;
const any = (terms: string[]): string => `(${terms.join(" | ") || 0})`;
const several = (terms: string[]): string =>
  any(terms.slice(1).map((term, at) => all([term, any(terms.slice(0, at + 1))])));
const shifted = (term: string, left: number): string =>
  left === 0 ? term : left > 0 ? `(${term} << ${left})` : `(${term} >>> ${-left})`;

function familiesOf({ WIDTH, HEIGHT, CONNECT }: Layout): Family[] {
  const families: Family[] = [];
  const perWord = Math.floor(32 / HEIGHT);
  for (let column = 0; column <= WIDTH - CONNECT; column += perWord) {
    const columns = Math.min(perWord, WIDTH - CONNECT + 1 - column);
    for (const slope of [0, 1, -1]) {
      const endsOnBoard = (row: number): boolean =>
        row + slope * (CONNECT - 1) >= 0 && row + slope * (CONNECT - 1) < HEIGHT;
      const mask = rowsMask(columns, HEIGHT, endsOnBoard);
      if (mask !== 0) families.push({ start: column * HEIGHT, bits: columns * HEIGHT, slope, mask });
    }
  }
  return families;
}

/** Packs the families into few words, each shifted to where it meets no other. */
function packed(families: Family[]): (Family & { shift: number })[][] {
  const words: (Family & { shift: number })[][] = [];
  for (const family of families) {
    for (let word = 0; ; word++) {
      words[word] ??= [];
      const used = words[word].reduce((bits, { mask, shift }) => bits | (mask << shift), 0);
      const shift = times(Math.clz32(family.mask) + 1, (by) => (family.mask << by) & used).indexOf(0);
      if (shift < 0) continue;
      words[word].push({ ...family, shift });
      break;
    }
  }
  return words;
}

interface Finders {
  /** Leaves in `threats` the two halves of the cells that would complete a line. Mask them with the free cells. */
  findThreats(lo: number, hi: number): void;
  /** Non-zero if one half holds an upright line. */
  upright(half: number): number;
  /** Leaves in `sets`, from `at` on, the other lines that lie within these cells. Non-zero if there is one. */
  findLines(lo: number, hi: number, at: number): number;
  /** Likewise the lines with at least one of these cells, and after them those with at least two. */
  findStarted(lo: number, hi: number, at: number): void;
}

/** Room in `sets` for this many sets of lines. */
const SETS = 12;

export function linesOf(layout: Layout) {
  const { WIDTH, HEIGHT, CONNECT, SPLIT } = layout;
  const families = familiesOf(layout);
  const words = packed(families);
  const groups = families.filter(({ slope }) => slope === 0);

  /** Views of the board, each one column further right, put a line's cells side by side. */
  const views = groups.flatMap(({ start, bits }) =>
    times(CONNECT, (far) => {
      const from = start + far * HEIGHT;
      const halves = [from < SPLIT && shifted("lo", -from), from + bits > SPLIT && shifted("hi", SPLIT - from)];
      return `const view${start}_${far} = ${halves.filter(Boolean).join(" | ")};`;
    }),
  );
  const cellsOf = ({ start, slope }: Family): string[] =>
    times(CONNECT, (far) => shifted(`view${start}_${far}`, -slope * far));
  const gapsOf = (family: Family, far: number): string =>
    shifted(
      all([...cellsOf(family).toSpliced(far, 1), ...(family.slope ? [`${family.mask}`] : [])]),
      family.slope * far,
    );
  const gaps = groups.flatMap(({ start, bits }) =>
    times(CONNECT, (far) => ({
      name: `gap${start}_${far}`,
      value: any(families.filter((family) => family.start === start).map((family) => gapsOf(family, far))),
      from: start + far * HEIGHT,
      to: start + far * HEIGHT + bits,
    })),
  );
  /** The cells that have the rest of an upright line right below them. */
  const topping = (half: string): string =>
    CONNECT > HEIGHT
      ? "0"
      : all([
          ...times(CONNECT - 1, (far) => shifted(half, far + 1)),
          `${rowsMask(Math.ceil(WIDTH / 2), HEIGHT, (row) => row >= CONNECT - 1)}`,
        ]);
  const assign = (offset: number, combine: (cells: string[]) => string): string[] =>
    words.map((word, index) => {
      const parts = word.map((family) => shifted(all([combine(cellsOf(family)), `${family.mask}`]), family.shift));
      return `(sets[at + ${offset + index}] = ${any(parts)})`;
    });

  const threats = scratchWords(2);
  const sets = scratchWords(SETS * words.length);
  const finders = evaluate<Finders>(
    `return {
      findThreats(lo, hi) {
        ${views.join("")}
        ${gaps.map(({ name, value }) => `const ${name} = ${value};`).join("")}
        threats[0] = ${any([topping("lo"), ...gaps.filter(({ from }) => from < SPLIT).map(({ name, from }) => shifted(name, from))])};
        threats[1] = ${any([topping("hi"), ...gaps.filter(({ to }) => to > SPLIT).map(({ name, from }) => shifted(name, from - SPLIT))])};
      },
      upright: (half) => half & ${topping("half")},
      findLines(lo, hi, at) { ${views.join("")} return ${any(assign(0, all))}; },
      findStarted(lo, hi, at) { ${views.join("")} ${[...assign(0, any), ...assign(words.length, several)].join(";")} },
    };`,
    { threats, sets },
  );

  /** For each line, by its word and bit: its first cell and the step to the next. */
  const firstCell = new Int32Array(32 * words.length);
  const step = new Int32Array(32 * words.length);
  /** For each line: the two halves of its cells. */
  const lineCells = new Int32Array(64 * words.length);
  /** For each word and cell: the lines through the cell, and those that pass higher up through its column. */
  const through = new Int32Array(64 * words.length);
  const above = new Int32Array(64 * words.length);
  for (const [word, members] of words.entries()) {
    for (const { start, bits, slope, mask, shift } of members) {
      for (const bit of times(bits, Number).filter((each) => (mask >> each) & 1)) {
        firstCell[32 * word + bit + shift] = start + bit;
        step[32 * word + bit + shift] = HEIGHT + slope;
        for (const cell of times(CONNECT, (far) => start + bit + far * (HEIGHT + slope))) {
          lineCells[2 * (32 * word + bit + shift) + (cell < SPLIT ? 0 : 1)] |=
            1 << (cell < SPLIT ? cell : cell - SPLIT);
          through[64 * word + cell] |= 1 << (bit + shift);
          for (let below = cell - (cell % HEIGHT); below < cell; below++)
            above[64 * word + below] |= 1 << (bit + shift);
        }
      }
    }
  }
  return { ...finders, WORDS: words.length, threats, sets, firstCell, step, lineCells, through, above };
}

export type Lines = ReturnType<typeof linesOf>;
