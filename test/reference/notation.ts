// Checks the transcripts and the Kaggle replays in the folder given as the argument.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Position } from "../../src/game/index.js";
import { formatGames, readGames } from "../../src/notation/index.js";

const text = (file) => readFileSync(join(process.argv[2], file), "utf8");

const typed = readdirSync(join(process.argv[2], "transcripts/same-game")).map((name) => `same-game/${name}`);
for (const file of ["book-table.txt", ...typed]) {
  const games = readGames(text(`transcripts/${file}`), { file });
  // Some files add a comment or a ?, which a reader keeps.
  const turns = formatGames(games, "centre").replace(/^\[.*\n| \{.*?\}|\?/gm, "");
  assert.equal(turns.trim(), "1. 0 0\n2. +1 +1\n3. -1# **", file);
  assert.deepEqual([games[0].result, games[0].termination], ["1-0", "resignation"], file);
  console.log(`${file}: the example game`);
}

for (const [name, ending] of Object.entries({
  "agent-error": "1-0 invalid-reply",
  draw: "1/2-1/2 full-board",
  "full-column": "0-1 illegal-move",
  timeout: "0-1 timeout",
  "wide-connect5": "1-0 line",
  win: "0-1 line",
})) {
  const file = `kaggle/${name}.json`;
  const replay = JSON.parse(text(file));
  const [game] = readGames(text(file), { file });
  assert.equal(`${game.result} ${game.termination}`, ending, file);
  assert.deepEqual(readGames(JSON.stringify(replay, null, 2)), [game], `${file}, indented`);
  const { cells, shape } = Position.after(game.rules, game.moves);
  const topRowFirst = [...cells.keys()].map(
    (at) => cells[shape.indexOf(at % shape.width, shape.height - 1 - Math.floor(at / shape.width))],
  );
  assert.deepEqual(topRowFirst, replay.steps.at(-1)[0].observation.board, `${file}: the final board`);
  console.log(`${file}: ${ending}`);
}
