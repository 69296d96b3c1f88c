import fc from "fast-check";
import { expect, test } from "vitest";
import { Position } from "../../src/game/index.js";
import { playBareTurns } from "../../src/notation/bare-turns.js";
import { formatGames } from "../../src/notation/index.js";
import { VARIANTS } from "../support/games.js";
import { plainGame, readAll } from "./games.js";

test("the shortcut takes whole lines, and leaves the last one and any with a sign", () => {
  const taken = (text) => {
    const moves = [];
    const end = playBareTurns(text, new Position(), moves, "centre");
    return [text.slice(end), moves.map(({ column }) => column).join("")];
  };
  expect(taken("1. 0 +1\n2. -3 0\n3. 0 0")).toEqual(["3. 0 0", "3403"]);
  expect(taken("1. 0 +1\n2. -3 0?\n3. 0 0")).toEqual(["2. -3 0?\n3. 0 0", "34"]);
  expect(taken("1. 0 +1\n3. 0 0")).toEqual(["1. 0 +1\n3. 0 0", ""]);
});

test("a game with a slip in it is read the same with the shortcut as without", () => {
  const slip = fc.tuple(fc.nat(), fc.nat(2), fc.constantFrom("", ..."0123479+-,#*=?a \n", "1-0", "\n9. 0 0"));
  const choices = [
    fc.constantFrom(...VARIANTS, "7x6", "4x4", "12x9", "3x3,connect2"),
    fc.nat(),
    fc.constantFrom("centre", "simple"),
    fc.constantFrom(undefined, "centre", "simple", "zero"),
    fc.array(slip, { maxLength: 2 }),
  ];
  const check = (rules, seed, notation, from, slips) => {
    let text = formatGames([plainGame(rules, seed)], notation).replace(/^\[.*\n+/gm, "");
    for (const [place, cut, put] of slips) {
      const at = place % text.length;
      text = text.slice(0, at) + put + text.slice(at + cut);
    }
    const outcomes = (input) => readAll(input, { rules, from }).map(({ game, error }) => game ?? error.message);
    expect(outcomes(text)).toEqual(outcomes(text.replace(/^1\. /gm, "1.  ")));
  };
  fc.assert(fc.property(...choices, check), { numRuns: 2000 });
});
