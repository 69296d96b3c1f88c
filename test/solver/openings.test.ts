import { expect, test } from "vitest";
import { startingPosition } from "../../src/referee/game.js";
import { solve } from "../../src/solver/index.js";
import { openingsOf } from "../../src/tournament/opening-modes.js";

async function balanced(rules, pairs) {
  const openings = await openingsOf(rules, { openings: "balanced", seed: "1", gamesPerPairing: 2 * pairs });
  return Array.from({ length: pairs }, (_, pair) => openings.at(pair + 1));
}

// Stored tournaments resume by making their openings again. These are the ones that 0.1.0 makes.
test.each([
  ["5x4", "3,0 2,3 1,4 2,4 1,6"],
  ["6x5", "1,2 5,1 0,3 1,7 4,10"],
  ["5x4,anti", "4,3,9,14 2,1,6,11 0,2,7,12 2,1,7,12 0,3,8,13"],
])("the balanced openings of %s keep their order", async (rules, cells) => {
  expect((await balanced(rules, 5)).join(" ")).toBe(cells);
});

test("a board of 36 cells has balanced openings", async () => {
  const openings = await balanced("6x6", 2);
  expect(openings.map((opening) => solve(startingPosition("6x6", opening), { weak: true }))).toEqual([0, 0]);
});
