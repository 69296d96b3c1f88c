import { setImmediate as nextTurn } from "node:timers/promises";
import type { Position } from "../game/position.js";
import { type Random, seededRandom } from "../game/random.js";
import { startingPosition } from "../referee/game.js";

const FIRST_TURNS = 2;
const MAX_STONES = 12;
/** Under rules such as `connect2` nearly every candidate fails, and a large board has millions. */
const MAX_MISSES_IN_A_ROW = 2000;
/** The search for one opening may try this many stones for a win: under `double` one candidate can take 262,144. */
const MAX_TRIED_STONES = 500_000;

/** Making openings holds up the clocks for about this long at a time. */
const SLICE_MS = 5;

type Opening = readonly number[];

/** The numbers below `count` in random order, with memory only for those drawn. */
function* shuffled(count: number, random: Random): Generator<number> {
  const moved = new Map<number, number>();
  for (let left = count; left > 0; left--) {
    const at = Math.floor(random() * left);
    yield moved.get(at) ?? at;
    moved.set(at, moved.get(left - 1) ?? left - 1);
  }
}

function canWinThisTurn(position: Position, tried: { stones: number }): boolean {
  const { player, cells, moves, stonesLeft } = position;
  if (moves.filter((index) => cells[index] === player).length + stonesLeft < position.rules.connect) return false;
  return position.legalCells().some((index) => {
    tried.stones++;
    position.play(index);
    const { outcome } = position;
    const wins = outcome ? outcome.winner === player : position.player === player && canWinThisTurn(position, tried);
    position.undo();
    return wins;
  });
}

/**
 * Distinct openings that end on a whole turn and leave no win in the next, shortest first. Each length
 * extends the one before, in an order that only the seed decides: stored tournaments rely on that to resume.
 */
export function* generateOpenings(
  rules: string,
  seed: string,
  { accept, maxStones = MAX_STONES }: { accept?: (position: Position) => boolean; maxStones?: number } = {},
): Generator<Opening> {
  const random = seededRandom(seed);
  const position = startingPosition(rules);
  const { turns, entry, shape } = position.variant;
  const forced = position.stones;
  const keyPart = (): number => Math.floor(random() * 2 ** 24) * 2 ** 24 + Math.floor(random() * 2 ** 24);
  const keys = Array.from({ length: 2 * shape.size }, keyPart);
  const choices = entry.lanes.length;
  const tried = { stones: 0 };
  let parents: Opening[] = [[...position.moves]];

  for (let turnsToAdd = FIRST_TURNS; parents.length > 0; turnsToAdd = 1) {
    let length = parents[0].length;
    for (let turn = 0; turn < turnsToAdd; turn++) length += turns.stonesLeftAt(length);
    if (length > Math.min(maxStones, Math.max(FIRST_TURNS, shape.size / 3))) return;
    const children: Opening[] = [];
    const seen = new Set<number>();
    let misses = 0;
    // A candidate's digits name a parent, then a choice for each new stone.
    for (const candidate of shuffled(parents.length * choices ** (length - parents[0].length), random)) {
      if (tried.stones > MAX_TRIED_STONES) return;
      if (++misses > MAX_MISSES_IN_A_ROW) break;
      while (position.stones > forced) position.undo();
      const parent = parents[candidate % parents.length];
      for (let stone = forced; stone < parent.length; stone++) position.play(parent[stone]);
      for (
        let digits = Math.floor(candidate / parents.length);
        position.stones < length;
        digits = Math.floor(digits / choices)
      ) {
        const index = position.legalCells().at(digits % choices);
        if (index === undefined) break;
        position.play(index);
      }
      if (position.stones < length || position.outcome) continue;
      const key = position.moves.reduce((sum, index) => sum + keys[2 * index + position.cells[index] - 1], 0);
      if (seen.has(key)) continue;
      seen.add(key);
      // One that is not accepted may still lead to some that are.
      children.push([...position.moves]);
      if ((accept && !accept(position)) || canWinThisTurn(position, tried)) continue;
      misses = 0;
      tried.stones = 0;
      yield children[children.length - 1];
    }
    parents = children;
  }
}

/** Openings by pair number. They are made as they are needed, and start again when they run out. */
export class Openings {
  private readonly source: Iterator<Opening>;
  private readonly known: Opening[] = [];

  /** `onRepeat` is called once, when the first opening is used again. */
  constructor(
    source: Iterable<Opening>,
    private onRepeat?: (count: number) => void,
  ) {
    this.source = source[Symbol.iterator]();
  }

  /** Makes the openings up to `pair`, for at most a few milliseconds. Returns the last pair whose opening is ready. */
  extend(pair: number, limitMs = SLICE_MS): number {
    const deadline = performance.now() + limitMs;
    while (this.known.length < pair) {
      const next = this.source.next();
      if (next.done) break;
      if (this.known.push(next.value) < pair && performance.now() > deadline) return this.known.length;
    }
    return pair;
  }

  /** Makes the openings up to `pair` while other work goes on. */
  async prepare(pair: number): Promise<void> {
    while (this.extend(pair) < pair) await nextTurn();
  }

  /** `pair` counts from 1. With no opening at all, games begin at the start. */
  at(pair: number): Opening {
    const { known } = this;
    this.extend(pair, Infinity);
    if (pair > Math.max(1, known.length)) {
      this.onRepeat?.(Math.max(1, known.length));
      this.onRepeat = undefined;
    }
    return known[(pair - 1) % known.length] ?? [];
  }
}
