import { sql } from "kysely";
import type { GameRecord } from "../../protocol/record.js";
import { transcriptText } from "../notation/transcript.js";
import { moveRecordsOf } from "../referee/played-game.js";
import { competitionLabels, versionLabels } from "./labels.js";
import { unpackAnalysis } from "./packed-analysis.js";
import type { Db } from "./schema.js";

/** What is to be made of the rows. Only a `record` has move times, and `centre` makes do with stored turns. */
export type Purpose = "record" | "transcript" | "centre";

/** A column that is not read where the stored turns make it needless. */
const unlessStored = <Value>(purpose: Purpose, column: string) =>
  purpose === "centre" ? sql<Value>`case when turns is null then ${sql.ref(column)} end` : sql.ref<Value>(column);

export const selectGames = (db: Db, purpose: Purpose) =>
  db
    .selectFrom("games")
    .leftJoin("analyses", "analyses.game", "games.seq")
    .select(["seq", "id", "competition", "red", "yellow", "pair", "result", "termination", "opening"])
    .select(["notes", "endedAt", "complete"])
    .select(unlessStored<string>(purpose, "cells").as("cells"))
    .select(unlessStored<string | null>(purpose, "moves").as("moves"))
    .$if(purpose === "centre", (query) => query.select("turns"))
    .$if(purpose === "record", (query) => query.select("timesMs"));

type Row = Awaited<ReturnType<ReturnType<typeof selectGames>["execute"]>>[number];

export interface RowReader {
  record(row: Row): GameRecord;
  /** The game as a transcript in centre notation. */
  centre(row: Row): string;
}

/** Looks up the names that these rows need. */
export async function readerOf(db: Db, rows: Row[]): Promise<RowReader> {
  const versionOf = await versionLabels(db, [...rows.map((row) => row.red), ...rows.map((row) => row.yellow)]);
  const competitionOf = await competitionLabels(
    db,
    rows.map((row) => row.competition),
  );

  function withoutMoves(row: Row): GameRecord {
    const red = versionOf(row.red);
    const yellow = versionOf(row.yellow);
    const { tournament, rules, clock } = competitionOf(row.competition);
    return {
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
      moves: [],
    };
  }

  function record(row: Row): GameRecord {
    const game = withoutMoves(row);
    game.moves = moveRecordsOf(game.rules, {
      cells: JSON.parse(row.cells),
      opening: row.opening,
      timesMs: row.timesMs === undefined ? [] : JSON.parse(row.timesMs),
      notes: row.notes === null ? [] : JSON.parse(row.notes),
    });
    if (row.moves !== null) unpackAnalysis(game, row.moves);
    return game;
  }

  return {
    record,
    centre: (row) =>
      typeof row.turns === "string"
        ? transcriptText(withoutMoves(row), "centre", row.turns)
        : transcriptText(record(row), "centre"),
  };
}
