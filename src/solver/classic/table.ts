/*
 * The table of proven bounds. A bucket is two slots of two words: a check word and the entry. The
 * check word and the bucket's number together determine the position, so there are no false hits.
 * Threads may share a table without locks: the check word is stored xor the entry, so a
 * half-written slot has a check word that is as good as random.
 */

/** The smallest table whose bucket numbers tell all positions apart: 2 MiB. */
const MIN_BUCKET_BITS = 17;
const BUCKET_BYTES = 16;
/** The default size, for each thread. */
export const TABLE_BYTES = 64 * 2 ** 20;

let words: Int32Array = new Int32Array(0);
let bucketShift = 0;

/** Makes this memory the thread's table. Its size must be a power of two, from 2 MiB to 4 GiB. */
export function useTable(memory: ArrayBufferLike): void {
  const bucketBits = Math.log2(memory.byteLength / BUCKET_BYTES);
  if (!Number.isInteger(bucketBits) || bucketBits < MIN_BUCKET_BITS || bucketBits > 28)
    throw new RangeError("The solver's table must be a power of two from 2 to 4096 MiB.");
  words = new Int32Array(memory);
  bucketShift = (32 - bucketBits) | 0;
}

/** Gives the thread a table of its own unless it has one. The system backs only the pages that get used. */
export function ensureTable(): void {
  if (words.length === 0) useTable(new ArrayBuffer(TABLE_BYTES));
}

export function checkWord(keyLo: number, keyHi: number): number {
  return (keyLo | (keyHi << 28)) ^ Math.imul(keyHi >> 4, 0x2c1b3c6d);
}

export function bucketOf(check: number, keyHi: number): number {
  return ((Math.imul(check ^ (check >>> 15), 0x9e3779b1 | 0) >>> bucketShift) ^ (keyHi >> 4)) << 2;
}

/** Beyond every score. */
export const NO_BOUND = 32;

// An entry is work (5 bits), column + 1 (3), 32 - upper (6), lower + 32 (6). Zero says nothing.
export const lowerOf = (entry: number): number => (entry & 63) - 32;
export const upperOf = (entry: number): number => 32 - ((entry >> 6) & 63);
/** The column that proved the lower bound, or -1. */
export const columnOf = (entry: number): number => ((entry >> 12) & 7) - 1;
/** The logarithm of the nodes that the entry took. */
export const workOf = (entry: number): number => entry >> 15;
export const entryOf = (lower: number, upper: number, column: number, work: number): number =>
  (lower + 32) | ((32 - upper) << 6) | ((column + 1) << 12) | (work << 15);

/** All that two entries of one position say. The column goes with the better lower bound. */
export function merge(a: number, b: number): number {
  const higher = lowerOf(a) > lowerOf(b) ? a : b;
  const upper = Math.min(upperOf(a), upperOf(b));
  return entryOf(lowerOf(higher), upper, columnOf(higher), Math.max(workOf(a), workOf(b)));
}

export function touch(bucket: number): number {
  return words[bucket];
}

export function probe(bucket: number, check: number): number {
  const table = words;
  const first = table[bucket + 1];
  if ((table[bucket] ^ first) === check) return first;
  const second = table[bucket + 3];
  return (table[bucket + 2] ^ second) === check ? second : 0;
}

/** The first slot keeps the costlier result; the second takes whatever comes. */
export function store(bucket: number, check: number, entry: number): void {
  const table = words;
  const first = table[bucket + 1];
  if ((table[bucket] ^ first) !== check) {
    if (entry >> 15 < first >> 15) {
      table[bucket + 2] = check ^ entry;
      table[bucket + 3] = entry;
      return;
    }
    table[bucket + 2] = table[bucket];
    table[bucket + 3] = first;
  }
  table[bucket] = check ^ entry;
  table[bucket + 1] = entry;
}
