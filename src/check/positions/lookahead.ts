import type { Position } from "../../game/position.js";
import { type Colour, opponentOf } from "../../game/types.js";

/** How many stones stand on the board when `turns` turns are over, the one in progress being the first. */
export function stonesAfter({ variant, stones }: Position, turns: number): number {
  let end = stones;
  for (let turn = 0; turn < turns; turn++) end += variant.turns.stonesLeftAt(end);
  return end;
}

/**
 * Proves wins within a horizon, under any rules. Its work is counted in stones rather than in time, so that a
 * seed gives the same positions on every machine. Once that is `spent`, its answers mean nothing.
 */
export class Lookahead {
  private workLeft: number;

  constructor(work: number) {
    this.workLeft = work;
  }

  get spent(): boolean {
    return this.workLeft <= 0;
  }

  charge(work: number): void {
    this.workLeft -= work;
  }

  /** Whether `colour` can force a win by the time that `horizon` stones are on the board. */
  wins(position: Position, colour: Colour, horizon: number): boolean {
    if (position.outcome) return position.outcome.winner === colour;
    if (position.stones >= horizon || this.spent) return false;
    const { shape, variant, cells, player } = position;
    const legal = position.legalCells();
    this.charge(legal.length);
    if (variant.goal.lineEnds && variant.goal.lineValue > 0) {
      if (legal.some((cell) => shape.linesThrough(cells, cell, player) > 0)) return player === colour;
      if (position.stones + 1 === horizon) return false;
      // An open cell stays open until it is filled, so any move but the block loses at once.
      const threat = legal.find((cell) => shape.linesThrough(cells, cell, opponentOf(player)) > 0);
      if (threat !== undefined && position.stonesLeft === 1) return this.winsAfter(position, threat, colour, horizon);
    }
    const winsAfter = (cell: number): boolean => this.winsAfter(position, cell, colour, horizon);
    return player === colour ? legal.some(winsAfter) : legal.every(winsAfter);
  }

  winsAfter(position: Position, cell: number, colour: Colour, horizon: number): boolean {
    position.play(cell);
    const wins = this.wins(position, colour, horizon);
    position.undo();
    return wins;
  }
}
