// Checks every row of perft.csv and game-trees.csv in the folder given as the argument.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import { Position } from "../../src/game/index.js";
import { gameTree, perft } from "../support/games.js";

const rows = (name) => parse(readFileSync(join(process.argv[2], name)), { from_line: 2 });

for (const [rules, stones, sequences] of rows("perft.csv")) {
  assert.equal(perft(new Position(rules), Number(stones)), Number(sequences), `${rules}, ${stones} stones`);
  console.log(`perft ${rules}, ${stones} stones: ${sequences}`);
}
for (const [rules, ...counts] of rows("game-trees.csv")) {
  assert.deepEqual(gameTree(new Position(rules)), counts.map(Number), rules);
  console.log(`game tree ${rules}: ${counts.join(" ")}`);
}
