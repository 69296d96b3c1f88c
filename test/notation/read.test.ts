import { describe, expect, test } from "vitest";
import { formatGames, MAX_GAME_CHARACTERS, movesText, readGames } from "../../src/notation/index.js";
import { readAll } from "./games.js";

const EXAMPLE = "1. 0 0 2. +1 +1 3. -1# **";
const RED_WINS = "1. 0 +1 2. 0 +1 3. 0 +1 4. 0";
const summary = (text, options = {}) =>
  readAll(text, options).map(({ game, error }) => (game ? movesText(game) : error.message));

describe("as people type it", () => {
  test.each([
    "1. 0 0\n2. +1 +1\n3. -1# **\n",
    "1.0 0 2.1 1 3.–1 # ** 1–0",
    "1) 4 4\n\n2) 5 5\n\n3) 3# **\n\n1-0",
    "1. 4A 4b\r2. 5a 5b\r3. 3a# **",
    "1. d1 D2 2. e1 E2 3. c1# **",
    "0 0 +1 +1 -1# **",
    "44553# **",
    "1. 0\n0 2. +1\n+1 3.\n-1#\n**",
    "1. 0 {a}\n1... 0 2. +1 +1 3. -1# **",
    "| Rot | Gelb | |\n| 1. | 0 | 0 |\n| 2. | +1 | +1 |\n| 3. | -1# | ** |",
    "```\n| # | Red | Yellow |\n|:-:|---|---|\n| 1 | 0 | 0 |\n| 2 | +1 | +1 |\n| 3 | -1# | ** |\n```",
    "Move\tRed\tYellow\n1\t0\t0\n2\t1\t1\n3\t-1#\t**",
    "# My game\n\n1.\u00a00\u00a00 2. +1 +1 3. -1# **",
    '\ufeff[red “a”] [ NOTATION  "Center" ] 1. 0 0 2. 1 1 3. -1# **',
    '[Termination "Resignation"]\n\n[Red "a"]\n1. 0 0 2. 1 1 3. -1#',
    "{first\n\nof two} 1. 0 0 2. 1 1 3. -1# 1-0",
  ])("%j", (text) => expect(summary(text)).toEqual([EXAMPLE]));

  test("games follow one another without tags or blank lines", () => {
    expect(summary("4453\n4\n1. 0 0\n2. 0\n1. -1\n123\n\n4 4\n\n0 +1")).toEqual([
      "1. 0 0 2. +1 -1",
      "1. 0",
      "1. 0 0 2. 0",
      "1. -1",
      "1. -3 -2 2. -1",
      "1. 0 0",
      "1. 0 +1",
    ]);
  });

  test("tags, other tags and comments are kept", () => {
    const text = '[Red "say "hi""] [Event "C:\\games"] [Clock "1s+500ms"]\n{why} 1. 0 {a} {b\nc} ** {sad}';
    expect(readGames(text)).toStrictEqual([
      {
        red: 'say "hi"',
        yellow: "?",
        rules: "7x6",
        clock: { moveMs: 1000, bankMs: 500 },
        result: "1-0",
        termination: "resignation",
        opening: 0,
        tags: { Event: "C:\\games" },
        comment: "why sad",
        moves: [{ player: 1, column: 3, row: 0, comment: "a b\nc" }],
      },
    ]);
  });

  test("games without moves stay apart", () => {
    expect(readGames('[Red "a"]\n\n[Red "b"]\n').map((game) => game.red)).toEqual(["a", "b"]);
  });
});

describe("plain numbers", () => {
  test("are ambiguous when legal both ways", () => {
    expect(summary("\n1. 1 2 2. 3")).toEqual([expect.stringMatching(/^line 2: .*ambiguous.*from: "centre"/)]);
    expect(summary("1. 1a 2f", { rules: "two-sides" })).toEqual([expect.stringContaining("ambiguous")]);
  });

  test.each([
    ["1. 1 2", { from: "centre" }, "1. +1 +2"],
    ["1. 1 2", { from: "simple" }, "1. -3 -2"],
    ['[Notation "simple"] 1. 1 2', { from: "centre" }, "1. -3 -2"],
    ["12", { from: "centre" }, "1. -3 -2"],
    ["1. 1a 2a", { from: "centre" }, "1. -3 -2"],
    ['[Rules "8x6"] 1. 5', { rules: "3d" }, "1. 0"],
  ])("%s with %j", (text, options, moves) => expect(summary(text, options)).toEqual([moves]));
});

describe("endings", () => {
  test.each([
    ["7x6", RED_WINS, "1-0 line"],
    ["7x6", `${RED_WINS} ##`, "1-0 line"],
    ["7x6", "1. 0 *", "* undefined"],
    ["7x6", "1. **(t)", "0-1 timeout"],
    ["7x6", "1. 0 ** (I)", "1-0 illegal-move"],
    ["7x6", "1. 0 **(e)", "1-0 invalid-reply"],
    ["7x6", '[Termination "unreachable"] 1. 0 **(e)', "1-0 unreachable"],
    ["7x6", "1. 0(=) =", "1/2-1/2 agreement"],
    ["7x6", "1. 0 0(=) ½-½", "1/2-1/2 agreement"],
    ["anti", `${RED_WINS} ##`, "0-1 line"],
    ["double", "1. 0 0,**(t)", "1-0 timeout"],
    ["double", "1. 0 0(=),0 2. +1,=", "1/2-1/2 agreement"],
    ["3x1,connect2,double,anti", "1. -1 0,+1 2. ##", "1-0 line"],
    ["2x1,double", "1. 0 -1 2. =", "1/2-1/2 full-board"],
    ["2x1,double", "1. 0 -1,=", "1/2-1/2 full-board"],
    ["3x1,threes", '[Termination "full-board"] 1. 0 -1 2. +1 =', "1/2-1/2 score"],
  ])("%s: %s", (rules, text, ending) => {
    const [game] = readGames(text, { rules });
    expect(`${game.result} ${game.termination}`).toBe(ending);
  });
});

test.each([
  [
    "1. 0 0\n2. +1 +4\n3. 0",
    'g:2: move 2 (Yellow): "+4" is off the board: in centre notation, 7x6 has columns -3 to +3',
  ],
  ["1. 4 4\n2. 8", 'g:2: move 2 (Red): "8" is off the board: in simple notation'],
  ["4444444", 'g:1: move 4 (Red): "4" is illegal: that column is full'],
  ["1. 4b", "a stone in that column lands on 4a"],
  ["1. 0 {a\nb} x\n", 'g:2: move 1 (Yellow): "x" is not a move'],
  [`${RED_WINS}## 0`, '"0" comes after the end'],
  ["1. 0 ** 2. 0", "g:1: move 1 (Yellow)"],
  ["1. 0\n2. 0 0", 'g:2: move 2 (Red): "0" is out of step'],
  ["1. 0 0\n2. 0\n3. 0", "g:3: move 2 (Yellow): the number 3 is out of step"],
  ["1. 0 0##", "## says that the game is won, but on the board it is not over"],
  [`[Rules "anti"] ${RED_WINS}##`, "says that Red has won, but Yellow has won (line)"],
  [`${RED_WINS} **`, "** comes after the end: Red has won (line)"],
  [`${RED_WINS} =`, "= comes after the end"],
  [`${RED_WINS} 0-1`, "g:1: move 4 (Red): the result is 0-1, but Red has won"],
  [`[Result "*"]\n\n${RED_WINS}\n`, "g:3: move 4 (Red): the result is *"],
  ['[Result "0-1"] 1. 0 ** 1-0', "but the Result tag is 0-1"],
  ['[Termination "timeout"] 1. 0 **', "the termination is timeout, but Red has won (resignation)"],
  ['[Termination "line"] 1. 0', "the game on the board is not over"],
  ["1. 0 0 1-0", "not over and Red is to move"],
  ["1. 0 =", "no (=) offers a draw"],
  ["1. 0(=) 0 2. =", "no (=) offers a draw"],
  ["1. 0(=) 0 2. 0 =", "no (=) offers a draw"],
  ["1. 0 **(x)", '"**(x)" is not a sign'],
  ["1. # 0", "# must follow a stone"],
  ["1. 0 0,+1", "give a Rules tag or the rules option"],
  ['[Rules "double"] 1. 0 0 **', "** comes in mid-turn"],
  ['[Rules "unbounded"] 1. +1', "this stone must be 0"],
  ['[Rules "3d"] 1. 0', "where a stone is written like +1:-2"],
  ['[Rules "two-sides"] 1. 0c', "no stone comes to rest there"],
  ['[Red "a"]\n[Rules "7x6,antti"]\n1. 0', "g:2: Cannot use the rules"],
  ['[Red "a"]\n[Red "b"]\n1. 0', "g:2: the Red tag is given twice"],
  ["[Red a]\n1. 0", "is not a tag"],
  ['[Pair "x"] 1. 0', "must be a whole number from 1"],
  ['[Opening "2"] 1. 0', "the opening has 2 stones"],
  ['[Red "J\ufffdrgen"]\n1. 0', "not UTF-8"],
  ["1. 0 {oops", "a comment is not closed"],
  ["1. 0 {oops\n2. 0 {fine}", "g:1: move 1 (Yellow): a comment is not closed"],
  ["{only a comment}", "this is no game"],
  ["0 0\n+1 +1", "g:2: this may be a new game"],
  ["4453 53", '"53" follows a digit string'],
  [formatGames(readGames("44\n55"), "csv"), "CSV is only written"],
])("refuses %j", (text, message) => expect(summary(text, { file: "g" })).toEqual([expect.stringContaining(message)]));

test("a title between games spoils neither", () => {
  const text = '[Red "a"]\n1. 0\n\nSecond game\n\n[Red "b"]\n1. -1';
  expect(summary(text)).toEqual(["1. 0", "1. -1"]);
});

test("a comment that is never closed ends at the next game", () => {
  expect(summary('1. 0 {oops\n2. 0\n\n[Red "a"]\n1. -1 {fine}')).toEqual([
    expect.stringContaining("not closed"),
    "1. -1",
  ]);
});

test.each([
  ["one line", (size) => `1. 0 {${"x".repeat(size)}}`],
  ["a comment", (size) => `1. 0 {${`${"x".repeat(99)}\n`.repeat(size / 100)}}`],
  ["tags", (size) => `[Event "${"x".repeat(size)}"]\n1. 0`],
  ["JSON", (size) => `{"moves":[{"column":3}],"comment":"${"x".repeat(size)}"}`],
])("a game past the limit is refused, and the next is read: %s", (_, game) => {
  const read = (size) =>
    readAll(`${game(size)}\n\n1. -1`, {}, 65_536).map(({ game, error }) => game?.moves.length ?? error.message);
  expect(read(MAX_GAME_CHARACTERS - 1000)).toEqual([1, 1]);
  expect(read(MAX_GAME_CHARACTERS * 2)).toEqual([expect.stringContaining("limit of 4 million characters"), 1]);
});

test.each([...'{[|1 "\\#?-\t', "{}", '[a "', '" ', "{\n", "1. ", '{"a":', "| ", "(=)"])(
  "a long run of %j does not hang",
  (unit) => {
    for (const start of ["", "1. 0 ", '[Red "']) {
      expect(readAll(`${start}${unit.repeat(50_000)}x\n\n[Game "g"] 1. -1`).at(-1).game.moves).toHaveLength(1);
    }
  },
);
