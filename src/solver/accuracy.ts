import type { GameRecord } from "../../protocol/record.js";
import { Position } from "../game/position.js";

/** A player's accuracy is `kept / critical`. */
export interface AccuracyCount {
  /** The critical moves that kept the theoretical result. */
  kept: number;
  /** The moves made where some legal move would have worsened the result. */
  critical: number;
}

/**
 * Each colour's accuracy in an analysed game, without any search. Stones that the opening forced do not count,
 * nor do those that the analysis left unknown.
 *
 * @example const { red } = accuracyOf(analyseGame(record)); red.kept / red.critical;
 */
export function accuracyOf({ rules, moves, opening }: GameRecord): { red: AccuracyCount; yellow: AccuracyCount } {
  const counts = { red: { kept: 0, critical: 0 }, yellow: { kept: 0, critical: 0 } };
  const position = new Position(rules);
  for (const move of moves) {
    const { best, value } = move;
    const cell = position.find(move);
    // A transcript keeps `best` for blunders alone, and no `value`: counting those would give everyone 0%.
    if (position.stones >= opening && value !== undefined && best && best.length < position.legalCells().length) {
      const count = position.player === 1 ? counts.red : counts.yellow;
      count.critical++;
      if (best.some((held) => position.find(held) === cell)) count.kept++;
    }
    position.play(cell);
  }
  return counts;
}
