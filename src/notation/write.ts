import type { FileFormat } from "../../protocol/limits.js";
import type { GameRecord, MoveRecord } from "../../protocol/record.js";
import { BOARD_LIMITS } from "../game/rules.js";
import type { Cell } from "../game/types.js";
import { type CsvCell, csvText } from "./csv.js";
import { escapeCharacter } from "./escape.js";
import { movesText, tableText, transcriptText } from "./transcript.js";

const TRANSCRIPT_FILE = { extension: "c4n", contentType: "text/plain; charset=utf-8" };

/** How a file of each format is named (the extension has no dot) and served. */
export const FORMAT_FILES: Record<FileFormat, { extension: string; contentType: string }> = {
  centre: TRANSCRIPT_FILE,
  simple: TRANSCRIPT_FILE,
  long: TRANSCRIPT_FILE,
  table: { extension: "md", contentType: "text/markdown; charset=utf-8" },
  jsonl: { extension: "jsonl", contentType: "application/x-ndjson; charset=utf-8" },
  csv: { extension: "csv", contentType: "text/csv; charset=utf-8" },
};

const CSV_FIELDS = [
  "id",
  "date",
  "tournament",
  "pair",
  "red",
  "yellow",
  "redVersion",
  "yellowVersion",
  "rules",
  "result",
  "termination",
  "opening",
] as const;
const CSV_HEADER = [...CSV_FIELDS, "stones", "moves"];

const csvRow = (record: GameRecord): CsvCell[] => [
  ...CSV_FIELDS.map((field) => record[field]),
  record.moves.length,
  movesText(record),
];

/** Characters that `JSON.stringify` does not escape, although they control terminals or count as line breaks. */
const UNSAFE_IN_JSON = /[\u007f-\u009f\u2028\u2029\u202a-\u202e\u2066-\u2069]/g;

const json = (value: object): string => JSON.stringify(value).replace(UNSAFE_IN_JSON, escapeCharacter);

/** The text before a cell's fields: in the first best move, in a later one, in Red's move and in Yellow's. */
const CELL_STARTS = [',"best":[{', "},{", '{"player":1,', '{"player":2,'];
/** The JSON up to the row, for each cell of a slice and each of those starts. It is filled in as cells are met. */
const JSON_CELLS: string[] = new Array(BOARD_LIMITS.width * BOARD_LIMITS.height * CELL_STARTS.length);
const JSON_VALUES = [',"value":-1', ',"value":0', ',"value":1'];
const JSON_HUNDREDTHS = Array.from({ length: 100 }, (_, hundredths) => String(hundredths / 100).slice(1));

/** Printing a fraction is slow, so the whole hundredths that the referee records are looked up instead. */
function msJson(ms: number): string {
  const hundredths = Math.round(ms * 100) | 0;
  return ms >= 0 && hundredths / 100 === ms ? `${ms | 0}${JSON_HUNDREDTHS[hundredths % 100]}` : `${ms}`;
}

function openCellJson({ column, row, slice }: Cell, start: number): string {
  const key = (row * BOARD_LIMITS.width + column) * CELL_STARTS.length + start;
  JSON_CELLS[key] ??= [CELL_STARTS[start], '"column":', column, ',"row":', row].join("");
  return slice === undefined ? JSON_CELLS[key] : `${JSON_CELLS[key]},"slice":${slice}`;
}

/** An analysed game names about a hundred cells, and looking them up is several times as fast as `JSON.stringify`. */
function moveJson(move: MoveRecord): string {
  const { player, ms, comment, offerDraw, mark, value, best } = move;
  if ((comment ?? offerDraw ?? move.info ?? move.retries) !== undefined) return json(move);
  let text = openCellJson(move, 1 + player);
  if (ms !== undefined) text += `,"ms":${msJson(ms)}`;
  if (mark !== undefined) text += `,"mark":"${mark}"`;
  if (value !== undefined) text += JSON_VALUES[value + 1];
  if (best === undefined) return `${text}}`;
  if (best.length === 0) return `${text},"best":[]}`;
  for (let at = 0; at < best.length; at++) text += openCellJson(best[at], at ? 1 : 0);
  return `${text}}]}`;
}

export function recordJson(record: GameRecord): string {
  let text = `${json({ ...record, moves: undefined }).slice(0, -1)},"moves":[`;
  for (let at = 0; at < record.moves.length; at++)
    text += at ? `,${moveJson(record.moves[at])}` : moveJson(record.moves[at]);
  return `${text}]}`;
}

function gameText(record: GameRecord, format: Exclude<FileFormat, "csv">): string {
  if (format === "jsonl") return `${recordJson(record)}\n`;
  return format === "table" ? tableText(record) : transcriptText(record, format);
}

/**
 * Writes games, which are trusted to be legal. Batches written one after another make a valid file: pass
 * `first: false` for all but the one that opens it, so that CSV has one header.
 *
 * @example formatGames(readGames("4453"), "centre") // tags, then "1. 0 0\n2. +1 -1\n\n"
 */
export function formatGames(
  records: GameRecord[],
  format: FileFormat,
  { first = true }: { first?: boolean } = {},
): string {
  if (format === "csv") return csvText(first ? [CSV_HEADER, ...records.map(csvRow)] : records.map(csvRow));
  let text = "";
  for (const record of records) text += gameText(record, format);
  return text;
}
