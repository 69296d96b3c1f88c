import type { Position } from "../game/position.js";
import type { Rules } from "../game/rules.js";
import type { Budget } from "./budget.js";
import { fitsBitboard } from "./flat/layout.js";
import { flatSearcher } from "./flat/searcher.js";
import { generalSearcher } from "./general/search.js";
import { scoringOf } from "./scoring.js";
import type { Searcher } from "./searcher.js";

/** A theoretical result: win, draw or loss. */
export type Value = 1 | 0 | -1;

export const searcherFor = (rules: Rules, book = true): Searcher =>
  fitsBitboard(rules) ? flatSearcher(rules, book) : generalSearcher;

/** With no higher score to play for, the whole search costs little more than a look for a quick end. */
const SHORT_GAME = 14;

/** What is proven of the mover's score so far. Whatever a spent budget interrupts, that much stays true. */
export class Bracket {
  lower: number;
  upper: number;
  /** A move that scores at least `lower`, once a search has raised that bound. */
  cell: number | undefined;
  /** Whether it matters how soon the game ends, and not only how. */
  needsScore = false;

  constructor(
    private readonly position: Position,
    private readonly searcher: Searcher,
  ) {
    const scoring = scoringOf(position.variant);
    this.lower = scoring.floor(position, position.player);
    this.upper = scoring.ceiling(position, position.player);
  }

  /** Whether the mover scores at least `goal`. */
  reaches(goal: number, budget: Budget): boolean {
    const { lower, upper, searcher, position } = this;
    // A goal near either end is a shallow search.
    const deepest = !this.needsScore && searcher.findsQuickEnds?.(position, goal) ? 0 : searcher.lookahead(position);
    for (let depth = 1; depth <= deepest && this.isOpen(goal); depth = Math.ceil(depth * 1.3)) {
      // The end that lies beyond the goal is the likelier answer, so the other is kept a step behind.
      const behind = Math.max(1, Math.floor(depth / 1.3));
      this.test(upper + 1 - (goal > 0 ? depth : behind), budget);
      this.test(lower + (goal > 0 ? behind : depth), budget);
    }
    this.test(goal, budget);
    return this.lower >= goal;
  }

  /** A position that is expected to be lost takes one test if it is. */
  value(budget: Budget, expectsLoss = false): Value {
    if (expectsLoss && !this.reaches(0, budget)) return -1;
    return this.reaches(1, budget) ? 1 : this.reaches(0, budget) ? 0 : -1;
  }

  score(budget: Budget): number {
    this.needsScore = true;
    if (this.searcher.lookahead(this.position) > 0) {
      this.value(budget);
      return this.bisect(budget);
    }
    // Rule out a quick end, then walk outwards from 0: each step reuses most of the proof before it.
    const { lower, upper } = this;
    const quickEnds = upper > SHORT_GAME ? [lower >> 1, (upper >> 1) + 1] : [];
    for (const goal of [...quickEnds, 1, 0]) this.test(goal, budget);
    while (this.lower < this.upper) this.test(this.lower > 0 ? this.lower + 1 : this.upper, budget);
    return this.lower;
  }

  /** Finds the score by the cheapest tests first, so that a small budget still finds quick wins and losses. */
  bisect(budget: Budget): number {
    while (this.lower < this.upper) {
      // Lean away from 0, where tests cost most.
      const middle = (this.lower + this.upper) >> 1;
      const split = middle <= 0 ? Math.min(middle, (this.lower + 1) >> 1) : Math.max(middle, this.upper >> 1);
      this.test(split + 1, budget);
    }
    return this.lower;
  }

  private isOpen(goal: number): boolean {
    return this.lower < goal && goal <= this.upper;
  }

  private test(goal: number, budget: Budget): void {
    if (!this.isOpen(goal)) return;
    const { score, cell } = this.searcher.prove(this.position, goal, budget);
    if (score < goal) this.upper = score;
    else {
      this.lower = score;
      this.cell = cell;
    }
  }
}

/** Asks something of the position after a move. `sign` turns its mover's scores into those of the move's player. */
export function afterMove<Answer>(
  position: Position,
  cell: number,
  searcher: Searcher,
  ask: (next: Bracket, sign: 1 | -1) => Answer,
): Answer {
  const mover = position.player;
  position.play(cell);
  try {
    const next = new Bracket(position, searcher);
    if (searcher.floorOf) next.lower = Math.max(next.lower, searcher.floorOf(position));
    return ask(next, position.player === mover ? 1 : -1);
  } finally {
    position.undo();
  }
}

/** Whether a move scores at least `goal` for its player. */
export const moveReaches = (
  position: Position,
  cell: number,
  goal: number,
  searcher: Searcher,
  budget: Budget,
): boolean =>
  afterMove(position, cell, searcher, (next, sign) =>
    sign > 0 ? next.reaches(goal, budget) : !next.reaches(1 - goal, budget),
  );
