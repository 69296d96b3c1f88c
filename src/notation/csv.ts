import { type Options, stringify } from "csv-stringify/sync";
import { escapeControls } from "./escape.js";

export type CsvCell = string | number | null | undefined;

const OPTIONS: Options = {
  escape_formulas: true,
  // Spreadsheets in much of Europe split at semicolons or tabs, which would let a formula start in mid-cell.
  quoted_match: /[;\t]/,
  cast: {
    string: escapeControls,
    number: (value) => (value < 0 ? { value: String(value), escape_formulas: false } : String(value)),
  },
};

/**
 * Rows as CSV that is safe to open: text never becomes a formula, and numbers stay numbers.
 *
 * @example csvText([["name", "elo"], ["=1+1", -20]]) // "name,elo\n'=1+1,-20\n"
 */
export const csvText = (rows: CsvCell[][]): string => stringify(rows, OPTIONS);
