import type { MoveRecord } from "../../protocol/record.js";
import type { Position } from "../game/position.js";
import {
  BOARD_ENDINGS,
  type Colour,
  opponentOf,
  type Result,
  resultOf,
  type Termination,
  winnerOf,
} from "../game/types.js";
import { colourName, faultAfter } from "./fault.js";
import { ENDING_SIGNS } from "./turns.js";

/** How a game ended. A `winner` of 0 is a draw. */
export interface Ending {
  readonly winner: Colour | 0;
  readonly termination: Termination;
}

/** What tags or a record's fields say of the ending. */
export interface Claims {
  result?: Result | undefined;
  termination?: Termination | undefined;
}

export const describeEnding = ({ winner, termination }: Ending): string =>
  `${winner === 0 ? "the game is drawn" : `${colourName(winner)} has won`} (${termination})`;

/** The ending when the player to move resigns, forfeits or accepts a draw instead of placing a stone. */
export const chosenEnding = (position: Position, termination: Termination): Ending => ({
  winner: termination === "agreement" ? 0 : opponentOf(position.player),
  termination,
});

/** Whether the player to move may accept a draw: any stone of the opponent's last turn offered one. */
export function offerStands({ player }: Position, moves: MoveRecord[]): boolean {
  for (let at = moves.findLastIndex((move) => move.player !== player); at >= 0 && moves[at].player !== player; at--) {
    if (moves[at].offerDraw) return true;
  }
  return false;
}

/** Works out the ending from the tags or fields alone, when neither the board nor a sign has ended the game. */
function claimedEnding(position: Position, moves: MoveRecord[], { result, termination }: Claims): Ending | undefined {
  if (termination) {
    if (!(BOARD_ENDINGS as readonly string[]).includes(termination)) return chosenEnding(position, termination);
    throw faultAfter(position, `the termination is ${termination}, but the game on the board is not over`);
  }
  const winner = result && winnerOf(result);
  if (winner === undefined) return undefined;
  if (winner === opponentOf(position.player)) return chosenEnding(position, "resignation");
  if (winner === 0 && offerStands(position, moves)) return chosenEnding(position, "agreement");
  const why = winner === 0 ? "no draw is on offer" : `${colourName(winner)} is to move`;
  throw faultAfter(position, `the result is ${result}, but the game on the board is not over and ${why}`);
}

/** Whether two terminations can mean the same ending. `**(e)` stands for two, and a drawn score fills the board. */
const alike = (claimed: Termination, { winner, termination }: Ending): boolean =>
  claimed === termination ||
  (claimed === "full-board" && termination === "score" && winner === 0) ||
  (claimed in ENDING_SIGNS && ENDING_SIGNS[claimed] === ENDING_SIGNS[termination]);

/** Decides how a game ended: by the board, or else its sign, or else the claims. Throws if a claim contradicts it. */
export function settle(position: Position, moves: MoveRecord[], claims: Claims, signed?: Ending): Ending | undefined {
  const ending = position.outcome ?? signed ?? claimedEnding(position, moves, claims);
  if (!ending) return undefined;
  const { result, termination } = claims;
  if (result && result !== resultOf(ending.winner)) {
    throw faultAfter(position, `the result is ${result}, but ${describeEnding(ending)}`);
  }
  if (termination && !alike(termination, ending)) {
    throw faultAfter(position, `the termination is ${termination}, but ${describeEnding(ending)}`);
  }
  return termination && !position.outcome ? { winner: ending.winner, termination } : ending;
}
