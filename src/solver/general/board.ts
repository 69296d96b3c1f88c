import type { Variant } from "../../game/variant.js";
import { type Geometry, geometryOf } from "./geometry.js";

/** A line's state is four counts of a byte each: Red's stones, Yellow's, its free even cells and its free odd ones. */
export const EVEN_CELL = 1 << 16;
export const ODD_CELL = 1 << 24;
/** A side is 0 for Red and 1 for Yellow. */
export const stonesIn = (state: number, side: number): number => (state >> (side << 3)) & 255;
/** Whether a line holds so many of a side's stones, and none of the other's. */
export const isOnly = (state: number, side: number, stones: number): boolean =>
  (state & (EVEN_CELL - 1)) === stones << (side << 3);

/** A position that keeps count of every line, so that a search can read threats off it. It knows of no outcome. */
export class Board {
  readonly geometry: Geometry;
  readonly connect: number;
  stones = 0;
  /** The cells played, in order. */
  readonly moves: Int32Array;
  /** 0 for a free cell, else its stone's side + 1. */
  readonly cells: Uint8Array;
  /** Who places each stone. */
  readonly sideAt: Uint8Array;
  readonly states: Int32Array;
  /** The free cells of each line, xor each other. */
  readonly gaps: Int32Array;
  /** At `2 * cell + side`, for a free cell: the lines that the side's stone would complete there. */
  readonly threats: Int32Array;
  /** The same for the lines that would then lack one stone. They are counted only where the first line wins. */
  readonly nearThreats: Int32Array;
  private readonly countsNear: boolean;
  /** For each side, its lines that are unfinished and free of the other's stones. */
  readonly live: Int32Array;
  /** Red's complete lines less Yellow's. */
  lead = 0;
  /** Each lane's first free cell, or its `laneEnd`. */
  readonly heads: Int32Array;
  /** For each cell, the lanes whose head it is. It can be played if there is one. */
  readonly openings: Uint8Array;
  /**
   * Three words for each number of stones so far. They stand for the free cells and the live lines, which is all that
   * the rest of a game depends on: positions that differ only in stones that no longer matter have one key.
   */
  readonly keys: Int32Array;

  constructor(readonly variant: Variant) {
    const { shape, entry, turns, maxStones } = variant;
    this.geometry = geometryOf(variant);
    const { isEven, emptyKey } = this.geometry;
    this.connect = shape.connect;
    this.moves = new Int32Array(maxStones);
    this.cells = new Uint8Array(shape.size);
    this.sideAt = Uint8Array.from({ length: maxStones + 1 }, (_, stones) => turns.playerAt(stones) - 1);
    this.states = Int32Array.from(shape.lines, (line) =>
      line.reduce((state, cell) => state + (isEven[cell] ? EVEN_CELL : ODD_CELL), 0),
    );
    this.gaps = Int32Array.from(shape.lines, (line) => line.reduce((all, cell) => all ^ cell));
    this.threats = new Int32Array(2 * shape.size);
    this.nearThreats = new Int32Array(2 * shape.size);
    this.countsNear = variant.rules.goal === "connect";
    if (this.countsNear && shape.connect === 2)
      for (const line of shape.lines.keys()) for (const side of [0, 1]) this.addNear(line, side, 1);
    this.live = new Int32Array(2).fill(shape.lines.length);
    this.heads = Int32Array.from(entry.lanes, ({ start }) => start);
    this.openings = new Uint8Array(shape.size);
    for (const head of this.heads) this.openings[head]++;
    this.keys = new Int32Array(3 * (maxStones + 1));
    this.keys.set(emptyKey);
  }

  /** Makes this the position after the given moves. */
  follow(moves: readonly number[]): void {
    let common = 0;
    while (common < this.stones && this.moves[common] === moves[common]) common++;
    while (this.stones > common) this.undo();
    while (this.stones < moves.length) this.play(moves[this.stones]);
  }

  play(cell: number): void {
    const { states, gaps, keys, connect, stones } = this;
    const { linesAt, isEven, cellKeys, lineKeys } = this.geometry;
    const side = this.sideAt[stones];
    const change = (1 << (side << 3)) - (isEven[cell] ? EVEN_CELL : ODD_CELL);
    let a = keys[3 * stones] ^ cellKeys[3 * cell];
    let b = keys[3 * stones + 1] ^ cellKeys[3 * cell + 1];
    let c = keys[3 * stones + 2] ^ cellKeys[3 * cell + 2];
    for (let at = linesAt.starts[cell], end = linesAt.starts[cell + 1]; at < end; at++) {
      const line = linesAt.items[at];
      const state = states[line];
      states[line] = state + change;
      gaps[line] ^= cell;
      const own = stonesIn(state, side);
      if (isOnly(state, side, connect - 2)) this.threats[2 * gaps[line] + side]++;
      if (this.countsNear) this.trackNear(line, state, side, 1);
      if (own !== 0 && own !== connect - 1) continue;
      // The stone spoils the other side's line, or completes its own.
      const loser = own === 0 ? side ^ 1 : side;
      const key = 3 * (2 * line + loser);
      this.live[loser]--;
      a ^= lineKeys[key];
      b ^= lineKeys[key + 1];
      c ^= lineKeys[key + 2];
    }
    keys[3 * stones + 3] = a;
    keys[3 * stones + 4] = b;
    keys[3 * stones + 5] = c;
    this.lead += (1 - 2 * side) * this.threats[2 * cell + side];
    this.moves[this.stones++] = cell;
    this.fill(cell, side);
  }

  undo(): void {
    const { states, gaps, connect } = this;
    const { linesAt, isEven } = this.geometry;
    const cell = this.moves[--this.stones];
    const side = this.sideAt[this.stones];
    const change = (1 << (side << 3)) - (isEven[cell] ? EVEN_CELL : ODD_CELL);
    for (let at = linesAt.starts[cell], end = linesAt.starts[cell + 1]; at < end; at++) {
      const line = linesAt.items[at];
      const state = states[line] - change;
      states[line] = state;
      const own = stonesIn(state, side);
      if (isOnly(state, side, connect - 2)) this.threats[2 * gaps[line] + side]--;
      if (this.countsNear) this.trackNear(line, state, side, -1);
      gaps[line] ^= cell;
      if (own === 0) this.live[side ^ 1]++;
      else if (own === connect - 1) this.live[side]++;
    }
    this.lead -= (1 - 2 * side) * this.threats[2 * cell + side];
    this.clear(cell);
  }

  /** Puts a stone in the lanes alone, to see which cells are open then. The lines know nothing of it. */
  fill(cell: number, side: number): void {
    const { lanesAt } = this.geometry;
    this.cells[cell] = side + 1;
    for (let at = lanesAt.starts[cell], end = lanesAt.starts[cell + 1]; at < end; at++) {
      const lane = lanesAt.items[at];
      if (this.heads[lane] === cell) this.moveHead(lane, this.behindHead(lane));
    }
  }

  /** Takes back a `fill`. */
  clear(cell: number): void {
    const { lanesAt, laneStep } = this.geometry;
    this.cells[cell] = 0;
    for (let at = lanesAt.starts[cell], end = lanesAt.starts[cell + 1]; at < end; at++) {
      const lane = lanesAt.items[at];
      if (this.heads[lane] > cell === laneStep[lane] > 0) this.moveHead(lane, cell);
    }
  }

  /** Writes the cells that can be played into `list` from `from` on, each once, and returns where they end. */
  listOpen(list: Int32Array, from: number): number {
    const { heads, openings } = this;
    const { laneEnd } = this.geometry;
    let end = from;
    for (let lane = 0; lane < heads.length; lane++) {
      const cell = heads[lane];
      if (cell === laneEnd[lane]) continue;
      let at = openings[cell] > 1 ? from : end;
      while (at < end && list[at] !== cell) at++;
      if (at === end) list[end++] = cell;
    }
    return end;
  }

  /** Writes the cells that only a stone on this open cell would open to the start of `list`, and counts them. */
  listUncovered(cell: number, list: Int32Array): number {
    const { lanesAt, laneEnd } = this.geometry;
    let count = 0;
    for (let at = lanesAt.starts[cell], end = lanesAt.starts[cell + 1]; at < end; at++) {
      const lane = lanesAt.items[at];
      if (this.heads[lane] !== cell) continue;
      const next = this.behindHead(lane);
      if (next !== laneEnd[lane] && this.openings[next] === 0) list[count++] = next;
    }
    return count;
  }

  /** A lane's second free cell, or its `laneEnd`. */
  behindHead(lane: number): number {
    const step = this.geometry.laneStep[lane];
    const end = this.geometry.laneEnd[lane];
    let next = this.heads[lane] + step;
    while (next !== end && this.cells[next] !== 0) next += step;
    return next;
  }

  /** Counts (1) or takes back (-1) what a side's stone does to the near threats of a line that had this state. */
  private trackNear(line: number, state: number, side: number, change: number): void {
    const { connect } = this;
    if (isOnly(state, side, connect - 3)) this.addNear(line, side, change);
    if (isOnly(state, side, connect - 2)) this.nearThreats[2 * this.gaps[line] + side] -= change;
    if (isOnly(state, side ^ 1, connect - 2)) this.nearThreats[2 * this.gaps[line] + (side ^ 1)] -= change;
  }

  /** A taken cell's count is not read, and is right again by the time that the cell is free. */
  private addNear(line: number, side: number, change: number): void {
    const { nearThreats, connect } = this;
    const { lineCells } = this.geometry;
    for (let at = line * connect; at < (line + 1) * connect; at++) nearThreats[2 * lineCells[at] + side] += change;
  }

  private moveHead(lane: number, cell: number): void {
    const end = this.geometry.laneEnd[lane];
    if (this.heads[lane] !== end) this.openings[this.heads[lane]]--;
    if (cell !== end) this.openings[cell]++;
    this.heads[lane] = cell;
  }
}
