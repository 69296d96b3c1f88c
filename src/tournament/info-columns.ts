import { MAX_TOTALLED_NAMES } from "../../protocol/limits.js";
import type { Standing } from "../../protocol/results.js";
import type { CsvCell } from "../notation/csv.js";

/** Further columns of `standings.csv`, heading first, for the retries and the `info` that these bots had. */
export function infoColumns(standings: Standing[]): CsvCell[][] {
  const infos = standings.map(({ info = {} }) => new Map(Object.entries(info)));
  const names = [...new Set(infos.flatMap((info) => [...info.keys()]))].slice(0, MAX_TOTALLED_NAMES);
  const columns = names.flatMap((name) =>
    (["mean", "total"] as const).map((kind) => [`${kind} ${name}`, ...infos.map((info) => info.get(name)?.[kind])]),
  );
  const retries = standings.map((row) => row.retries ?? 0);
  return retries.some(Boolean) ? [["retries", ...retries], ...columns] : columns;
}
