import { readFileSync } from "node:fs";
import { packagePath } from "../../support/package-path.js";
import type { Board } from "../flat/board.js";
import type { Library } from "../flat/memory.js";
import { entryOf, hintOf, lowerOf, NO_BOUND, upperOf } from "../table.js";
import { identify, KEY_STONES, key, oriented, topStones } from "./key.js";

/** The book holds the result of every position with at most this many stones. */
export const BOOK_STONES = 8;

/*
 * The file is searched as it is, so that nothing need be decoded at the start. It is 32-bit words: where each
 * shelf begins, then the shelves. A key picks its shelf with 15 bits, and keeps the other 24 in its word, above
 * a byte for the entry. A shelf's words are sorted.
 */
const SHELF_BITS = 15;
const SHELVES = 1 << SHELF_BITS;
export const bookBytes = (entries: number): number => 4 * (SHELVES + 1 + entries);

const restOf = (heights: number, colours: number): number => ((heights >> SHELF_BITS) << KEY_STONES) | colours;
const shelfOf = (heights: number, rest: number): number =>
  (heights ^ (Math.imul(rest, 0x9e3779b1 | 0) >>> (32 - SHELF_BITS))) & (SHELVES - 1);

/** An entry's byte keeps whether the mover at least draws or wins, whether it at most draws or loses, and the move. */
const gradeOf = (bound: number): number => Math.max(-1, Math.min(1, bound)) + 1;
const boundOf = (grade: number): number => (grade === 0 ? -NO_BOUND : grade - 1);
const byteOf = (entry: number): number =>
  gradeOf(lowerOf(entry)) | (gradeOf(-upperOf(entry)) << 2) | ((hintOf(entry) + 1) << 4);

/**
 * Proven results of early 7x6 positions, and the moves that proved them. A position that is absent is unknown,
 * so a part of the book is as sound as the whole.
 */
export class Book implements Library {
  readonly stones = KEY_STONES;

  constructor(readonly words: Uint32Array) {}

  /** Makes a book of table entries, by their whole keys. */
  static of(entries: ReadonlyMap<number, number>): Book {
    const shelves: number[][] = Array.from({ length: SHELVES }, () => []);
    for (const [whole, entry] of entries) {
      const heights = Math.floor(whole / 2 ** KEY_STONES);
      const rest = restOf(heights, whole % 2 ** KEY_STONES);
      shelves[shelfOf(heights, rest)].push(rest * 256 + byteOf(entry));
    }
    const words = new Uint32Array(bookBytes(entries.size) / 4);
    words[0] = SHELVES + 1;
    for (const [index, shelf] of shelves.entries()) {
      words.set(Uint32Array.from(shelf).sort(), words[index]);
      words[index + 1] = words[index] + shelf.length;
    }
    return new Book(words);
  }

  /** What is known of a position, as a table entry: 0 if nothing. */
  entry(lo: number, hi: number, allLo: number, allHi: number): number {
    const { words } = this;
    identify(lo, hi, allLo, allHi);
    const rest = restOf(key.heights, key.colours);
    const shelf = shelfOf(key.heights, rest);
    for (let low = words[shelf], high = words[shelf + 1]; low < high; ) {
      const middle = (low + high) >> 1;
      const word = words[middle] | 0;
      if (word >>> 8 === rest)
        return entryOf(boundOf(word & 3), 0 - boundOf((word >> 2) & 3), oriented(((word >> 4) & 7) - 1), 0);
      if (word >>> 8 < rest) low = middle + 1;
      else high = middle;
    }
    return 0;
  }

  /** A lower bound on a position's score from those that lead to it: no move does better than its position's bound. */
  floorOf({ lo, hi, allLo, allHi }: Board): number {
    let floor = -NO_BOUND;
    for (const [topLo, topHi] of topStones(allLo, allHi)) {
      if ((topLo & lo) | (topHi & hi)) continue;
      const parent = this.entry(lo ^ allLo ^ topLo, hi ^ allHi ^ topHi, allLo ^ topLo, allHi ^ topHi);
      floor = Math.max(floor, 0 - upperOf(parent));
    }
    return floor;
  }
}

let shipped: Book | undefined;

export function shippedBook(): Book {
  if (!shipped) {
    const file = readFileSync(packagePath("src/solver/book-7x6.bin"));
    shipped = new Book(new Uint32Array(file.buffer, file.byteOffset, file.length / 4));
  }
  return shipped;
}
