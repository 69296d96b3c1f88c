import type { Board } from "./board.js";
import { CELL_MASK } from "./ordering.js";
import { UNDECIDED } from "./tactics.js";

/** What a best-first search needs of the depth-first one. Each method is about the position on the board. */
export interface Prover {
  readonly board: Board;
  /** After `assess` has returned `UNDECIDED`, this starts with the moves that can matter, `openMoves` in number. */
  readonly list: Int32Array;
  readonly openMoves: number;
  /** A bound that settles `goal` at little cost, or else `UNDECIDED`. */
  assess(goal: number): number;
  /** Sorts the moves that `assess` left, the most promising first, and returns how many need a search. */
  rankOpen(): number;
  /** Files that `cell` reaches `goal`, or with -1 that no move does. */
  conclude(goal: number, cell: number): void;
  /** Whether so much of the work lies at the end of the game that a depth-first search would do better. */
  isEndgame(): boolean;
  pay(nodes: number): void;
}

/** The room for the tree, 38 MiB in all. The system backs only the pages that get used. */
const MAX_MOVES = 2 ** 21;
const MAX_POSITIONS = 2 ** 19;
const INDEX_BITS = 18;
/** A position is its key of three words, its first move and the end of its moves. */
const POSITION_WORDS = 5;
const NOWHERE = -1;
/** The move that leads to the root. */
const ROOT = 0;

/** The work that is expected of a move not yet tried, to show that it succeeds. To show that it fails takes 1. */
const UNTRIED = 2;
/** Each place down the order makes a move's success seem so much more work. */
const DOUBT = 0.3;
/** The search stays with a move until it seems so many times the work of the next best. */
const PATIENCE = 1.3;
/** Keeps a limit above the work that it was made from, whatever the rounding. */
const MARGIN = 1.001;

/**
 * A proof-number search, where the first line ends the game. For each move it keeps the work that each side seems to
 * need for a proof, and goes on where that is least. So it follows threats deep, since they leave few answers, and
 * takes up quiet moves later. The estimates only steer it: work is 0 once a proof is complete, and never before.
 */
export class BestFirst {
  /** For each move: its cell, the position that it leads to, and at `2 * move + side` the work of that side. */
  private readonly cells = new Int16Array(MAX_MOVES);
  private readonly targets = new Int32Array(MAX_MOVES);
  private readonly work = new Float32Array(2 * MAX_MOVES);
  private readonly positions = new Int32Array(POSITION_WORDS * MAX_POSITIONS);
  /** The latest position with each hash, so that most which arise in two ways are searched once. */
  private readonly index = new Int32Array(1 << INDEX_BITS);
  private movesEnd = 0;
  private positionsEnd = 0;
  private givesUp = false;
  private readonly goals = new Int32Array(2);
  private prover!: Prover;

  /** A bound that settles `goal` for the mover, or `UNDECIDED` if the tree outgrows its room or meets an endgame. */
  prove(prover: Prover, goal: number): number {
    const side = prover.board.sideAt[prover.board.stones];
    this.prover = prover;
    this.goals[side] = goal;
    this.goals[side ^ 1] = 1 - goal;
    this.positionsEnd = this.movesEnd = 0;
    this.givesUp = false;
    this.addMove(0, side);
    this.explore(ROOT, Infinity, Infinity);
    return this.work[side] === 0 ? goal : this.work[side ^ 1] === 0 ? goal - 1 : UNDECIDED;
  }

  /** Searches the position after `move` until it is settled, or the work of its mover or the rival meets its limit. */
  private explore(move: number, ownLimit: number, rivalLimit: number): void {
    const { prover, work, positions, targets } = this;
    const { board } = prover;
    const side = board.sideAt[board.stones];
    const rival = side ^ 1;
    if (targets[move] === NOWHERE) targets[move] = this.enter(move, side, rivalLimit);
    else prover.pay(1);
    if (targets[move] === NOWHERE) return;
    const first = positions[targets[move] + 3];
    const end = positions[targets[move] + 4];
    while (!this.givesUp) {
      // The mover needs one move to succeed, and the rival needs all to fail.
      let best = first;
      let least = Infinity;
      let second = Infinity;
      let sum = 0;
      for (let at = first; at < end; at++) {
        const own = work[2 * at + side] * (1 + DOUBT * (at - first));
        sum += work[2 * at + rival];
        if (own < least) {
          second = least;
          least = own;
          best = at;
        } else if (own < second) second = own;
      }
      this.estimate(move, side, least, sum);
      if (least === 0 || sum === 0) prover.conclude(this.goals[side], least === 0 ? this.cells[best] : -1);
      if (least >= ownLimit || sum >= rivalLimit) return;

      const forSide = (MARGIN * Math.min(ownLimit, PATIENCE * second)) / (1 + DOUBT * (best - first));
      const forRival = MARGIN * (rivalLimit - sum + work[2 * best + rival]);
      board.play(this.cells[best]);
      if (board.sideAt[board.stones] === side) this.explore(best, forSide, forRival);
      else this.explore(best, forRival, forSide);
      board.undo();
    }
  }

  /** The position on the board, which is added to the tree if it must be searched. If not, `move` gets its estimate. */
  private enter(move: number, side: number, rivalLimit: number): number {
    const { prover, positions } = this;
    const { keys, stones } = prover.board;
    const a = keys[3 * stones];
    const b = keys[3 * stones + 1];
    const c = keys[3 * stones + 2];
    const slot = a >>> (32 - INDEX_BITS);
    const known = this.index[slot];
    if (known < this.positionsEnd && positions[known] === a && positions[known + 1] === b && positions[known + 2] === c)
      return known;

    const score = prover.assess(this.goals[side]);
    if (score !== UNDECIDED) {
      if (score >= this.goals[side]) this.estimate(move, side, 0, Infinity);
      else this.estimate(move, side, Infinity, 0);
      return NOWHERE;
    }
    // Most positions have too many moves to be worth a second visit, so ranking them can wait.
    if (prover.openMoves >= rivalLimit) {
      this.estimate(move, side, 1, prover.openMoves);
      return NOWHERE;
    }
    const position = this.positionsEnd;
    const count = prover.rankOpen();
    this.givesUp = position === positions.length || this.movesEnd + count > MAX_MOVES || prover.isEndgame();
    if (this.givesUp) return NOWHERE;
    this.index[slot] = position;
    this.positionsEnd += POSITION_WORDS;
    positions[position] = a;
    positions[position + 1] = b;
    positions[position + 2] = c;
    positions[position + 3] = this.movesEnd;
    for (let at = 0; at < count; at++) this.addMove(prover.list[at] & CELL_MASK, side);
    positions[position + 4] = this.movesEnd;
    return position;
  }

  private addMove(cell: number, side: number): void {
    const move = this.movesEnd++;
    this.cells[move] = cell;
    this.targets[move] = NOWHERE;
    this.estimate(move, side, UNTRIED, 1);
  }

  private estimate(move: number, side: number, own: number, rival: number): void {
    this.work[2 * move + side] = own;
    this.work[2 * move + (side ^ 1)] = rival;
  }
}
