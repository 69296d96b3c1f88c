import type { FilledSlots } from "../store/competitions.js";
import { type Plan, pairingsOf } from "../store/plan.js";

/** An SPRT without a limit has this many slots, which no run reaches. */
const ENDLESS = 2 ** 40;

/** The open slots of two bots. Slots 0 and 1 are pair 1, and `ids[slot % 2]` plays Red. */
export class Pairing {
  readonly ids: readonly [number, number];
  /** Slots below this have been handed out or were played before, unless they are in `owed`. */
  cursor = 0;
  owed: number[] = [];
  private readonly end: number;

  constructor(ids: readonly [number, number], end: number, filled: (FilledSlots | undefined)[]) {
    this.ids = ids;
    this.end = end;
    const lastPair = Math.max(...filled.map((slots) => slots?.lastPair ?? 0));
    this.cursor = 2 * lastPair;
    filled.forEach((slots, red) => {
      for (const pair of slots?.holes ?? []) this.owed.push(2 * (pair - 1) + red);
      for (let pair = slots?.lastPair ?? 0; pair < lastPair; pair++) this.owed.push(2 * pair + red);
    });
    this.owed = this.owed.filter((slot) => slot < end).sort((one, other) => one - other);
  }

  get open(): number {
    return this.owed.length + Math.max(0, this.end - this.cursor);
  }

  take(count: number): number[] {
    const slots = this.owed.splice(0, count);
    while (slots.length < count && this.cursor < this.end) slots.push(this.cursor++);
    return slots;
  }
}

interface Member {
  id: number;
  open: number;
  /** Its pairings that have open slots, by opponent. */
  pairings: Map<number, Pairing>;
}

/** The slots of a tournament that are neither played nor in play. */
export class Schedule {
  private readonly members = new Map<number, Member>();
  private readonly pairings = new Map<string, Pairing>();

  constructor(plan: Plan, filled: FilledSlots[]) {
    const played = new Map(filled.map((slots) => [`${slots.red} ${slots.yellow}`, slots]));
    for (const id of plan.entrants) {
      if (!plan.withdrawn.includes(id)) this.members.set(id, { id, open: 0, pairings: new Map() });
    }
    for (const [one, other] of pairingsOf(plan)) {
      const slots = [played.get(`${one} ${other}`), played.get(`${other} ${one}`)];
      const pairing = new Pairing([one, other], plan.gamesPerPairing ?? ENDLESS, slots);
      this.pairings.set(`${one} ${other}`, pairing);
      this.count(pairing, pairing.open);
    }
  }

  /** The entrants that have open slots. */
  get waiting(): number[] {
    return [...this.members.values()].filter((member) => member.open > 0).map((member) => member.id);
  }

  get isEmpty(): boolean {
    for (const member of this.members.values()) if (member.open > 0) return false;
    return true;
  }

  /** Pairings of two free bots. Those furthest behind come first, which keeps the table even and the tail short. */
  *candidates(isFree: (id: number) => boolean): Generator<Pairing> {
    const free = new Map<number, Member>();
    for (const member of this.members.values()) if (member.open > 0 && isFree(member.id)) free.set(member.id, member);
    if (free.size < 2) return;
    for (const member of [...free.values()].sort((one, other) => other.open - one.open)) {
      let best: Pairing | undefined;
      let bestOpponentOpen = 0;
      for (const [id, pairing] of member.pairings) {
        const opponent = free.get(id);
        if (!opponent || (best && (pairing.open - best.open || opponent.open - bestOpponentOpen) <= 0)) continue;
        best = pairing;
        bestOpponentOpen = opponent.open;
      }
      if (best) yield best;
    }
  }

  take(pairing: Pairing, count: number): number[] {
    const slots = pairing.take(count);
    this.count(pairing, -slots.length);
    return slots;
  }

  giveBack(one: number, other: number, slots: number[]): void {
    const pairing = this.pairings.get(`${one} ${other}`) as Pairing;
    pairing.owed = [...slots, ...pairing.owed];
    this.count(pairing, slots.length);
  }

  /** Leaves all of an entrant's slots unplayed. */
  drop(id: number): void {
    for (const [opponent, pairing] of this.members.get(id)?.pairings ?? []) {
      const member = this.members.get(opponent) as Member;
      member.open -= pairing.open;
      member.pairings.delete(id);
    }
    this.members.delete(id);
  }

  private count(pairing: Pairing, change: number): void {
    const [one, other] = pairing.ids.map((id) => this.members.get(id));
    if (!one || !other) return;
    for (const [member, opponent] of [
      [one, other],
      [other, one],
    ]) {
      member.open += change;
      if (pairing.open > 0) member.pairings.set(opponent.id, pairing);
      else member.pairings.delete(opponent.id);
    }
  }
}
