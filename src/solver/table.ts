/*
 * The table of proven bounds, which serves all rules. A position is known by a key of three words. A bucket is
 * two slots, each a key and its entry. Threads may share a table without locks: the key is stored xor the entry,
 * so a half-written slot has a key that is as good as random.
 */

import { threadId } from "node:worker_threads";

const BUCKET_WORDS = 8;
export const MIN_TABLE_BYTES = 2 * 2 ** 20;
const MAX_BYTES = 2 ** 32;
/** The buckets of half a MiB, as a logarithm. */
const LATE_BITS = 14;
/** The least room for middle-game positions, unless the whole table is smaller. */
const MIDDLE_BYTES = 4 * 2 ** 20;
/** The default size, for each thread. */
export const TABLE_BYTES = 64 * 2 ** 20;

let words: Int32Array = new Int32Array(0);
let bucketShift = 0;
let firstLateBucket = 0;
let middleBits = 0;

/** Makes this memory the thread's table. Its size must be a power of two, from 2 MiB to 4 GiB. */
export function useTable(memory: ArrayBufferLike): void {
  const bytes = memory.byteLength;
  if (!Number.isInteger(Math.log2(bytes)) || bytes < MIN_TABLE_BYTES || bytes > MAX_BYTES)
    throw new RangeError("The solver's table must be a power of two from 2 to 4096 MiB.");
  words = new Int32Array(memory);
  bucketShift = (32 - Math.log2(words.length / BUCKET_WORDS)) | 0;
  firstLateBucket = (threadId << LATE_BITS) & (words.length / BUCKET_WORDS - 1);
  middleBits = ~(-1 >>> Math.min(4, Math.max(0, Math.log2(bytes / MIDDLE_BYTES))));
}

/** Gives the thread a table of its own unless it has one. The system backs only the pages that get used. */
export function ensureTable(): void {
  if (words.length === 0) useTable(new ArrayBuffer(TABLE_BYTES));
}

/** Late positions recur only soon after their search. Each thread keeps them to half a MiB, to fit its cache. */
export const bucketOf = (hash: number, late: boolean): number =>
  (late ? firstLateBucket | (hash >>> (32 - LATE_BITS)) : hash >>> bucketShift) << 3;

/** Sends a middle-game position to the table's last sixteenth, so that a short search touches little memory. */
export const middleHash = (hash: number): number => hash | middleBits;

/** No score is further from 0. */
export const NO_BOUND = 1024;

// An entry is busy (1 bit), work (4), hint + 1 (5), 1024 - upper (11), lower + 1024 (11). Zero says nothing.
export const lowerOf = (entry: number): number => (entry & 2047) - 1024;
export const upperOf = (entry: number): number => 1024 - ((entry >> 11) & 2047);
/** The move that proved the lower bound, as a number up to 30 whose meaning the search chooses, or -1. */
export const hintOf = (entry: number): number => ((entry >> 22) & 31) - 1;
export const workOf = (entry: number): number => (entry >> 27) & 15;
export const entryOf = (lower: number, upper: number, hint: number, work: number): number =>
  Math.min(2047, lower + 1024) | (Math.min(2047, 1024 - upper) << 11) | ((hint + 1) << 22) | (work << 27);

/** Marks a position that a thread is searching. Others take it last, so that they share the work. */
export const BUSY = 1 << 31;

/** An entry after a search for `goal` that gave `score` and took so many nodes. Work is their logarithm to base 4. */
export function learn(entry: number, score: number, goal: number, hint: number, nodes: number): number {
  const work = Math.min(15, Math.max(workOf(entry), (33 - Math.clz32(nodes)) >> 1));
  return score >= goal
    ? entryOf(score, upperOf(entry), hint, work)
    : entryOf(lowerOf(entry), score, hintOf(entry), work);
}

/** All that two entries of one position say. The hint goes with the better lower bound. */
export function merge(a: number, b: number): number {
  const higher = lowerOf(a) > lowerOf(b) ? a : b;
  const upper = Math.min(upperOf(a), upperOf(b));
  return entryOf(lowerOf(higher), upper, hintOf(higher), Math.max(workOf(a), workOf(b))) | ((a | b) & BUSY);
}

/** Reads a bucket ahead of its use, so that the cache misses of several overlap. */
export function touch(bucket: number): number {
  return words[bucket];
}

export function probe(bucket: number, a: number, b: number, c: number): number {
  const table = words;
  for (let at = bucket; at <= bucket + 4; at += 4) {
    const entry = table[at + 3];
    if ((table[at] ^ entry) === a && (table[at + 1] ^ entry) === b && (table[at + 2] ^ entry) === c) return entry;
  }
  return 0;
}

/** The first slot keeps the costlier result; the second takes whatever comes. */
export function store(bucket: number, a: number, b: number, c: number, entry: number): void {
  const table = words;
  const first = table[bucket + 3];
  let at = bucket;
  if ((table[at] ^ first) !== a || (table[at + 1] ^ first) !== b || (table[at + 2] ^ first) !== c) {
    if (workOf(entry) < workOf(first)) at += 4;
    else {
      table[at + 4] = table[at];
      table[at + 5] = table[at + 1];
      table[at + 6] = table[at + 2];
      table[at + 7] = first;
    }
  }
  table[at] = a ^ entry;
  table[at + 1] = b ^ entry;
  table[at + 2] = c ^ entry;
  table[at + 3] = entry;
}
