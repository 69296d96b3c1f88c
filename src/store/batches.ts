/** Both databases limit a statement's parameters, SQLite to 32,766. */
const ROWS_PER_STATEMENT = 1000;

export function* batches<Row>(rows: readonly Row[]): Generator<Row[]> {
  for (let at = 0; at < rows.length; at += ROWS_PER_STATEMENT) yield rows.slice(at, at + ROWS_PER_STATEMENT);
}
