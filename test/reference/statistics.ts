// Checks every row of statistics.csv in the folder given as the argument, to the 1% that its source asserts.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import { matchOf } from "../../src/rating/match.js";
import { sprt } from "../../src/rating/sprt.js";

function check(label, actual, expected) {
  assert.ok(Math.abs(actual / Number(expected) - 1) <= 0.01, `${label}: ${actual}, not ${expected}`);
  console.log(`${label}: ${actual.toFixed(2)} (${expected})`);
}

for (const row of parse(readFileSync(join(process.argv[2], "statistics.csv")), { columns: true })) {
  const counts = row.counts.split(" ").map(Number);
  const [wins, losses, draws] = counts;
  const isPaired = counts.length === 5;
  const match = isPaired ? matchOf(counts) : matchOf([losses, draws, wins]);
  // To the test, a lone game is an observation that scores 0, ½ or 1 of what it could.
  const outcomes = isPaired ? counts : [losses, 0, draws, 0, wins];
  const measures = {
    elo: () => match.elo,
    los_percent: () => 100 * match.los,
    llr_logistic: () => sprt(outcomes, Number(row.elo0), Number(row.elo1)).llr,
  };
  check(`${row.measure} of ${row.counts}`, measures[row.measure](), row.value);
  if (row.error95) check(`error95 of ${row.counts}`, match.error95, row.error95);
}
