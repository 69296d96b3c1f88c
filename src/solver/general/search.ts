import type { Position } from "../../game/position.js";
import { seededRandom } from "../../game/random.js";
import { opponentOf } from "../../game/types.js";
import type { Variant } from "../../game/variant.js";
import { memoize } from "../../support/memoize.js";
import { type Budget, NODES_PER_CHARGE } from "../budget.js";
import { type Scoring, scoringOf } from "../scoring.js";
import type { Searcher } from "../searcher.js";
import { type Hash, Table, UNBOUNDED } from "./table.js";

/** A position with more moves than this counts as several nodes, so that a budget means about the same time. */
const MOVES_PER_NODE = 8;
/** Each search pays this much first, or a job of many short ones would never meet its limits. */
const SETUP_NODES = 32;
/** A power of two above every cell index, so that one integer can hold a rating and its cell. */
const CELL_RANGE = 2048;

/** For a variant: three random words for each cell and colour, then for the empty board; and each cell's promise. */
const groundworkOf = memoize(
  ({ rules, shape, goal }: Variant) => {
    const random = seededRandom(rules.name);
    const words = Int32Array.from({ length: 6 * shape.size + 3 }, () => random() * 2 ** 32);
    const promise = new Int32Array(shape.size);
    for (const line of shape.lines) for (const cell of line) promise[cell] += goal.lineValue;
    return { words, promise };
  },
  (variant) => variant.rules.name,
);

/** One null-window search, which knows a game only through `Position`. */
class Search {
  /** The move of the latest cut-off, which is the root's once the search is over. */
  provingCell = -1;
  private unpaidNodes = 0;
  private readonly scoring: Scoring;
  private readonly words: Int32Array;
  private readonly promise: Int32Array;
  private readonly hash: Hash;

  constructor(
    private readonly position: Position,
    private readonly table: Table,
    private readonly budget: Budget,
  ) {
    this.scoring = scoringOf(position.variant);
    ({ words: this.words, promise: this.promise } = groundworkOf(position.variant));
    this.hash = this.words.slice(-3);
    for (const cell of position.moves) this.toggle(cell);
  }

  /** A result of at least `goal` is a lower bound on the mover's score, and any other an upper bound. */
  bound(goal: number): number {
    const { position, scoring, table, hash } = this;
    const mover = position.player;
    const ceiling = scoring.ceiling(position, mover);
    if (ceiling < goal) return ceiling;
    table.look(hash);
    const { lower, upper, cell: hint } = table;
    this.provingCell = hint;
    if (lower >= goal) return lower;
    if (upper < goal) return upper;

    const legal = position.legalCells();
    this.pay(Math.ceil(legal.length / MOVES_PER_NODE));
    const floor = scoring.floor(position, mover);
    this.provingCell = legal[0];
    if (floor >= goal) return floor;

    let best = -UNBOUNDED;
    for (const cell of this.candidates(legal, hint)) {
      position.play(cell);
      this.toggle(cell);
      let score: number;
      if (position.outcome) score = scoring.ceiling(position, mover);
      else score = position.player === mover ? this.bound(goal) : 0 - this.bound(1 - goal);
      this.toggle(cell);
      position.undo();
      if (score >= goal) {
        table.store(hash, score, upper, cell);
        this.provingCell = cell;
        return score;
      }
      best = Math.max(best, score);
    }
    table.store(hash, lower, best, hint);
    return best;
  }

  /** The moves that can matter, the most promising first. */
  private candidates(legal: number[], hint: number): number[] {
    const { cells, shape, player, stonesLeft, variant } = this.position;
    const { lineEnds, lineValue } = variant.goal;
    let block = -1;
    const ranked: number[] = [];
    for (const cell of legal) {
      const own = shape.linesThrough(cells, cell, player);
      const other = shape.linesThrough(cells, cell, opponentOf(player));
      if (lineEnds && lineValue > 0) {
        if (own > 0) return [cell];
        if (other > 0 && stonesLeft === 1) block = cell;
      }
      const rating = cell === hint ? 2 ** 18 : this.promise[cell] + 256 * lineValue * (2 * own + other);
      const rank = rating * CELL_RANGE + cell;
      let at = ranked.length;
      for (; at > 0 && ranked[at - 1] < rank; at--) ranked[at] = ranked[at - 1];
      ranked[at] = rank;
    }
    // A stone elsewhere never closes an open cell, so any other move loses at once.
    if (block >= 0) return [block];
    for (let at = 0; at < ranked.length; at++) ranked[at] &= CELL_RANGE - 1;
    return ranked;
  }

  /** Adds the stone on a cell to the hash, or takes it out. */
  private toggle(cell: number): void {
    const at = 6 * cell + 3 * (this.position.cells[cell] - 1);
    for (let word = 0; word < 3; word++) this.hash[word] ^= this.words[at + word];
  }

  private pay(nodes: number): void {
    this.unpaidNodes += nodes;
    if (this.unpaidNodes < NODES_PER_CHARGE) return;
    this.budget.charge(this.unpaidNodes);
    this.unpaidNodes = 0;
  }
}

let threadTable: Table | undefined;

/** The search for every size and variant. */
export const generalSearcher: Searcher = {
  deepens: true,
  defaultNodes: { solve: 50_000_000, analyse: 1_000_000 },
  prove(position, goal, budget) {
    budget.charge(SETUP_NODES);
    threadTable ??= new Table();
    const search = new Search(position, threadTable, budget);
    const { stones } = position;
    try {
      return { score: search.bound(goal), cell: search.provingCell };
    } finally {
      while (position.stones > stones) position.undo();
    }
  },
};
