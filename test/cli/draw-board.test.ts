import { stripVTControlCharacters } from "node:util";
import fc from "fast-check";
import { expect, test } from "vitest";
import { drawBoard } from "../../src/cli/draw-board.js";
import { Position } from "../../src/game/index.js";
import { readGames } from "../../src/notation/index.js";
import { anyRules, randomPosition } from "../support/games.js";

const draw = (rules, moves, columns = 80) =>
  `\n${drawBoard(Position.after(rules, readGames(moves, { rules })[0].moves), { colour: false, columns })}`;

test("marks the last stone and the line", () => {
  expect(draw("4x2,connect3", "1. -2 -2 2. 0 0 3. -1")).toBe(`
 Y  .  Y  .
[R](R)[R] .
-2 -1  0 +1`);
});

test("shows row letters for side entry and the score of threes", () => {
  expect(draw("3x2,threes,two-sides", "1. -1b 0a 2. 0b -1a 3. +1b")).toBe(`
b  R  R (R)
a  Y  Y  .
  -1  0 +1

Score: Red 1, Yellow 0`);
});

test("puts slices side by side and wraps them", () => {
  expect(draw("3x1x3", "1. 0:0 +1:+1", 24)).toBe(`
 slice -1    slice 0
 .  .  .     .  R  .
-1  0 +1    -1  0 +1

 slice +1
 .  . (Y)
-1  0 +1`);
});

test("shows the played part of the unbounded board", () => {
  expect(draw("unbounded", "1. 0 +1")).toBe(`
 .  .  .  .  .  .
 .  .  .  .  .  .
 .  .  R (Y) .  .
-2 -1  0 +1 +2 +3`);
});

test("closes up a board that is too wide for the terminal", () => {
  expect(draw("13x1,connect2", "1. 0 -6 2. +1", 30)).toBe(`
 Y . . . . .[R(R). . . . .
  -5         0        +5`);
});

test("draws every stone, and colour adds nothing but colour", () => {
  fc.assert(
    fc.property(anyRules, fc.nat(), fc.constantFrom(20, 80), (rules, seed, columns) => {
      const position = randomPosition(rules, seed);
      const plain = drawBoard(position, { colour: false, columns });
      const coloured = drawBoard(position, { colour: true, columns });
      expect(plain.match(/\b[RY]\b/g)).toHaveLength(position.stones);
      expect(coloured).not.toBe(plain);
      expect(stripVTControlCharacters(coloured).replace(/ +$/gm, "")).toBe(plain);
    }),
  );
});
