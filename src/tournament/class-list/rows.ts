import { CsvError, parse } from "csv-parse/sync";
import { InputError } from "../../support/errors.js";

/** A row that is not blank, with its cells tidied. */
export interface Row {
  /** The line of the file on which it starts. */
  line: number;
  cells: string[];
}

/** Room for 10,000 rows of a form with long answers. */
const MAX_CHARACTERS = 5_000_000;
/** A character takes at most three bytes, so a longer file need not be read to its end to be refused. */
export const MAX_CLASS_LIST_BYTES = 3 * (MAX_CHARACTERS + 2);
/** Blank ones count, since the parser spends as long on them. */
const MAX_LINES = 50_000;
/** The rarer in ordinary text comes first, and wins a tie. */
const DELIMITERS = ["\t", ";", ","];
/** The delimiter is chosen on this many records. */
const SAMPLED_RECORDS = 200;

/** The line that opens or closes a block of code in Markdown, which comes along from a chat. */
const FENCE = /^[ \t]*(`{3,}|~{3,})[\w-]*[ \t]*$/gm;

/** Splits a table at the delimiter that sets a cell of interest apart in most rows, unless Excel's `sep=` names one. */
export function rowsOf(text: string, fileName: string, isOfInterest: (cell: string) => boolean): Row[] {
  if (text.startsWith("\0")) throw new InputError(`${fileName} is not a text file. Save the list as "CSV UTF-8".`);
  if (text.length > MAX_CHARACTERS) {
    throw new InputError(`${fileName} is over 5 million characters long. Keep only its name and url columns.`);
  }
  const lines = text
    .replace(/^\ufeff/, "")
    .replace(/\r\n?/g, "\n")
    .replace(FENCE, "");
  if (lines.split("\n", MAX_LINES + 1).length > MAX_LINES) {
    throw new InputError(`${fileName} has over 50,000 lines. Delete the rows that hold no bot, blank ones too.`);
  }
  const mangledAt = lines.search(/[\0\ufffd]/);
  if (mangledAt >= 0) {
    const line = lines.slice(0, mangledAt).split("\n").length;
    throw new InputError(`${fileName}, line ${line}: this is not UTF-8 text. Save the list as "CSV UTF-8".`);
  }

  const declared = /^"?sep=([^"\n])"?[,;\t]*(?=\n)/i.exec(lines);
  const table = lines.slice(declared?.[0].length ?? 0);
  const fitOf = (delimiter: string): number =>
    split(table, delimiter, SAMPLED_RECORDS).rows.filter(({ cells }) => cells.length > 1 && cells.some(isOfInterest))
      .length;
  const fits = DELIMITERS.map(fitOf);
  const best = Math.max(...fits);
  const { rows, brokenLine } = split(table, declared?.[1] ?? (best > 0 ? DELIMITERS[fits.indexOf(best)] : ","));
  if (brokenLine) {
    throw new InputError(`${fileName}, line ${brokenLine}: a quotation mark is out of place. Close it or remove it.`);
  }
  return rows;
}

/** A heading for each column that the rows have. */
export function headingsOf(header: Row | undefined, body: Row[]): string[] {
  const width = body.reduce((most, { cells }) => Math.max(most, cells.length), header?.cells.length ?? 0);
  return Array.from({ length: width }, (_, column) => header?.cells[column] || `column ${column + 1}`);
}

/** The parser's own messages quote cells, which may hold passwords, so only the place of a fault is kept. */
function split(table: string, delimiter: string, maxRecords?: number): { rows: Row[]; brokenLine?: number } {
  const rows: Row[] = [];
  let line = 1;
  try {
    parse(table, {
      delimiter,
      record_delimiter: "\n",
      relax_column_count: true,
      relax_quotes: true,
      trim: true,
      to: maxRecords,
      on_record: (record: string[], { lines }) => {
        const cells = record.map(tidyCell);
        if (cells.some(Boolean)) rows.push({ line, cells });
        line = lines + 1;
        return null;
      },
    });
    return { rows };
  } catch (error) {
    if (error instanceof CsvError) return { rows, brokenLine: line };
    throw error;
  }
}

/** Pasting from a page or a chat brings along spaces that do not break or cannot be seen. */
const tidyCell = (cell: string): string =>
  cell
    .replace(/[\u200b\ufeff]/g, "")
    .replace(/\s+/g, " ")
    .trim();
