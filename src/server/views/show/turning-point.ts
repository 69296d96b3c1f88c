import type { GameRecord } from "../../../../protocol/record.js";
import { winnerOf } from "../../../game/types.js";
import { isBlunder } from "../../../notation/turns.js";
import { blunderCost, leaderAfter } from "../verdicts.js";
import { playerName } from "../words.js";

export interface TurningPoint {
  /** How many stones are on the board once it has been played. */
  stones: number;
  text: string;
}

/**
 * The last blunder, if it led to the game's result. Failing that, the stone from which the solver can prove the win.
 * Undefined if the analysis shows neither, as in a faultless draw, or in a game that its leader forfeited.
 */
export function turningPoint(record: GameRecord): TurningPoint | undefined {
  const { moves, opening } = record;
  const winner = winnerOf(record.result);
  const last = moves.findLastIndex(isBlunder);
  const blunder = moves[last];
  if (blunder && blunder.player !== winner && (leaderAfter(blunder) ?? winner) === winner) {
    // An audience reads no notation, so the better moves are only ticked on the board.
    const ticks = blunder.best?.length ? " A tick marks each better move." : "";
    const cost = blunderCost(moves, last);
    return { stones: last + 1, text: `${playerName(record, blunder.player)} blunders${cost && `: ${cost}`}.${ticks}` };
  }
  const proven = moves.findLastIndex((move) => leaderAfter(move) !== winner) + 1;
  if (!winner || proven >= moves.length - 1) return undefined;
  const name = playerName(record, winner);
  return proven < opening
    ? { stones: opening, text: `${name} could force a win from the opening, and never let it go.` }
    : { stones: proven + 1, text: `From here the solver proves that ${name} can force a win.` };
}
