const NONE = -1;

/** Says whether two places may be paired. It must give the same answer both ways round. */
export type MayMeet = (one: number, other: number) => boolean;

/**
 * Pairs off the places 0 to `size - 1`, and keeps them all paired while one pair after another is settled.
 * Others are moved to make room by Edmonds' blossom search, so a pair is refused only if no way is left.
 */
export class Matching {
  private readonly partners: Int32Array;
  private readonly settled: Uint8Array;

  private constructor(
    private readonly size: number,
    private readonly mayMeet: MayMeet,
  ) {
    this.partners = new Int32Array(size).fill(NONE);
    this.settled = new Uint8Array(size);
  }

  /** Undefined if there is no way to pair everyone. */
  static of(size: number, mayMeet: MayMeet): Matching | undefined {
    const matching = new Matching(size, mayMeet);
    const { partners } = matching;
    for (let one = 0; one < size; one++) {
      for (let other = one + 1; other < size && partners[one] === NONE; other++)
        if (partners[other] === NONE && mayMeet(one, other)) matching.join(one, other);
      if (partners[one] === NONE && !matching.findPartner(one)) return undefined;
    }
    return matching;
  }

  get pairs(): number[][] {
    return [...this.partners].flatMap((other, one) => (one < other ? [[one, other]] : []));
  }

  isSettled(place: number): boolean {
    return this.settled[place] === 1;
  }

  /** Pairs these two for good, if they may meet and all the others can still be paired. */
  settle(one: number, other: number): boolean {
    const { partners, settled } = this;
    if (one === other || settled[one] || settled[other] || !this.mayMeet(one, other)) return false;
    const [left, alsoLeft] = [partners[one], partners[other]];
    settled[one] = settled[other] = 1;
    if (left === other) return true;
    partners[left] = partners[alsoLeft] = NONE;
    if (this.findPartner(left)) {
      this.join(one, other);
      return true;
    }
    settled[one] = settled[other] = 0;
    this.join(one, left);
    this.join(other, alsoLeft);
    return false;
  }

  private join(one: number, other: number): void {
    this.partners[one] = other;
    this.partners[other] = one;
  }

  /** Looks for a chain of swaps from a place with no partner to another such place, and makes them. */
  private findPartner(root: number): boolean {
    const { size, partners, settled, mayMeet } = this;
    const cameFrom = new Int32Array(size).fill(NONE);
    /** A circle of odd length can be left at any of its places, so all of them count as one: its base. */
    const bases = new Int32Array(size).map((_, place) => place);
    const queue = new Set([root]);
    const single = partners.findIndex((partner, place) => partner === NONE && place !== root);

    const baseOfCircle = (one: number, other: number): number => {
      const above = new Set([bases[root]]);
      for (let at = bases[one]; at !== bases[root]; at = bases[cameFrom[partners[at]]]) above.add(at);
      let at = bases[other];
      while (!above.has(at)) at = bases[cameFrom[partners[at]]];
      return at;
    };
    const shrinkCircle = (one: number, other: number): void => {
      const base = baseOfCircle(one, other);
      const inCircle = new Uint8Array(size);
      for (let [at, from] of [
        [one, other],
        [other, one],
      ]) {
        for (; bases[at] !== base; at = cameFrom[from]) {
          inCircle[bases[at]] = inCircle[bases[partners[at]]] = 1;
          cameFrom[at] = from;
          from = partners[at];
        }
      }
      bases.forEach((old, place) => {
        if (!inCircle[old]) return;
        bases[place] = base;
        queue.add(place);
      });
    };
    const swapAlong = (end: number, last: number): true => {
      cameFrom[end] = last;
      for (let at = end; at !== NONE; ) {
        const next = partners[cameFrom[at]];
        this.join(at, cameFrom[at]);
        at = next;
      }
      return true;
    };

    for (const one of queue) {
      // Most searches end here, before any circle has to be shrunk.
      if (single !== NONE && mayMeet(one, single)) return swapAlong(single, one);
      for (let other = 0; other < size; other++) {
        if (settled[other] || bases[one] === bases[other] || partners[one] === other || !mayMeet(one, other)) continue;
        if (queue.has(other)) shrinkCircle(one, other);
        else if (partners[other] === NONE) return swapAlong(other, one);
        else if (cameFrom[other] === NONE) {
          cameFrom[other] = one;
          if (single !== NONE && mayMeet(partners[other], single)) return swapAlong(single, partners[other]);
          queue.add(partners[other]);
        }
      }
    }
    return false;
  }
}
