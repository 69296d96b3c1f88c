import Table from "cli-table3";
import { paint } from "./terminal.js";

const BORDERS = ["top", "bottom", "left", "right", "mid"].flatMap((edge) =>
  ["", "-mid", "-left", "-right"].map((corner) => [edge + corner, ""]),
);

/** Rows in aligned columns, without borders. The columns listed in `text` are set left, the others right. */
export function table(
  head: string[],
  rows: (string | number)[][],
  text: number[],
  stream?: NodeJS.WriteStream,
): string {
  const lines = new Table({
    chars: { ...Object.fromEntries(BORDERS), middle: "  " },
    style: { head: [], border: [], "padding-left": 0, "padding-right": 0 },
    colAligns: head.map((_, column) => (text.includes(column) ? "left" : "right")),
  });
  lines.push(head, ...rows);
  const [first, ...others] = lines
    .toString()
    .split("\n")
    .map((line) => line.trimEnd());
  return [paint("bold", first, stream), ...others].join("\n");
}
