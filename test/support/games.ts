import fc from "fast-check";
import { Position, parseRules, seededRandom } from "../../src/game/index.js";
import { pick } from "../../src/game/random.js";

/** Each variant word on its default board. */
export const VARIANTS = ["7x6", "anti", "threes", "double", "unbounded", "3d", "two-sides", "four-sides"];

function allowed(text) {
  try {
    return Boolean(parseRules(text));
  } catch {
    return false;
  }
}

const side = (max) => fc.integer({ min: 1, max });

/** Canonical names of small rules sets, over every combination of words that is allowed. */
export const anyRules = fc
  .tuple(
    fc.oneof(
      { weight: 3, arbitrary: fc.tuple(side(12), side(7)) },
      { weight: 1, arbitrary: fc.tuple(side(4), side(4), side(4)) },
    ),
    fc.constantFrom("", "", "connect2", "connect3", "connect5", "threes"),
    fc.constantFrom("", "", "anti"),
    fc.constantFrom("", "", "double"),
    fc.constantFrom("", "", "unbounded", "two-sides", "four-sides"),
  )
  .map(([size, ...words]) => [size.join("x"), ...words].join(","))
  .filter(allowed)
  .map((text) => parseRules(text).name);

/** A position after random play, which stops at the game's end or at `maxStones`. */
export function randomPosition(rules, seed, maxStones = Infinity) {
  const position = new Position(rules);
  const random = seededRandom(seed);
  while (!position.outcome && position.stones < maxStones) position.play(pick(position.legalCells(), random));
  return position;
}

export function perft(position, stones) {
  const legal = position.legalCells();
  if (stones === 1) return legal.length;
  let sequences = 0;
  for (const index of legal) {
    position.play(index);
    sequences += perft(position, stones - 1);
    position.undo();
  }
  return sequences;
}

/** Every complete game from a position, as [Red wins, draws, Yellow wins]. */
export function gameTree(position, counts = [0, 0, 0]) {
  if (position.outcome) counts[[1, 0, 2][position.outcome.winner]]++;
  for (const index of position.legalCells()) {
    position.play(index);
    gameTree(position, counts);
    position.undo();
  }
  return counts;
}
