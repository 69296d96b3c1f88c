import { join } from "node:path";
import { expect } from "vitest";
import { scratch } from "../support/cli.js";
import { writeFiles } from "../support/programs.js";

/** Gets its third stone wrong at first, and says what it was told. Every reply costs ten tokens. */
export function thinker({ legalMoves, moves, rejected, practice }) {
  const slips = !practice && !rejected && moves.length >> 1 === 2;
  return {
    ...(slips ? { column: 99 } : legalMoves[moves.length % legalMoves.length]),
    info: { value: 0.25, stones: moves.length, tokens: 10 },
    log: `private ${moves.length} ${rejected?.cause ?? ""}`.trim(),
  };
}

export function thinkerProgram() {
  const source = `${thinker}
require("node:readline").createInterface({ input: process.stdin }).on("line", (line) => {
  const request = JSON.parse(line);
  if (request.type === "move") console.log(JSON.stringify(thinker(request)));
});`;
  return join(writeFiles(scratch(), { "thinker.js": source }), "thinker.js");
}

export const TERMS = { games: 2, openings: "none", retries: 1, moveMs: 10_000 };
export const TOLD = "Column 99 is off the board.";

/** Checks the records and the standing of a `thinker` called "mine". */
export function expectThoughts(records, standings) {
  expect(records).toHaveLength(2);
  let replies = records.length;
  for (const { red, moves } of records) {
    for (const [stones, move] of moves.entries()) {
      if ((move.player === 1) !== (red === "mine")) continue;
      replies++;
      expect(move.info).toEqual({ value: 0.25, stones, tokens: 10 });
      expect(move.retries).toBe(stones >> 1 === 2 ? 1 : undefined);
    }
  }
  expect(JSON.stringify(records)).not.toContain("private");
  expect(standings.find(({ name }) => name === "mine")).toMatchObject({
    forfeits: 0,
    retries: 2,
    info: { value: { mean: 0.25 }, tokens: { mean: 10, total: 10 * replies } },
  });
}

/** Plays "mine" in an arena, and checks all that it said. */
export async function expectThoughtsIn({ admin }) {
  const { id } = await admin.startTournament({ bots: ["mine", "random"], ...TERMS });
  const { standings } = await admin.waitForTournament(id);
  const { games } = await admin.games({ tournament: id });
  expectThoughts(games, standings);
  const { logs } = await admin.gameLogs(games.find(({ red }) => red === "mine").id);
  expect(logs.filter(({ stone }) => stone === 4)).toEqual([
    { player: 1, stone: 4, text: "private 4" },
    { player: 1, stone: 4, text: `private 4 ${TOLD}` },
  ]);
}
