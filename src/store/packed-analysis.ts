import type { GameRecord, MoveRecord } from "../../protocol/record.js";
import { parseRules } from "../game/rules.js";
import { variantOf } from "../game/variant.js";

/** One stone's analysis as it is stored: `best` holds cell indices. A game's is a JSON list of these. */
type Verdict = [value: MoveRecord["value"] | null, best: number[] | null, mark?: MoveRecord["mark"]];

export function packAnalysis({ rules, moves }: GameRecord): string {
  const { shape } = variantOf(parseRules(rules));
  const verdicts = moves.map(({ value = null, best, mark }): Verdict => {
    const cells = best?.map(({ column, row, slice }) => shape.indexOf(column, row, slice)) ?? null;
    return mark ? [value, cells, mark] : [value, cells];
  });
  return JSON.stringify(verdicts);
}

export function unpackAnalysis({ rules, moves }: GameRecord, packed: string): void {
  // A game names about a hundred best moves, so all records share one object for each cell.
  const cells = variantOf(parseRules(rules)).shape.allCells;
  (JSON.parse(packed) as Verdict[]).forEach(([value, best, mark], stone) => {
    if (mark) moves[stone].mark = mark;
    if (value !== null) moves[stone].value = value;
    if (best) moves[stone].best = best.map((index) => cells[index]);
  });
}
