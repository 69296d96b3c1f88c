/*
 * A record says how a cell has lately fared for a player. A move that settled a nearby position tends to settle this
 * one too, and to lead to positions that the table knows.
 */

/** Records lie between -1024 and 1024. The latest outcome counts for a sixteenth. */
export const rewarded = (record: number, reached: boolean): number =>
  record + (((reached ? 1024 : -1024) - record) >> 4);

/** What a record adds to a rating: at most `weight`. */
export const weighRecord = (record: number, weight: number): number => Math.imul(record, weight) >> 10;
