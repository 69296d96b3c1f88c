// Which rows of a class list are people who have an invitation already, and which are only their namesakes.
import type { StoredInvitation } from "../store/invitations.js";

type Listed = Pick<StoredInvitation, "label"> & Partial<Pick<StoredInvitation, "cells">>;

type Found = (StoredInvitation | undefined)[];

/** The stored lists of which this is a new edition. It has most of their people, and a single one proves nothing. */
function listsRevisedBy(listed: Listed[], unchanged: Found, stored: StoredInvitation[]): Set<number> {
  const codes = new Set(unchanged.map((known) => known?.code));
  const labels = new Set(listed.flatMap(({ label }, at) => (unchanged[at] ? [] : label)));
  const counts = new Map<number, { kept: number; all: number }>();
  for (const { code, label, list } of stored) {
    const { kept = 0, all = 0 } = counts.get(list) ?? {};
    counts.set(list, { kept: kept + Number(codes.has(code) || labels.has(label)), all: all + 1 });
  }
  const revised = [...counts].filter(([, { kept, all }]) => Math.min(kept, listed.length) > Math.max(1, all / 2));
  return new Set(revised.map(([list]) => list));
}

function isPartOf({ cells: part = [] }: Listed, { cells: whole = [] }: Listed): boolean {
  const values = new Set(whole.map(([, cell]) => cell));
  return part.every(([, cell]) => cell === "" || values.has(cell));
}

/**
 * Each row's stored invitation, if it has one: that of the very same row, or else one with its label from an earlier
 * edition of this list, or else one with its label and no cell that says otherwise.
 */
export function storedFor(listed: Listed[], stored: StoredInvitation[]): Found {
  let found: Found = [];
  function match(keyOf: (row: Listed) => string, fits: (known: StoredInvitation, row: Listed) => boolean): void {
    const taken = new Set(found);
    const free = new Map<string, StoredInvitation[]>();
    for (const each of stored.filter((known) => !taken.has(known))) {
      if (!free.has(keyOf(each))) free.set(keyOf(each), []);
      free.get(keyOf(each))?.push(each);
    }
    found = listed.map((row, at) => {
      if (found[at]) return found[at];
      const candidates = free.get(keyOf(row)) ?? [];
      const place = candidates.findIndex((known) => fits(known, row));
      return place < 0 ? undefined : candidates.splice(place, 1)[0];
    });
  }
  const labelOf = ({ label }: Listed): string => label;
  match(
    ({ label, cells }) => JSON.stringify([label, cells]),
    () => true,
  );
  const revised = listsRevisedBy(listed, found, stored);
  match(labelOf, ({ list }) => revised.has(list));
  match(labelOf, (known, row) => isPartOf(known, row) || isPartOf(row, known));
  return found;
}
