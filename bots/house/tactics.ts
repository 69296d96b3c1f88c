import type { Position } from "../../src/game/position.js";
import type { Random } from "../../src/game/random.js";
import { opponentOf } from "../../src/game/types.js";
import type { Board } from "./board.js";

/** The most that chance adds to a cell's urgency. It is too little to put an ordinary move before a win or a block. */
const WHIM = 0.5;

/** The empty cells, open or not, where a stone would win the game for the mover's opponent. */
function threatsOf({ cells, shape, variant, player }: Position): number[] {
  const threats: number[] = [];
  if (!variant.goal.lineEnds || variant.goal.lineValue < 0) return threats;
  for (let cell = 0; cell < shape.size; cell++) {
    if (cells[cell] === 0 && shape.linesThrough(cells, cell, opponentOf(player)) > 0) threats.push(cell);
  }
  return threats;
}

/**
 * Up to `most` moves worth searching, the most urgent first. A win is returned alone. Otherwise they are moves that
 * neither lose nor let the opponent's next stone win. If there are none, the most urgent move is returned.
 */
export function sensibleCells(board: Board, random: Random, most: number): number[] {
  const { position } = board;
  const mover = position.player;
  const threats = threatsOf(position);
  const ranked = position
    .legalCells()
    .map((cell) => ({ cell, urgency: board.urgencyOf(cell) * (1 + WHIM * random()) + random() }))
    .sort((one, other) => other.urgency - one.urgency);

  const sensible: number[] = [];
  for (const { cell } of ranked) {
    position.play(cell);
    const winner = position.outcome?.winner;
    const gift = position.player !== mover && threats.some((threat) => position.isLegal(threat));
    position.undo();
    if (winner === mover) return [cell];
    if (winner !== opponentOf(mover) && !gift && sensible.push(cell) === most) break;
  }
  return sensible.length > 0 ? sensible : [ranked[0].cell];
}
