import { deflateSync, inflateSync } from "node:zlib";

/** The book holds the result of every position with at most this many stones. */
export const BOOK_STONES = 8;
/** Up to this many stones it also holds the positions that cost its generator most. */
export const LANDMARK_STONES = 16;

const ENTRY_BYTES = 2;
const RECORD_BYTES = ENTRY_BYTES + 7;
/** All of a table entry but its work. */
const ENTRY_MASK = 0x7fff;

/**
 * Proven bounds and the moves that proved them, by position. A position that is absent is unknown,
 * so a part of the book is as sound as the whole.
 */
export class Book {
  readonly #keys: Float64Array;
  readonly #entries: Uint16Array;

  private constructor(keys: Float64Array, entries: Uint16Array) {
    this.#keys = keys;
    this.#entries = entries;
  }

  /** Makes a book of table entries, by the keys that `identify` gives. */
  static of(entries: ReadonlyMap<number, number>): Book {
    const keys = Float64Array.from(entries.keys()).sort();
    return new Book(
      keys,
      Uint16Array.from(keys, (key) => (entries.get(key) ?? 0) & ENTRY_MASK),
    );
  }

  /** Reads what `encode` wrote. */
  static decode(file: Uint8Array): Book {
    const bytes = inflateSync(file);
    const size = bytes.length / RECORD_BYTES;
    const keys = new Float64Array(size);
    const entries = new Uint16Array(size);
    for (let i = 0, key = 0; i < size; i++) {
      let gap = 0;
      for (let plane = RECORD_BYTES - 1; plane >= ENTRY_BYTES; plane--) gap = gap * 256 + bytes[plane * size + i];
      key += gap;
      keys[i] = key;
      entries[i] = bytes[2 * i] | (bytes[2 * i + 1] << 8);
    }
    return new Book(keys, entries);
  }

  /** The entries, then the gaps between keys, one plane for each of their bytes, all deflated. */
  encode(): Uint8Array {
    const size = this.#keys.length;
    const bytes = new Uint8Array(size * RECORD_BYTES);
    for (let i = 0; i < size; i++) {
      bytes[2 * i] = this.#entries[i] & 0xff;
      bytes[2 * i + 1] = this.#entries[i] >> 8;
      let gap = this.#keys[i] - (i > 0 ? this.#keys[i - 1] : 0);
      for (let plane = ENTRY_BYTES; plane < RECORD_BYTES; plane++, gap = Math.floor(gap / 256))
        bytes[plane * size + i] = gap % 256;
    }
    return deflateSync(bytes, { level: 9 });
  }

  /** What is known of a position, as a table entry: 0 if nothing. */
  entry(key: number): number {
    const keys = this.#keys;
    let low = 0;
    for (let high = keys.length; low < high; ) {
      const middle = (low + high) >> 1;
      if (keys[middle] < key) low = middle + 1;
      else high = middle;
    }
    return low < keys.length && keys[low] === key ? this.#entries[low] : 0;
  }
}

export const EMPTY_BOOK = Book.of(new Map());
