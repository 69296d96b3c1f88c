import type { OpenRound } from "./open-round.js";

/** A match without a limit has this many slots, which no run reaches. */
const ENDLESS = 2 ** 30;

/** Which slots hold a game for one Red against one Yellow: all pairs up to `lastPair`, but for the holes. */
export interface FilledSlots {
  red: number;
  yellow: number;
  lastPair: number;
  holes: number[];
}

/**
 * The slots of a round that hold no game. 1,000 bots have half a million pairings, so these are tables of numbers,
 * which pass between threads in a few milliseconds. The pairing of `ids[i]` and `ids[j]` is at `i * ids.length + j`.
 * Its slots 0 and 1 are pair 1, and the earlier of the two in `ids` plays Red in the even ones.
 */
export interface OpenSlots {
  round: number;
  ids: number[];
  /** How many open slots each entrant has. */
  totals: Float64Array;
  /** How many open slots each pairing has. It is the same for i, j as for j, i. */
  counts: Int32Array;
  /** For i < j: the slots from this one on are open. */
  cursors: Int32Array;
  /** For i < j: the open slots before the cursor. */
  owed: Map<number, number[]>;
  /** The highest pair that has been played. */
  lastPair: number;
}

/** `filled` has only the slots after those of earlier rounds. */
export function openSlotsOf(round: OpenRound, filled: readonly FilledSlots[]): OpenSlots {
  const { number, pairsBefore, pairings, unplayed } = round;
  const ids = [...unplayed.keys()];
  const size = ids.length;
  const places = new Map(ids.map((id, at) => [id, at]));
  const played = new Map(filled.map((slots) => [`${slots.red} ${slots.yellow}`, slots]));
  const open: OpenSlots = {
    round: number,
    ids,
    totals: new Float64Array(size),
    counts: new Int32Array(size * size),
    cursors: new Int32Array(size * size),
    owed: new Map(),
    lastPair: pairsBefore,
  };
  for (const { bots, games } of pairings) {
    const [one, other] = bots.map((id) => places.get(id) as number).sort((a, b) => a - b);
    const sides = [played.get(`${ids[one]} ${ids[other]}`), played.get(`${ids[other]} ${ids[one]}`)];
    const lastPair = Math.max(sides[0]?.lastPair ?? pairsBefore, sides[1]?.lastPair ?? pairsBefore);
    const end = Math.min(2 * pairsBefore + games, ENDLESS);
    const owed: number[] = [];
    sides.forEach((side, red) => {
      for (const pair of side?.holes ?? []) owed.push(2 * (pair - 1) + red);
      for (let pair = side?.lastPair ?? pairsBefore; pair < lastPair; pair++) owed.push(2 * pair + red);
    });
    const due = owed.filter((slot) => slot < end).sort((a, b) => a - b);
    const count = due.length + Math.max(0, end - 2 * lastPair);
    if (due.length > 0) open.owed.set(one * size + other, due);
    open.cursors[one * size + other] = 2 * lastPair;
    open.counts[one * size + other] = open.counts[other * size + one] = count;
    open.totals[one] += count;
    open.totals[other] += count;
    open.lastPair = Math.max(open.lastPair, lastPair);
  }
  return open;
}
