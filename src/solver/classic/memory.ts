import * as bits from "./bitboard.js";
import * as opening from "./book.js";
import * as table from "./table.js";

// What the search knows of positions: the table, backed by the book.

const { mirrorLo, mirrorHi } = bits;
const { LANDMARK_STONES } = opening;
const { bucketOf, checkWord, merge, probe, store, touch, workOf } = table;

/** Proofs of this many nodes, as a logarithm, are worth a place in the book. */
const LANDMARK_WORK = 16;

/** Positions this late recur only soon after their search. They keep to the table's first 2 MiB, which stay cached. */
const LOCAL_STONES = 23;
const LOCAL_WORDS = 1 << 19;

let book = opening.EMPTY_BOOK;
let onLandmark: ((key: number, entry: number) => void) | undefined;

export function useBook(next: opening.Book): void {
  book = next;
}

/** Reports each costly proof of an early position from now on. */
export function watchLandmarks(listener: (key: number, entry: number) => void): void {
  onLandmark = listener;
}

/** Where the positions under study are filed: a check word, a bucket, and a word that `locate` touched. */
const places = new Int32Array(43 * 8 * 4);
/** Their keys, kept only for positions early enough for the book. */
const keys = new Float64Array(43 * 8);

/**
 * Files a position under `slot`, and returns whether as its mirror image, which only early positions meet.
 * It reads the bucket too: locating several positions before recalling any lets their cache misses overlap.
 */
export function locate(slot: number, keyLo: number, keyHi: number, stones: number): boolean {
  let lo = keyLo;
  let hi = keyHi;
  let mirrored = false;
  if (stones <= LANDMARK_STONES) {
    const imageLo = mirrorLo(lo, hi);
    const imageHi = mirrorHi(lo);
    mirrored = imageHi < hi || (imageHi === hi && imageLo < lo);
    if (mirrored) {
      lo = imageLo;
      hi = imageHi;
    }
    keys[slot] = hi * 2 ** 28 + lo;
  }
  const check = checkWord(lo, hi);
  const bucket = bucketOf(check, hi) & (stones >= LOCAL_STONES ? LOCAL_WORDS - 1 : -1);
  places[slot << 2] = check;
  places[(slot << 2) + 1] = bucket;
  places[(slot << 2) + 2] = touch(bucket);
  return mirrored;
}

/** The entry of a located position. */
export function recall(slot: number, stones: number): number {
  const entry = probe(places[(slot << 2) + 1], places[slot << 2]);
  return stones > LANDMARK_STONES ? entry : withBook(slot, entry);
}

function withBook(slot: number, entry: number): number {
  return merge(entry, book.entry(keys[slot]));
}

/** Replaces the entry of a located position. */
export function remember(slot: number, stones: number, entry: number): void {
  store(places[(slot << 2) + 1], places[slot << 2], entry);
  if (stones <= LANDMARK_STONES && workOf(entry) >= LANDMARK_WORK) onLandmark?.(keys[slot], entry);
}
