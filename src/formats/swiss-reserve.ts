import { seededRandom } from "../game/random.js";
import { circleRounds, type Pairs } from "./circle.js";
import { Matching, type MayMeet } from "./matching.js";

/** A try fails only in its last few rounds, and more than one in ten succeeds. */
const TRIES = 40;

/** Who has met whom in these rounds. */
export class Meetings {
  private readonly met: Uint8Array;

  constructor(
    private readonly size: number,
    rounds: Pairs[],
  ) {
    this.met = new Uint8Array(size * size);
    for (const pairs of rounds) this.add(pairs);
  }

  readonly mayMeet: MayMeet = (one, other) => this.met[one * this.size + other] === 0;

  add(pairs: Pairs): void {
    for (const [one, other] of pairs) this.met[one * this.size + other] = this.met[other * this.size + one] = 1;
  }
}

/** Looks for a way to go on from these rounds to `count` rounds without a rematch. It always gives the same answer. */
export function findReserve(size: number, played: Pairs[], count: number): Pairs[] | undefined {
  const random = seededRandom(played.length);
  for (let tries = 0; tries < TRIES; tries++) {
    const meetings = new Meetings(size, played);
    const reserve: Pairs[] = [];
    while (played.length + reserve.length < count) {
      const keys = Array.from({ length: size }, random);
      const order = [...keys.keys()].sort((one, other) => keys[one] - keys[other]);
      const matching = Matching.of(size, (one, other) => meetings.mayMeet(order[one], order[other]));
      if (!matching) break;
      reserve.push(matching.pairs.map((pair) => pair.map((at) => order[at])));
      meetings.add(reserve[reserve.length - 1]);
    }
    if (played.length + reserve.length === count) return reserve;
    // The first round is found if there is one, so another try would fail in the same way.
    if (reserve.length === 0) break;
  }
  return undefined;
}

/**
 * Rounds that can follow the played ones. Each played round either left a reserve that `findReserve` finds again,
 * or was taken from the reserve before it, whose other rounds are then still free.
 */
export function reserveAfter(size: number, played: Pairs[], count: number): Pairs[] {
  if (played.length === 0) return circleRounds(size);
  const { mayMeet } = new Meetings(size, played);
  const isFree = (pairs: Pairs): boolean => pairs.every(([one, other]) => mayMeet(one, other));
  return findReserve(size, played, count) ?? reserveAfter(size, played.slice(0, -1), count).filter(isFree);
}
