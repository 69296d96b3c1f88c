import type { PageQuery } from "./api.js";

/** A cursor is the key of the last row shown, which clients must treat as opaque. */
export const cursorOf = (position: number | undefined): string | null =>
  position === undefined ? null : String(position);

export const positionOf = ({ cursor }: PageQuery): number | undefined =>
  cursor === undefined ? undefined : Number(cursor);
