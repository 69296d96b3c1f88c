import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import { expect } from "vitest";
import { readGames, runTournament } from "../../src/index.js";
import { scratch } from "./cli.js";
import { querySqlite } from "./sqlite.js";

export const gamesIn = (folder) => readGames(readFileSync(join(folder, "games.c4n"), "utf8"));

/** Runs a tournament in a scratch folder. `records` are its transcripts, read back. */
export async function tournament(bots, options = {}) {
  const out = options.out ?? scratch();
  const result = await runTournament({ bots, games: 2, openings: "random", analysisMs: 0, out, ...options });
  return { ...result, out, records: gamesIn(out), row: (name) => result.standings.find((row) => row.name === name) };
}

export const query = (folder, sql) => querySqlite(join(folder, "c4arena.db"), sql);

/** Holds a results folder's transcripts, standings and database against one another. */
export function expectAgreement(folder, games) {
  const records = gamesIn(folder);
  expect(records).toHaveLength(games);
  expect(new Set(records.map(({ red, yellow, pair }) => `${red} ${yellow} ${pair}`)).size).toBe(games);
  expect(query(folder, "select id, result from games order by seq")).toEqual(
    records.map(({ id, result }) => ({ id, result })),
  );
  for (const row of parse(readFileSync(join(folder, "standings.csv")), { columns: true })) {
    const mine = records.filter(({ red, yellow }) => red === row.name || yellow === row.name);
    const wins = mine.filter(({ red, result }) => result === (red === row.name ? "1-0" : "0-1")).length;
    const draws = mine.filter(({ result }) => result === "1/2-1/2").length;
    expect([row.games, row.wins, row.draws, row.points].map(Number)).toEqual([
      mine.length,
      wins,
      draws,
      wins + draws / 2,
    ]);
  }
  return records;
}
