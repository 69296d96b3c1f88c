import type { GameRecord } from "../../../protocol/record.js";
import { NOTATIONS } from "../../notation/stones.js";
import type { GameState } from "./game-view.js";
import { playerName } from "./words.js";

export const titleOf = (record: GameRecord): string => `${playerName(record, 1)} v ${playerName(record, 2)}`;

/** A game at the position that its address asks for, or else at its end. */
export function replayState(
  record: GameRecord,
  stored: boolean,
  move: number | undefined,
  notation: unknown,
): GameState {
  const last = record.moves.length;
  return {
    record,
    stored,
    stones: move !== undefined && Number.isInteger(move) ? Math.max(0, Math.min(last, move)) : last,
    notation: NOTATIONS.find((name) => name === notation) ?? "centre",
  };
}
