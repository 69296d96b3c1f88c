import type { Position } from "../../game/position.js";
import type { Rules } from "../../game/rules.js";
import type { Variant } from "../../game/variant.js";
import { type Budget, NODES_PER_CHARGE } from "../budget.js";
import { scoringOf } from "../scoring.js";
import type { Proof, Searcher } from "../searcher.js";
import { BUSY, bucketOf, ensureTable, hintOf, learn, lowerOf, NO_BOUND, probe, store, upperOf } from "../table.js";
import { AntiTactics } from "./anti.js";
import { BestFirst, type Prover } from "./best-first.js";
import { Board } from "./board.js";
import { ConnectTactics } from "./connect.js";
import { CELL_MASK, HINTS, Ordering } from "./ordering.js";
import { type Tactics, UNDECIDED } from "./tactics.js";
import { ThreesTactics } from "./threes.js";

/** A position with more moves than this counts as several nodes, so that a budget means about the same time. */
const MOVES_PER_NODE = 8;
/** Each search pays this much first, or a job of many short ones would never meet its limits. */
const SETUP_NODES = 32;
/** With at most this many stones to go, a position counts as late. From this many, threads share out its moves. */
const LATE_STONES = 9;
const SHARED_STONES = 16;
/** From this many, it may pay to glance at all moves before searching any. */
const GLANCE_STONES = 14;

/** A forced move is cheaper to follow than to look up. The lines of a huge board can be too many for an entry. */
const isFiled = (moves: number, goal: number): boolean => moves > 1 && Math.abs(goal) < NO_BOUND;

const TACTICS: Record<Rules["goal"], new (board: Board) => Tactics> = {
  connect: ConnectTactics,
  anti: AntiTactics,
  threes: ThreesTactics,
};

/** The share of the stones left that quick wins are looked for in. Half of them costs as much as the whole game. */
const LOOKAHEAD_SHARE: Record<Rules["goal"], number> = { connect: 1 / 4, anti: 1 / 10, threes: 0 };

/** A search with more stones to go than the first number is best-first, and its positions with up to the second are not. */
const BEST_FIRST_STONES = 22;
const DEPTH_FIRST_STONES = 15;
/** The best-first search gives up once those positions have taken so many nodes more than this share of all. */
const ENDGAME = { nodes: 20_000, share: 1 / 4 };
/** What a proof of the best-first search counts for, when the table must choose what to keep. */
const PROOF_NODES = 64;

/** Threats steer the best-first search, so it needs lines that win. It tells results apart, but not scores. */
const isBestFirst = ({ variant, stones }: Position, goal: number): boolean =>
  variant.rules.goal === "connect" && (goal === 0 || goal === 1) && variant.maxStones - stones > BEST_FIRST_STONES;

/** One tree serves the whole thread. */
let bestFirst: BestFirst | undefined;

/** The null-window search of one variant. */
class Search implements Prover {
  readonly board: Board;
  readonly ordering: Ordering;
  private readonly tactics: Tactics;
  /** The moves of the positions under study, one position's after another's. */
  readonly list: Int32Array;
  openMoves = 0;
  /** The move of the latest cut-off, which is the root's once the search is over. */
  private proof = -1;
  /** What `settle` and `glance` leave for their callers. */
  private entry = 0;
  private unsettled = 0;
  private rootStones = 0;
  private nodes = 0;
  /** Those of the nodes that the best-first search left to the depth-first one. */
  private endNodes = 0;
  private paidNodes = 0;
  private budget!: Budget;

  constructor(variant: Variant) {
    this.board = new Board(variant);
    this.tactics = new TACTICS[variant.rules.goal](this.board);
    this.ordering = new Ordering(this.board);
    this.list = new Int32Array((variant.maxStones + 1) * variant.entry.lanes.length);
  }

  prove(position: Position, goal: number, budget: Budget): Proof {
    const { board } = this;
    const { variant } = board;
    this.budget = budget;
    this.nodes = this.endNodes = this.paidNodes = 0;
    this.rootStones = position.stones;
    board.follow(position.moves);
    if (isBestFirst(position, goal)) {
      bestFirst ??= new BestFirst();
      const score = bestFirst.prove(this, goal);
      if (score !== UNDECIDED) return { score, cell: this.proof };
    }
    if (variant.goal.lineEnds) return { score: this.bound(goal, 0), cell: this.proof };
    // The search counts the lines to come. Only who has more in the end makes the score.
    const scoring = scoringOf(variant);
    const lead = position.player === 1 ? board.lead : -board.lead;
    const result = this.bound((goal > 0 ? 1 : 0) - lead, 0) + lead;
    const { player } = position;
    const score = result > 0 ? scoring.ceiling(position, player) : result < 0 ? scoring.floor(position, player) : 0;
    return { score, cell: this.proof };
  }

  assess(goal: number): number {
    const { board } = this;
    if (board.moves.length - board.stones <= DEPTH_FIRST_STONES) {
      const nodesBefore = this.nodes;
      const score = this.bound(goal, 0);
      this.endNodes += this.nodes - nodesBefore;
      return score;
    }
    const known = this.settle(goal, 0);
    this.openMoves = this.tactics.end;
    return known;
  }

  isEndgame(): boolean {
    return this.endNodes > ENDGAME.nodes + ENDGAME.share * this.nodes;
  }

  rankOpen(): number {
    const { openMoves } = this;
    this.pay(openMoves >> 2);
    return openMoves > 1 ? this.ordering.rank(this.list, 0, openMoves, hintOf(this.entry)) : openMoves;
  }

  conclude(goal: number, cell: number): void {
    this.proof = cell;
    if (cell >= 0) this.ordering.reward(cell, true);
    this.file(learn(this.recall(), cell >= 0 ? goal : goal - 1, goal, cell % HINTS, PROOF_NODES));
  }

  /**
   * A bound that settles `goal` with no search, or else `UNDECIDED`. Then the moves that can matter are in the list
   * from `from` up to `tactics.end`, and `entry` has what the table knows.
   */
  private settle(goal: number, from: number): number {
    const { board, tactics, list } = this;
    const { stones } = board;
    const left = board.moves.length - stones;
    if (left === 0) return 0;
    let end = board.listOpen(list, from);
    const { forcedStart } = board.variant;
    if (stones < forcedStart.length) {
      list[from] = forcedStart[stones];
      end = from + 1;
    }
    this.pay(1 + (((end - from - 1) / MOVES_PER_NODE) | 0));
    const known = tactics.examine(list, from, end, goal);
    this.proof = tactics.proof;
    if (known !== UNDECIDED || !isFiled(tactics.end - from, goal)) return known;

    const entry = this.recall();
    this.entry = entry;
    // The root must name its move, which a hint does not do for certain.
    if (lowerOf(entry) >= goal && stones > this.rootStones) return lowerOf(entry);
    if (upperOf(entry) < goal) return upperOf(entry);
    return tactics.followUp(goal);
  }

  /** A result of at least `goal` is a lower bound on the mover's score, and any other an upper bound. */
  private bound(goal: number, from: number): number {
    const nodesBefore = this.nodes;
    const known = this.settle(goal, from);
    if (known !== UNDECIDED) return known;
    const { board, tactics, entry } = this;
    let { end, skipped: best } = tactics;
    if (!isFiled(end - from, goal)) return Math.max(best, this.tryMoves(goal, from, end));

    const left = board.moves.length - board.stones;
    end = this.ordering.rank(this.list, from, end, hintOf(entry));
    if (left >= GLANCE_STONES && tactics.favoursGlance(goal)) {
      best = Math.max(best, this.glance(goal, from, end));
      end = this.unsettled;
    }
    if (best < goal) {
      if (left >= SHARED_STONES) this.file(entry | BUSY);
      best = Math.max(best, this.tryMoves(goal, from, end));
    }
    this.file(learn(entry, best, goal, this.proof % HINTS, this.nodes - nodesBefore));
    return best;
  }

  private recall(): number {
    const { keys, stones, moves } = this.board;
    const a = keys[3 * stones];
    return probe(bucketOf(a, moves.length - stones <= LATE_STONES), a, keys[3 * stones + 1], keys[3 * stones + 2]);
  }

  private file(entry: number): void {
    const { keys, stones, moves } = this.board;
    const a = keys[3 * stones];
    store(bucketOf(a, moves.length - stones <= LATE_STONES), a, keys[3 * stones + 1], keys[3 * stones + 2], entry);
  }

  /**
   * Looks for a move that reaches `goal` with no search, and returns the best bound that it met. If there is none, the
   * moves that need a search are left in the list, up to `unsettled`.
   */
  private glance(goal: number, from: number, end: number): number {
    const { board, list } = this;
    let best = -UNDECIDED;
    let kept = from;
    for (let at = from; at < end && best < goal; at++) {
      const cell = list[at] & CELL_MASK;
      board.play(cell);
      const score = this.scoreOfLast(goal, end, false);
      board.undo();
      this.proof = cell;
      if (score === UNDECIDED) list[kept++] = cell;
      else best = Math.max(best, score);
    }
    this.unsettled = kept;
    return best;
  }

  /** Searches the moves until one reaches `goal`. The loop has its own function for V8's sake, as in `flat/search.ts`. */
  private tryMoves(goal: number, from: number, end: number): number {
    const { board, list } = this;
    const shared = board.moves.length - board.stones > SHARED_STONES;
    let best = -UNDECIDED;
    for (let at = from, fresh = end; at < end; ) {
      const cell = list[at] & CELL_MASK;
      board.play(cell);
      if (shared && at > from && at < fresh - 1 && (this.recall() & BUSY) !== 0) {
        // A move that another thread is searching goes to the back, once.
        list.copyWithin(at, at + 1, end);
        list[end - 1] = cell;
        fresh--;
      } else {
        best = Math.max(best, this.scoreOfLast(goal, end, true));
        at++;
      }
      board.undo();
      this.proof = cell;
      if (best >= goal) {
        for (let tried = from; tried < at; tried++) this.ordering.reward(list[tried] & CELL_MASK, tried === at - 1);
        break;
      }
    }
    return best;
  }

  /** The bound of the stone just played, for its player. Without a search it may be `UNDECIDED`. */
  private scoreOfLast(goal: number, from: number, withSearch: boolean): number {
    const { stones, sideAt, moves, threats } = this.board;
    const side = sideAt[stones - 1];
    const gain = threats[2 * moves[stones - 1] + side];
    const again = sideAt[stones] === side;
    const nextGoal = again ? goal - gain : 1 + gain - goal;
    const rest = withSearch ? this.bound(nextGoal, from) : this.settle(nextGoal, from);
    if (rest === UNDECIDED) return UNDECIDED;
    return again ? gain + rest : gain - rest;
  }

  pay(nodes: number): void {
    this.nodes += nodes;
    if (this.nodes - this.paidNodes < NODES_PER_CHARGE) return;
    this.budget.charge(this.nodes - this.paidNodes);
    this.paidNodes = this.nodes;
  }
}

/** Jobs ask many questions of one variant in a row. */
let latest: Search | undefined;

export function searchFor(variant: Variant): Search {
  if (latest?.board.variant !== variant) latest = new Search(variant);
  return latest;
}

/** The search for every size and variant. */
export const generalSearcher: Searcher = {
  lookahead: ({ variant, stones }) => (variant.maxStones - stones) * LOOKAHEAD_SHARE[variant.rules.goal],
  findsQuickEnds: isBestFirst,
  defaultNodes: { solve: 50_000_000, analyse: 1_500_000 },
  prove(position, goal, budget) {
    budget.charge(SETUP_NODES);
    ensureTable();
    return searchFor(position.variant).prove(position, goal, budget);
  },
};
