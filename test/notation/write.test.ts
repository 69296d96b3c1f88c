import fc from "fast-check";
import { expect, test } from "vitest";
import { Position, parseRules } from "../../src/game/index.js";
import {
  csvText,
  FORMATS,
  formatGames,
  movesText,
  NOTATIONS,
  readGames,
  readStone,
  stoneText,
} from "../../src/notation/index.js";
import { anyRules, randomPosition } from "../support/games.js";

const [EXAMPLE] = readGames('[Game "g"] [Red "alpha"] [Yellow "beta"] 1. 0 0 2. +1 +1 3. -1# **');
const tags = (notation) =>
  `[Game "g"]\n[Red "alpha"]\n[Yellow "beta"]\n[Rules "7x6"]\n[Notation "${notation}"]\n[Result "1-0"]\n[Termination "resignation"]\n\n`;

test.each([
  ["centre", `${tags("centre")}1. 0 0\n2. +1 +1\n3. -1# **\n\n`],
  ["simple", `${tags("simple")}1. 4 4\n2. 5 5\n3. 3# **\n\n`],
  ["long", `${tags("long")}1. 4a 4b\n2. 5a 5b\n3. 3a# **\n\n`],
  [
    "table",
    `${tags("centre")}| | Red | Yellow |\n|---|---|---|\n| 1. | 0 | 0 |\n| 2. | +1 | +1 |\n| 3. | -1# | ** |\n\n`,
  ],
  [
    "csv",
    "id,date,tournament,pair,red,yellow,redVersion,yellowVersion,rules,result,termination,opening,stones,moves\n" +
      "g,,,,alpha,beta,,,7x6,1-0,resignation,0,5,1. 0 0 2. +1 +1 3. -1# **\n",
  ],
])("the example game as %s", (format, text) => expect(formatGames([EXAMPLE], format)).toBe(text));

test.each(FORMATS)("batches of %s join up", (format) => {
  const batches = [[], [EXAMPLE], [], [EXAMPLE]].map((games, at) => formatGames(games, format, { first: at === 0 }));
  expect(batches.join("")).toBe(formatGames([EXAMPLE, EXAMPLE], format));
});

test.each([
  ["7x6", { column: 3, row: 0 }, ["0", "4", "4a"]],
  ["8x6", { column: 3, row: 1 }, ["-1", "4", "4b"]],
  ["3d", { column: 2, row: 0, slice: 1 }, ["0:-1", "3:2", "3:2a"]],
  ["four-sides", { column: 6, row: 5 }, ["+3f", "7f", "7f"]],
])("a stone on %s", (rules, cell, texts) => {
  expect(NOTATIONS.map((notation) => stoneText(parseRules(rules), cell, notation))).toEqual(texts);
});

test("every legal stone is read as it is written", () => {
  fc.assert(
    fc.property(anyRules, fc.nat(), fc.nat(20), fc.constantFrom(...NOTATIONS), (rules, seed, stones, notation) => {
      const position = randomPosition(rules, seed, stones);
      const texts = position.legalMoves().map((cell) => stoneText(position.rules, cell, notation));
      expect(texts.map((text) => readStone(` ${text} `, position, notation))).toEqual(position.legalCells());
    }),
  );
  expect(() => readStone("4", new Position())).toThrow("7x6 has columns -3 to +3");
});

test.each([
  ["double", "1. 0 0(=)?,+1# 2. 0,0", "1. 0 0,+1#?(=) 2. 0,0"],
  ["double", "1. 0 0(=),**", "1. 0 0(=),**"],
  ["double,connect2", "1. 0 -3,+3 2. 0", "1. 0 -3,+3 2. 0##"],
  ["double,connect2,anti", "1. 0 -3,+3 2. 0", "1. 0 -3,+3 2. 0 ##"],
  ["2x1,double", "1. 0 -1", "1. 0 -1 2. ="],
  ["3x2,threes", "1. -1 -1 2. 0 0 3. +1 +1", "1. -1 -1 2. 0 0 3. +1 +1 4. ="],
  ["4x2,threes", "1. -2 -2 2. -1 +1 3. 0 -1 4. 0 +1", "1. -2 -2 2. -1 +1 3. 0 -1 4. 0 +1 5. ##"],
])("signs on %s: %s", (rules, typed, written) => expect(movesText(readGames(typed, { rules })[0])).toBe(written));

test("the better moves are translated, and a bot's comment is never taken for them", () => {
  const [game] = readGames("1. +3? {better: 0, -1} {mine} 0?");
  game.moves[1].comment = "better: 0";
  const simple = formatGames([game], "simple");
  expect(simple).toContain("1. 7? {better: 4, 3} {mine} 4? {\\u0062etter: 0}\n");
  expect(readGames(simple)).toEqual([game]);
  expect(game.moves[0].best).toEqual([3, 2].map((column) => ({ column, row: 0 })));
});

test("text in a table starts no cell, link or HTML", () => {
  const text = formatGames([{ ...EXAMPLE, red: "<b>", comment: "a|[b](c)" }], "table");
  expect(text).toContain('[Red "\\u003cb>"]');
  expect(text).toContain("{a\\u007c\\u005bb](c)}");
});

test("CSV keeps numbers and disarms formulas", () => {
  expect(csvText([[-20, 1.5, "-1 0", "=A1", "a;=1", "a\nb", "\x1b", undefined]])).toBe(
    `-20,1.5,'-1 0,'=A1,"a;=1","a\nb",\\u001b,\n`,
  );
});

test("a move's time is written as JSON would write it", () => {
  const [game] = readGames("4");
  for (const ms of [0, 0.01, 0.07, 0.1, 1.15, 19.99, 1000, 0.001, 1.005, 1e-7, 3e9 + 0.5]) {
    game.moves[0].ms = ms;
    expect(formatGames([game], "jsonl")).toBe(`${JSON.stringify(game)}\n`);
  }
});
