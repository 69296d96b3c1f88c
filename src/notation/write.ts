import type { FileFormat } from "../../protocol/limits.js";
import type { GameRecord } from "../../protocol/record.js";
import { ByteWriter, phraseOf } from "../support/byte-writer.js";
import { type CsvCell, csvText } from "./csv.js";
import { movesText, writeTable, writeTranscript } from "./transcript.js";
import { writeRecord } from "./write-json.js";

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

const NEWLINE = phraseOf("\n");

interface BatchOptions {
  first?: boolean;
}

function writeGame(out: ByteWriter, record: GameRecord, format: Exclude<FileFormat, "csv">): void {
  if (format === "table") writeTable(out, record);
  else if (format !== "jsonl") writeTranscript(out, record, format);
  else {
    writeRecord(out, record);
    out.phrase(NEWLINE);
  }
}

/** What `formatGames` gives, as bytes. */
export function writeGames(
  out: ByteWriter,
  records: GameRecord[],
  format: FileFormat,
  { first = true }: BatchOptions,
): void {
  if (format === "csv") out.text(csvText(first ? [CSV_HEADER, ...records.map(csvRow)] : records.map(csvRow)));
  else for (const record of records) writeGame(out, record, format);
}

/**
 * Writes games, which are trusted to be legal. Batches written one after another make a valid file: pass
 * `first: false` for all but the one that opens it, so that CSV has one header.
 *
 * @example formatGames(readGames("4453"), "centre") // tags, then "1. 0 0\n2. +1 -1\n\n"
 */
export function formatGames(records: GameRecord[], format: FileFormat, options: BatchOptions = {}): string {
  const out = new ByteWriter();
  writeGames(out, records, format, options);
  return String(out);
}
