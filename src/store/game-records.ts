import type { GameRecord, MoveRecord } from "../../protocol/record.js";
import { parseRules } from "../game/rules.js";
import { variantOf } from "../game/variant.js";
import { moveRecordsOf } from "../referee/played-game.js";
import { competitionLabels, versionLabels } from "./labels.js";
import type { Db } from "./schema.js";

/** One stone's analysis as it is stored: `best` holds cell indices. */
type StoredVerdict = [value: MoveRecord["value"] | null, best: number[] | null, mark?: MoveRecord["mark"]];

export function packAnalysis({ rules, moves }: GameRecord): string {
  const { shape } = variantOf(parseRules(rules));
  const verdicts = moves.map(({ value = null, best, mark }): StoredVerdict => {
    const cells = best?.map(({ column, row, slice }) => shape.indexOf(column, row, slice)) ?? null;
    return mark ? [value, cells, mark] : [value, cells];
  });
  return JSON.stringify(verdicts);
}

function unpackAnalysis({ rules, moves }: GameRecord, packed: string): void {
  const { shape } = variantOf(parseRules(rules));
  (JSON.parse(packed) as StoredVerdict[]).forEach(([value, best, mark], stone) => {
    if (mark) moves[stone].mark = mark;
    if (value !== null) moves[stone].value = value;
    if (best) moves[stone].best = best.map((index) => shape.cellAt(index));
  });
}

/** `withTimes: false` saves the work of reading move times where nobody will see them. */
export const selectGames = (db: Db, withTimes: boolean) =>
  db
    .selectFrom("games")
    .leftJoin("analyses", "analyses.game", "games.seq")
    .select(["seq", "id", "competition", "red", "yellow", "pair", "result", "termination", "opening"])
    .select(["cells", "notes", "endedAt", "complete", "moves"])
    .$if(withTimes, (query) => query.select("timesMs"));

type Row = Awaited<ReturnType<ReturnType<typeof selectGames>["execute"]>>[number];

/** Looks up the names that these rows need, and returns what turns any of them into its record. */
export async function recordMaker(db: Db, rows: Row[]): Promise<(row: Row) => GameRecord> {
  const versionOf = await versionLabels(db, [...rows.map((row) => row.red), ...rows.map((row) => row.yellow)]);
  const competitionOf = await competitionLabels(
    db,
    rows.map((row) => row.competition),
  );
  return (row) => {
    const { id, result, termination, opening } = row;
    const red = versionOf(row.red);
    const yellow = versionOf(row.yellow);
    const { tournament, rules, clock } = competitionOf(row.competition);
    const record: GameRecord = {
      id,
      date: new Date(row.endedAt).toISOString(),
      tournament,
      pair: row.pair,
      red: red.name,
      yellow: yellow.name,
      redVersion: red.version,
      yellowVersion: yellow.version,
      rules,
      clock,
      result,
      termination,
      opening,
      analysis: row.moves === null ? undefined : row.complete ? "complete" : "partial",
      moves: moveRecordsOf(rules, {
        cells: JSON.parse(row.cells),
        opening,
        timesMs: row.timesMs === undefined ? [] : JSON.parse(row.timesMs),
        notes: row.notes === null ? [] : JSON.parse(row.notes),
      }),
    };
    if (row.moves !== null) unpackAnalysis(record, row.moves);
    return record;
  };
}
