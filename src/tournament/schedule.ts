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
  /** Each entrant's place in `slots.ids`, until it is dropped. */
  private readonly places: Map<number, number>;

  constructor(private readonly slots: OpenSlots) {
    this.places = new Map(slots.ids.map((id, at) => [id, at]));
  }

  /** The entrants that have open slots. */
  get waiting(): number[] {
    return this.slots.ids.filter((_, at) => this.slots.totals[at] > 0);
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
    const key = this.keyOf(one, other) as number;
    const count = Math.min(most, counts[key]);
    const taken = owed.get(key)?.splice(0, count) ?? [];
    if (owed.get(key)?.length === 0) owed.delete(key);
    while (taken.length < count) taken.push(cursors[key]++);
    this.change(key, -count);
    return taken;
  }

  giveBack([one, other]: OpenPairing["ids"], slots: number[]): void {
    const key = this.keyOf(one, other);
    if (key === undefined || slots.length === 0) return;
    this.slots.owed.set(key, [...slots, ...(this.slots.owed.get(key) ?? [])]);
    this.change(key, slots.length);
  }

  /** Leaves all of an entrant's slots unplayed. */
  drop(id: number): void {
    for (const other of this.places.keys()) {
      const key = this.keyOf(id, other);
      if (key !== undefined) this.change(key, -this.slots.counts[key]);
    }
    this.places.delete(id);
  }

  private keyOf(one: number, other: number): number | undefined {
    const [first, second] = [this.places.get(one), this.places.get(other)];
    return first === undefined || second === undefined ? undefined : first * this.slots.ids.length + second;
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
