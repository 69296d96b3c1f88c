import type { OpenSlots } from "../formats/open-slots.js";

/** Two entrants that have games to play. `ids[slot % 2]` plays Red. */
export interface OpenPairing {
  ids: readonly [number, number];
  open: number;
  /** The first slot that has never been handed out. */
  cursor: number;
}

/** Hands out the slots of a round that are neither played nor in play. */
export class Schedule {
  /** Each entrant's place in `slots.ids`. */
  private readonly places: Map<number, number>;
  private readonly dropped = new Set<number>();
  /** How many open slots each pairing with a dropped entrant has. */
  private readonly setAside = new Map<number, number>();

  constructor(private readonly slots: OpenSlots) {
    this.places = new Map(slots.ids.map((id, at) => [id, at]));
  }

  get entrants(): number[] {
    return this.slots.ids;
  }

  get isEmpty(): boolean {
    return this.slots.totals.every((open) => open === 0);
  }

  /** Pairings of two free bots. Those furthest behind come first, which keeps the table even and the tail short. */
  *candidates(isFree: (id: number) => boolean): Generator<OpenPairing> {
    const { ids, totals, counts, cursors } = this.slots;
    const free = [...this.places.values()].filter((at) => totals[at] > 0 && isFree(ids[at]));
    for (const one of free.sort((a, b) => totals[b] - totals[a])) {
      const row = one * ids.length;
      let best = one;
      for (const other of free) if (counts[row + other] > counts[row + best]) best = other;
      if (best === one) continue;
      const [first, second] = [Math.min(one, best), Math.max(one, best)];
      yield { ids: [ids[first], ids[second]], open: counts[row + best], cursor: cursors[first * ids.length + second] };
    }
  }

  take([one, other]: OpenPairing["ids"], most: number): number[] {
    const { counts, cursors, owed } = this.slots;
    const key = this.keyOf(one, other);
    const count = Math.min(most, counts[key]);
    const taken = owed.get(key)?.splice(0, count) ?? [];
    if (owed.get(key)?.length === 0) owed.delete(key);
    while (taken.length < count) taken.push(cursors[key]++);
    this.change(key, -count);
    return taken;
  }

  giveBack([one, other]: OpenPairing["ids"], slots: number[]): void {
    const key = this.keyOf(one, other);
    if (slots.length === 0) return;
    this.slots.owed.set(key, [...slots, ...(this.slots.owed.get(key) ?? [])]);
    this.change(key, slots.length);
    if (this.dropped.has(one) || this.dropped.has(other)) this.putAside(key);
  }

  /** Leaves all of an entrant's slots unplayed, unless it is restored. */
  drop(id: number): void {
    this.dropped.add(id);
    for (const other of this.places.keys()) this.putAside(this.keyOf(id, other));
  }

  restore(id: number): void {
    if (!this.dropped.delete(id)) return;
    for (const other of this.places.keys()) {
      if (this.dropped.has(other)) continue;
      const key = this.keyOf(id, other);
      this.change(key, this.setAside.get(key) ?? 0);
      this.setAside.delete(key);
    }
  }

  private putAside(key: number): void {
    const open = this.slots.counts[key];
    if (open === 0) return;
    this.setAside.set(key, (this.setAside.get(key) ?? 0) + open);
    this.change(key, -open);
  }

  private keyOf(one: number, other: number): number {
    const [first, second] = [this.places.get(one) as number, this.places.get(other) as number];
    return Math.min(first, second) * this.slots.ids.length + Math.max(first, second);
  }

  private change(key: number, by: number): void {
    const { ids, totals, counts } = this.slots;
    const [one, other] = [Math.floor(key / ids.length), key % ids.length];
    counts[key] += by;
    counts[other * ids.length + one] = counts[key];
    totals[one] += by;
    totals[other] += by;
  }
}
