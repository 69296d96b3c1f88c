import type { Rating } from "./fit.js";

type Row = Rating & { pinned?: boolean | undefined };

/**
 * The ratings as a ladder should see them. It favours opponents with wide intervals, so it would never choose the
 * anchor, whose games narrow everyone's. The anchor is therefore given the mean width of the others.
 */
export function forPairing<Given extends Row>(rows: Given[]): Given[] {
  const error = rows.reduce((sum, { low, high }) => sum + (high - low) / 2, 0) / Math.max(1, rows.length - 1);
  return rows.map((row) => (row.pinned ? { ...row, low: row.rating - error, high: row.rating + error } : row));
}

/** Undoes `forPairing`. */
export const asShown = <Given extends Row>(row: Given): Given =>
  row.pinned ? { ...row, low: row.rating, high: row.rating } : row;
