import { pattern } from "./grammar.js";

const NUMBER_HEADING = "(?:#|no\\.?|nr\\.?|move|turn|zug)";
const CELL_GAP = '[|\\s,;"]';
const NAME_CELL = '[|\\t,;][" ]{0,64}\\p{L}[^|\\t,;]{0,64}';
const HEADS_NUMBERS = pattern(`^(?:${CELL_GAP}*${NUMBER_HEADING}|\\| *\\||[,;])`);
export const TABLE_HEADER = pattern(
  `^${CELL_GAP}*(?:(?:${NUMBER_HEADING}${CELL_GAP}+)?(?:red|rot|white)${CELL_GAP}+(?:yellow|gelb|black)|` +
    `${NUMBER_HEADING}[" ]*${NAME_CELL}${NAME_CELL})${CELL_GAP}*$`,
);

const UNDOTTED_ROW = /^(?:\| *)?\d+(?=[|\s])/;
const SHORT_FIRST_ROW = /^[|\s]*1[|\s]+[^|\s]+[|\s]*$/;

/** Rewrites a row with bars in place of its header's separator. Returns undefined if it is not a row of that table. */
export function rowUnder(header: string, text: string): string | undefined {
  const separator = /[|\t,;]/.exec(header)?.[0] ?? " ";
  if (text[0] !== "|" && !text.includes(separator)) return undefined;
  return /[,;]/.test(separator) ? text.replaceAll(separator, "|").replaceAll('"', "") : text;
}

/** Whether the 1 that starts a row of two cells may be a stone, as when the table has no move numbers or has ended. */
export const mayOpenWithStone = (header: string, row: string, isFirstRow: boolean): boolean =>
  !(isFirstRow && HEADS_NUMBERS.test(header)) && SHORT_FIRST_ROW.test(row);

export const withDottedNumber = (row: string): string => row.replace(UNDOTTED_ROW, "$&.");
