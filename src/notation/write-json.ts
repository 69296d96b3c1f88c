import type { GameRecord, MoveRecord } from "../../protocol/record.js";
import { BOARD_LIMITS } from "../game/rules.js";
import type { Cell } from "../game/types.js";
import { type ByteWriter, type Phrase, phraseOf } from "../support/byte-writer.js";
import { escapeCharacter } from "./escape.js";

/** Characters that `JSON.stringify` does not escape, although they control terminals or count as line breaks. */
const UNSAFE_IN_JSON = /[\u007f-\u009f\u2028\u2029\u202a-\u202e\u2066-\u2069]/g;

const json = (value: object): string => JSON.stringify(value).replace(UNSAFE_IN_JSON, escapeCharacter);

/** The text before a cell's fields: in the first best move, in a later one, in Red's move and in Yellow's. */
const CELL_STARTS = [',"best":[{', "},{", '{"player":1,', '{"player":2,'];
/** The JSON up to the row, for each cell of a slice and each of those starts. It is filled in as cells are met. */
const CELLS: Phrase[] = new Array(BOARD_LIMITS.width * BOARD_LIMITS.height * CELL_STARTS.length);
const VALUES = [-1, 0, 1].map((value) => phraseOf(`,"value":${value}`));
const [MOVES, SLICE, MS, COMMA] = [',"moves":[', ',"slice":', ',"ms":', ","].map(phraseOf);
const [END, END_OF_LIST, END_OF_BEST, NO_BEST] = ["}", "]}", "}]}", ',"best":[]}'].map(phraseOf);

function openCell(out: ByteWriter, column: number, row: number, slice: number | undefined, start: number): void {
  const key = (row * BOARD_LIMITS.width + column) * CELL_STARTS.length + start;
  CELLS[key] ??= phraseOf(`${CELL_STARTS[start]}"column":${column},"row":${row}`);
  out.phrase(CELLS[key]);
  if (slice === undefined) return;
  out.phrase(SLICE);
  out.number(slice);
}

function endMove(out: ByteWriter, best: Cell[] | undefined): void {
  if (best)
    for (let at = 0; at < best.length; at++) openCell(out, best[at].column, best[at].row, best[at].slice, at ? 1 : 0);
  out.phrase(best ? (best.length > 0 ? END_OF_BEST : NO_BEST) : END);
}

/** An analysed game names about a hundred cells, and looking them up is several times as fast as `JSON.stringify`. */
function writeMove(out: ByteWriter, move: MoveRecord): void {
  const { player, column, row, slice, ms, comment, offerDraw, mark, value, best } = move;
  if ((comment ?? offerDraw ?? move.info ?? move.retries) !== undefined) {
    out.text(json(move));
    return;
  }
  openCell(out, column, row, slice, 1 + player);
  if (ms !== undefined) {
    out.phrase(MS);
    out.number(ms);
  }
  if (mark !== undefined) out.text(`,"mark":"${mark}"`);
  if (value !== undefined) out.phrase(VALUES[value + 1]);
  endMove(out, best);
}

/** Writes a record as JSON on one line. */
export function writeRecord(out: ByteWriter, record: GameRecord): void {
  out.text(json({ ...record, moves: undefined }));
  // The moves take the place of the closing brace.
  out.size--;
  out.phrase(MOVES);
  for (let at = 0; at < record.moves.length; at++) {
    if (at > 0) out.phrase(COMMA);
    writeMove(out, record.moves[at]);
  }
  out.phrase(END_OF_LIST);
}
