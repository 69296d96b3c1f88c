import type { InferResult } from "kysely";
import type { GameRecord } from "../../protocol/record.js";
import { moveRecordsOf } from "../referee/played-game.js";
import { type CompetitionLabel, competitionLabels, type VersionLabel, versionLabels } from "./labels.js";
import { unpackAnalysis } from "./packed-analysis.js";
import type { Db } from "./schema.js";

/** Move times and `info` are much of a row and transcripts do not show them, so they are read only if asked for. */
export const selectGames = (db: Db, withTimes: boolean) =>
  db
    .selectFrom("games")
    .leftJoin("analyses", "analyses.game", "games.seq")
    .select(["seq", "id", "competition", "red", "yellow", "pair", "result", "termination", "opening"])
    .select(["cells", "notes", "endedAt", "complete", "moves"])
    .$if(withTimes, (query) => query.select(["timesMs", "infos"]));

export type GameRow = InferResult<ReturnType<typeof selectGames>>[number];

/** Looks up the names that these rows refer to, and returns a function that turns one of the rows into a record. */
export async function recordReader(db: Db, rows: GameRow[]): Promise<(row: GameRow) => GameRecord> {
  const versionOf = await versionLabels(db, [...rows.map((row) => row.red), ...rows.map((row) => row.yellow)]);
  const competitionOf = await competitionLabels(
    db,
    rows.map((row) => row.competition),
  );

  return (row) => recordOf(row, versionOf(row.red), versionOf(row.yellow), competitionOf(row.competition));
}

/** It needs no database, so the browser reads an exported site's games with it too. */
export function recordOf(
  row: GameRow,
  red: VersionLabel,
  yellow: VersionLabel,
  competition: CompetitionLabel,
): GameRecord {
  const { tournament, event, rules, clock } = competition;
  const game: GameRecord = {
    id: row.id,
    date: new Date(row.endedAt).toISOString(),
    tournament,
    pair: row.pair,
    red: red.name,
    yellow: yellow.name,
    redVersion: red.version,
    yellowVersion: yellow.version,
    rules,
    clock,
    result: row.result,
    termination: row.termination,
    opening: row.opening,
    analysis: row.complete === null ? undefined : row.complete ? "complete" : "partial",
    moves: moveRecordsOf(rules, {
      cells: JSON.parse(row.cells),
      opening: row.opening,
      timesMs: row.timesMs === undefined ? [] : JSON.parse(row.timesMs),
      notes: row.notes === null ? [] : JSON.parse(row.notes),
      infos: row.infos ? JSON.parse(row.infos) : undefined,
    }),
  };
  if (event !== undefined) game.tags = { Event: event };
  // A row without times is for a transcript, which names best moves only after a blunder.
  if (row.moves !== null) unpackAnalysis(game, row.moves, row.timesMs !== undefined);
  return game;
}
