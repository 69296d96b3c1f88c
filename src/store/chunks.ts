/** Both databases limit a statement's parameters, SQLite to 32,766. */
const ROWS_PER_STATEMENT = 1000;

export function* chunks<Row>(rows: readonly Row[], size = ROWS_PER_STATEMENT): Generator<Row[]> {
  for (let at = 0; at < rows.length; at += size) yield rows.slice(at, at + size);
}
