import type * as table from "../table.js";
import type { Bitboard } from "./bitboard.js";
import type { Board } from "./board.js";
import type { Layout } from "./layout.js";

/** What is known of early positions before any search, and who wants to hear of their proofs. */
export interface Library {
  /** Positions with more stones are not asked about. */
  readonly stones: number;
  /** A table entry, whose hint is a column. */
  entry(lo: number, hi: number, allLo: number, allHi: number): number;
  /** Hears of each finished search: its result, and how many nodes it took. */
  learn?(board: Board, goal: number, proof: { score: number; column: number }, nodes: number): void;
}

/** What the search knows of positions: the table, backed by a library. Call it through `specialise`. */
export function memoryOf(parts: Layout & Bitboard & typeof table & { SLOTS: number; salt: Int32Array }) {
  const { BOARD_LO, BOARD_HI, TOP, SLOTS, salt, landing, bucketOf, middleHash, touch, probe, store } = parts;
  /** With at most this many free cells a position counts as late, or as middle game. */
  const LATE_CELLS = 17;
  const MIDDLE_CELLS = 22;

  /** For each position under study: its key, its bucket, and a word that `locate` touched. */
  const places = new Int32Array(SLOTS * 8);

  /** Files a position under `slot`. Locating several before recalling any lets their cache misses overlap. */
  function locate(slot: number, lo: number, hi: number, allLo: number, allHi: number, left: number): void {
    // The key is the mover's stones, a marker on top of each column, and which columns have no room for one.
    const a = (lo | (landing(allLo) & BOARD_LO)) ^ salt[0];
    const b = (hi | (landing(allHi) & BOARD_HI)) ^ salt[1];
    const c = ((allLo & TOP) | ((allHi & TOP) >>> 1)) ^ salt[2];
    const mixed = Math.imul(a, 0x2c1b3c6d) ^ b;
    const hash = Math.imul((mixed ^ (mixed >>> 15)) + c, 0x9e3779b1 | 0);
    const late = left <= LATE_CELLS;
    const bucket = bucketOf(late || left > MIDDLE_CELLS ? hash : middleHash(hash), late);
    const at = slot << 3;
    places[at] = a;
    places[at + 1] = b;
    places[at + 2] = c;
    places[at + 3] = bucket;
    places[at + 4] = touch(bucket);
  }

  /** The entry of a located position. */
  function recall(slot: number): number {
    const at = slot << 3;
    return probe(places[at + 3], places[at], places[at + 1], places[at + 2]);
  }

  /** Replaces the entry of a located position. */
  function remember(slot: number, entry: number): void {
    const at = slot << 3;
    store(places[at + 3], places[at], places[at + 1], places[at + 2], entry);
  }

  return { locate, recall, remember };
}

export type Memory = ReturnType<typeof memoryOf>;
