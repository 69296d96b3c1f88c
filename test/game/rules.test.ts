import fc from "fast-check";
import { expect, test } from "vitest";
import { parseRules, UsageError } from "../../src/game/index.js";
import { anyRules } from "../support/games.js";

test.each([
  ["", "7x6"],
  ["Classic", "7x6"],
  ["connect4,7x6x1", "7x6"],
  ["3D", "4x4x4"],
  ["unbounded", "41x20,unbounded"],
  ["unbounded,9x9", "9x9,unbounded"],
  [" Connect5 , ANTI,8×7,", "8x7,anti,connect5"],
  ["two-sides,threes,double", "7x6,double,threes,two-sides"],
  ["64x26", "64x26"],
  ["16x8x16", "16x8x16"],
])("%j is %s", (text, name) => expect(parseRules(text).name).toBe(name));

test("gives the fields that bots receive", () => {
  expect(parseRules("5x4,threes,four-sides,double")).toEqual({
    ...{ name: "5x4,double,four-sides,threes", width: 5, height: 4, depth: 1, connect: 3 },
    ...{ goal: "threes", entry: "four-sides", stonesPerTurn: 2, unbounded: false },
  });
});

test.each([
  ["threes,anti", "threes does not combine with anti"],
  ["threes,connect3", "threes does not combine with connectN"],
  ["threes,unbounded", "threes does not combine with unbounded"],
  ["unbounded,3d", "unbounded does not combine with 3D"],
  ["unbounded,two-sides", "unbounded does not combine with two-sides"],
  ["unbounded,four-sides", "unbounded does not combine with four-sides"],
  ["3d,two-sides", "side entry needs a flat board"],
  ["5x5x2,four-sides", "side entry needs a flat board"],
  ["two-sides,four-sides", "four-sides already includes two-sides"],
  ["classic,8x7", "two sizes, 7x6 and 8x7"],
  ["connect3,connect5", "two line lengths"],
  ["connect1", "a line must have from 2"],
  ["65x6", "the width must be from 1 to 64"],
  ["0x6", "the width must be from 1 to 64"],
  ["7x27", "the height must be from 1 to 26"],
  ["4x4x17", "the depth must be from 1 to 16"],
  ["13x13x13", "2197 cells, and the limit is 2048"],
  ["threee", "did you mean threes?"],
  ["7x6 anti", "Join any of these with commas: WxH"],
  ["anti,".repeat(50), "at most 200 characters"],
])("refuses %s", (text, reason) => {
  expect(() => parseRules(text)).toThrow(UsageError);
  expect(() => parseRules(text)).toThrow(reason);
});

test("the name is the same in any order and letter case", () => {
  const shuffled = (name) => fc.shuffledSubarray(name.split(","), { minLength: name.split(",").length });
  fc.assert(
    fc.property(
      anyRules.chain((name) => fc.tuple(fc.constant(name), shuffled(name))),
      ([name, words]) => parseRules(words.join(", ").toUpperCase()).name === name,
    ),
  );
});
