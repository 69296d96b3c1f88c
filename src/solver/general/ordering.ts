import { rewarded, weighRecord } from "../history.js";
import { generalFamily, type Weights, weightsOf } from "../weights.js";
import { type Board, EVEN_CELL, ODD_CELL, stonesIn } from "./board.js";

/** A rating and its cell share one integer, whose low bits hold any cell. */
const CELL_BITS = 11;
export const CELL_MASK = (1 << CELL_BITS) - 1;
/** The table's hint is a cell's remainder by this, so it may favour a second move too. */
export const HINTS = 31;
const HINT_BONUS = 1 << 18;
/** Later positions are seldom symmetric. */
const SYMMETRIC_STONES = 12;

/** Replies that differ may share one of so many records, which only blurs the order a little. */
const REPLY_BITS = 14;

/**
 * The kinds of live line, through a move's cell and through those that it gives the next player. Each has a weight
 * for a line that lacks 1, 2, 3 or more stones. An aligned line gets more: its other free cells all lie in the rows that
 * following up would give its side.
 */
const KINDS = ["own", "rival", "givesOwn", "givesRival"];
const RIVAL = 8;
const GIVES = 16;
const ALIGNED = 4;
/**
 * Each row of weights has a part for each situation: whether the cells left are even or odd in number, and within
 * that, whether the line is met in the mover's rows or in the rival's.
 */
const SITUATIONS = [0, 1, 2, 3];
const SITUATION_BITS = 5;

const replyAt = (last: number, cell: number, side: number): number =>
  (2 * (67 * last + cell) + side) & ((1 << REPLY_BITS) - 1);

/** Decides which moves of a position are searched first. */
export class Ordering {
  private readonly weights = new Int32Array(SITUATIONS.length << SITUATION_BITS);
  /** What each situation adds to a move, and what it adds to be on top of the last stone. */
  private readonly cellWeights = new Int32Array(SITUATIONS.length);
  private readonly onTopWeights = new Int32Array(SITUATIONS.length);
  private historyWeight = 0;
  private replyWeight = 0;
  /** The history of each cell, for each side. */
  private readonly records: Int32Array;
  /** The same for each cell as the reply to another. */
  private readonly replies = new Int32Array(1 << REPLY_BITS);
  private readonly uncovered = new Int32Array(4);
  private readonly lanesCross: boolean;

  constructor(private readonly board: Board) {
    this.lanesCross = board.variant.rules.entry === "four-sides";
    this.records = new Int32Array(2 * board.cells.length);
    this.useWeights(weightsOf(generalFamily(board.variant.rules)));
  }

  useWeights(given: Weights): void {
    const both = (kind: string, situation: number): number[] => {
      const part = (name: string): number[] => given[name].slice(ALIGNED * situation, ALIGNED * (situation + 1));
      return [...part(kind), ...part(`${kind}Aligned`).map((weight, lacking) => weight + part(kind)[lacking])];
    };
    this.weights.set(SITUATIONS.flatMap((situation) => KINDS.flatMap((kind) => both(kind, situation))));
    this.cellWeights.set(given.cell);
    this.onTopWeights.set(given.onTop);
    [this.historyWeight, this.replyWeight] = given.history;
    this.records.fill(0);
    this.replies.fill(0);
  }

  /** Sorts the moves in `list`, the most promising first, with their ratings above their cells. Returns their end. */
  rank(list: Int32Array, from: number, until: number, hint: number): number {
    const { board, uncovered } = this;
    const side = board.sideAt[board.stones];
    const end =
      board.stones <= SYMMETRIC_STONES ? this.dropImages(list, from, until) : this.dropIdle(list, from, until);
    const last = this.lastCell();
    const onTop = last + board.geometry.laneStep[0];
    for (let next = from; next < end; next++) {
      const cell = list[next];
      const situation = this.situationOf(cell);
      let rating = this.rateLines(cell, 0) + this.cellWeights[situation];
      if (cell === onTop) rating += this.onTopWeights[situation];
      rating += weighRecord(this.records[2 * cell + side], this.historyWeight);
      rating += weighRecord(this.replies[replyAt(last, cell, side)], this.replyWeight);
      for (let at = board.listUncovered(cell, uncovered) - 1; at >= 0; at--)
        rating += this.rateLines(uncovered[at], GIVES);
      if (hint >= 0 && cell % HINTS === hint) rating += HINT_BONUS;
      const rank = (rating << CELL_BITS) | cell;
      let at = next;
      for (; at > from && list[at - 1] < rank; at--) list[at] = list[at - 1];
      list[at] = rank;
    }
    return end;
  }

  /** Notes that the mover's move reached its goal, or was tried in vain before another did. */
  reward(cell: number, reached: boolean): void {
    const side = this.board.sideAt[this.board.stones];
    const reply = replyAt(this.lastCell(), cell, side);
    this.records[2 * cell + side] = rewarded(this.records[2 * cell + side], reached);
    this.replies[reply] = rewarded(this.replies[reply], reached);
  }

  private lastCell(): number {
    const { moves, stones } = this.board;
    return stones > 0 ? moves[stones - 1] : 0;
  }

  private situationOf(cell: number): number {
    const { cells, stones, geometry } = this.board;
    const oddLeft = (cells.length - stones) & 1;
    return 2 * oddLeft + (oddLeft ^ geometry.isEven[cell]);
  }

  private rateLines(cell: number, kind: number): number {
    const { weights } = this;
    const { states, connect, stones, sideAt, cells, geometry } = this.board;
    const { starts, items } = geometry.linesAt;
    const side = sideAt[stones];
    const row = (this.situationOf(cell) << SITUATION_BITS) + kind;
    const itself = geometry.isEven[cell] ? EVEN_CELL : ODD_CELL;
    // Where a line's state counts the free cells outside the mover's rows, and outside the rival's.
    const ownStrays = (cells.length - stones) & 1 ? 24 : 16;
    const rivalStrays = 40 - ownStrays;
    let rating = 0;
    for (let at = starts[cell], end = starts[cell + 1]; at < end; at++) {
      const state = states[items[at]] - itself;
      const own = stonesIn(state, side);
      const rival = stonesIn(state, side ^ 1);
      if (rival === 0)
        rating += weights[row + Math.min(3, connect - 1 - own) + ((state >> ownStrays) & 255 ? 0 : ALIGNED)];
      if (own === 0)
        rating +=
          weights[row + RIVAL + Math.min(3, connect - 1 - rival) + ((state >> rivalStrays) & 255 ? 0 : ALIGNED)];
    }
    return rating;
  }

  /** Moves in columns that no live line crosses only pass the turn, so this keeps one. Returns where the moves end. */
  private dropIdle(list: Int32Array, from: number, until: number): number {
    if (this.lanesCross) return until;
    let end = from;
    let hasIdle = false;
    for (let at = from; at < until; at++) {
      const isIdle = this.isIdle(list[at]);
      if (!isIdle || !hasIdle) list[end++] = list[at];
      hasIdle ||= isIdle;
    }
    return end;
  }

  private isIdle(open: number): boolean {
    const { states, cells, heads, geometry } = this.board;
    const { linesAt, lanesAt, laneStep, laneEnd } = geometry;
    const lane = lanesAt.items[lanesAt.starts[open]];
    for (let cell = heads[lane]; cell !== laneEnd[lane] && cells[cell] === 0; cell += laneStep[lane])
      for (let at = linesAt.starts[cell], end = linesAt.starts[cell + 1]; at < end; at++) {
        const state = states[linesAt.items[at]];
        if (stonesIn(state, 0) === 0 || stonesIn(state, 1) === 0) return false;
      }
    return true;
  }

  /** In a symmetric position, keeps one move of each pair of mirror images. Returns where the moves end. */
  private dropImages(list: Int32Array, from: number, until: number): number {
    const { cells, moves, stones, geometry } = this.board;
    let end = until;
    for (const image of geometry.reflections) {
      let same = 0;
      while (same < stones && cells[image[moves[same]]] === cells[moves[same]]) same++;
      if (same < stones) continue;
      const open = list.slice(from, end);
      const kept = open.filter((cell) => image[cell] >= cell || !open.includes(image[cell]));
      list.set(kept, from);
      end = from + kept.length;
    }
    return end;
  }
}
