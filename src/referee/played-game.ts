import type { Evidence } from "../../protocol/evidence.js";
import type { MoveRecord } from "../../protocol/record.js";
import { parseRules } from "../game/rules.js";
import type { Result, Termination } from "../game/types.js";
import { variantOf } from "../game/variant.js";
import type { GameLog, InfoEntry } from "./notebook.js";

/** What goes with the stone of this 0-based number. Retries may be noted for a stone that was never played. */
export interface Note {
  stone: number;
  comment?: string | undefined;
  offerDraw?: true | undefined;
  retries?: number | undefined;
}

/** A game's stones in the compact form that is passed between threads and stored. */
export interface Stones {
  cells: number[];
  /** How many of the cells the opening forced. */
  opening: number;
  /** The time charged for each stone after the opening. */
  timesMs: number[];
  notes: Note[];
  infos?: InfoEntry[] | undefined;
}

export interface PlayedGame extends Stones {
  id: string;
  result: Exclude<Result, "*">;
  termination: Termination;
  /** Present if the loser forfeited. */
  evidence?: Evidence | undefined;
  logs?: GameLog[] | undefined;
}

export function moveRecordsOf(rules: string, { cells, opening, timesMs, notes, infos }: Stones): MoveRecord[] {
  const { shape, turns } = variantOf(parseRules(rules));
  const moves = cells.map((index, stone) => {
    const { column, row, slice } = shape.cellAt(index);
    const move: MoveRecord = { player: turns.playerAt(stone), column, row };
    if (slice !== undefined) move.slice = slice;
    if (stone >= opening && stone - opening < timesMs.length) move.ms = timesMs[stone - opening];
    return move;
  });
  for (const { stone, comment, offerDraw, retries } of notes) {
    if (comment !== undefined) moves[stone].comment = comment;
    if (offerDraw) moves[stone].offerDraw = true;
    if (retries && stone < moves.length) moves[stone].retries = retries;
  }
  if (infos) for (const [stone, info, placedNone] of infos) if (!placedNone) moves[stone].info = info;
  return moves;
}
