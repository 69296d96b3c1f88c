import type { Evidence } from "../../protocol/evidence.js";
import type { MoveRecord } from "../../protocol/record.js";
import { parseRules } from "../game/rules.js";
import type { Result, Termination } from "../game/types.js";
import { variantOf } from "../game/variant.js";

/** What a bot added to the stone with this 0-based number. */
export interface Note {
  stone: number;
  comment?: string | undefined;
  offerDraw?: true | undefined;
}

/** A game's stones in the compact form that is passed between threads and stored. */
export interface Stones {
  cells: number[];
  /** How many of the cells the opening forced. */
  opening: number;
  /** The time charged for each stone after the opening. */
  timesMs: number[];
  notes: Note[];
}

export interface PlayedGame extends Stones {
  id: string;
  result: Exclude<Result, "*">;
  termination: Termination;
  /** Present if the loser forfeited. */
  evidence?: Evidence | undefined;
}

export function moveRecordsOf(rules: string, { cells, opening, timesMs, notes }: Stones): MoveRecord[] {
  const { shape, turns } = variantOf(parseRules(rules));
  const moves = cells.map((index, stone) => {
    const { column, row, slice } = shape.cellAt(index);
    const move: MoveRecord = { player: turns.playerAt(stone), column, row };
    if (slice !== undefined) move.slice = slice;
    if (stone >= opening && stone - opening < timesMs.length) move.ms = timesMs[stone - opening];
    return move;
  });
  for (const { stone, comment, offerDraw } of notes) {
    if (comment !== undefined) moves[stone].comment = comment;
    if (offerDraw) moves[stone].offerDraw = true;
  }
  return moves;
}
