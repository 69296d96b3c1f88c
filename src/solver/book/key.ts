/*
 * A 7x6 position of up to 16 stones as two small numbers: the height of each column in unary (23 bits), and a bit
 * for each stone, set for the mover's. Of a position and its mirror image, the one with the smaller numbers stands
 * for both.
 */

const WIDTH = 7;
const HEIGHT = 6;
const LO_COLUMNS = 4;
const COLUMN = (1 << HEIGHT) - 1;
/** Positions with more stones have no key. */
export const KEY_STONES = 16;

/** What `identify` found. */
export const key = { heights: 0, colours: 0, mirrored: false };

/** Leaves a position's key in `key`. */
export function identify(lo: number, hi: number, allLo: number, allHi: number): void {
  let heights = 0;
  let colours = 0;
  let imageHeights = 0;
  let imageColours = 0;
  for (let column = 0, stones = 0; column < WIDTH; column++) {
    const shift = HEIGHT * (column % LO_COLUMNS);
    const own = ((column < LO_COLUMNS ? lo : hi) >> shift) & COLUMN;
    const height = 32 - Math.clz32(((column < LO_COLUMNS ? allLo : allHi) >> shift) & COLUMN);
    heights = (heights << (height + 1)) | (1 << height);
    colours = (colours << height) | own;
    imageHeights |= 1 << (stones + column + height);
    imageColours |= own << stones;
    stones += height;
  }
  key.mirrored = imageHeights < heights || (imageHeights === heights && imageColours < colours);
  key.heights = key.mirrored ? imageHeights : heights;
  key.colours = key.mirrored ? imageColours : colours;
}

/** A column of the position last identified as one of the position that its key describes, or back. -1 stays. */
export const oriented = (column: number): number => (key.mirrored && column >= 0 ? WIDTH - 1 - column : column);

/** The key last found, as one number. */
export const wholeKey = (): number => key.heights * 2 ** KEY_STONES + key.colours;

/** The top stone of each column that has one, as two halves. */
export function topStones(allLo: number, allHi: number): [number, number][] {
  const tops: [number, number][] = [];
  for (let column = 0; column < WIDTH; column++) {
    const stones = (column < LO_COLUMNS ? allLo : allHi) & (COLUMN << (HEIGHT * (column % LO_COLUMNS)));
    const top = 1 << (31 - Math.clz32(stones));
    if (stones !== 0) tops.push(column < LO_COLUMNS ? [top, 0] : [0, top]);
  }
  return tops;
}
