import type { GameRecord, MoveRecord } from "../../protocol/record.js";
import { parseRules } from "../game/rules.js";
import type { Cell } from "../game/types.js";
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

const [OPEN, COMMA, ZERO] = [..."[,0"].map((character) => character.charCodeAt(0));

/**
 * Adds a stored analysis to a record. The text is always as `packAnalysis` wrote it, and it is read in place because
 * `JSON.parse` would make a download about a third slower. Without `allBest`, only marked moves get their best moves.
 */
export function unpackAnalysis({ rules, moves }: GameRecord, packed: string, allBest = true): void {
  // A game names about a hundred best moves, so all records share one object for each cell.
  const cells = variantOf(parseRules(rules)).shape.allCells;
  let at = 0;
  for (const move of moves) {
    // Skip the two characters before the verdict's value: `[[` or `,[`.
    at += 2;
    const value = packed[at] === "n" ? undefined : packed[at] === "-" ? -1 : packed[at] === "0" ? 0 : 1;
    at += value === undefined ? "null,".length : value < 0 ? "-1,".length : "0,".length;
    let best: Cell[] | undefined;
    const isList = packed.charCodeAt(at) === OPEN;
    const end = isList ? packed.indexOf("]", at) + 1 : at + "null".length;
    const isMarked = packed.charCodeAt(end) === COMMA;
    if (isList && (allBest || isMarked)) {
      best = [];
      for (let index = 0, digit = at + 1; digit < end - 1; digit++) {
        index = 10 * index + packed.charCodeAt(digit) - ZERO;
        if (digit < end - 2 && packed.charCodeAt(digit + 1) !== COMMA) continue;
        best.push(cells[index]);
        index = 0;
        digit++;
      }
    }
    at = (isMarked ? packed.indexOf("]", end) : end) + 1;
    if (isMarked) move.mark = packed.slice(end + 2, at - 2) as MoveRecord["mark"];
    if (value !== undefined) move.value = value;
    if (best) move.best = best;
  }
}
