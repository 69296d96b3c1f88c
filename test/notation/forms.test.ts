import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { formatGames, NotationError, readGames } from "../../src/notation/index.js";
import { positionAfter } from "../../src/solver/index.js";
import { plainGame, readAll } from "./games.js";

const digits = (game) => game.moves.map(({ column }) => column + 1).join("");
const summary = (text, options = {}) =>
  readAll(text, options).map(({ game, error }) => (game ? digits(game) : error.message));
const ZERO = { from: "zero" };

test.each([
  ["1 D1 2 e1 3 E2 4 e3", "4555"],
  ["1 D1\n2 e1\n3 E2\n4 e3", "4555"],
  ["1 d1 d2 2 d3 d4 3 e1 e2", "444455"],
  ["1 4a 4b 2 5a", "445"],
  ["1 2 3", "123"],
  ["4 4 5 3", "4453"],
  ["4,4,5,3", "4453"],
  ["4, 4, 5, 3", "4453"],
  ["4;4;5;3", "4453"],
  ["4,4 5,3", "4453"],
  ["4-4-5-3", "4453"],
  ["d d e c", "4453"],
  ["1. d1, d2 2. d3, d4", "4444"],
  ["1. d1 d2, 2. d3 d4", "4444"],
  ["1.4 2.4 3.5 4.3", "4453"],
  ["d1! d2!? e1?! c1??", "4453"],
  ["4453 -2", "4453"],
  ["4453\t0", "4453"],
  ["4,4,5,3 2", "4453"],
  ["4 -1", "4"],
  ["3131176766 11 5 5 10 11 8 6 3", "3131176766"],
  ["4453 my favourite", "4453"],
  ["https://example.org/en/?pos=4453", "4453"],
  ["Anna vs Ben\n4453", "4453"],
  ["Anna vs Ben\nRound 2, 2024-03-01\n\n| Red | Yellow |\n| 1 | 4 | 4 |\n| 2 | 5 | 3 |", "4453"],
  ["2024-03-01 Anna vs Ben 1-0\n4453", "4453"],
  ['[Red "a"]\n\nAnna vs Ben\n| | Red | Yellow |\n| 1 | 4 | 4 |', "44"],
  ["**Anna vs Ben**\n1. d1 d2 2. e1 c1", "4453"],
  ["Move,Anna,Ben\n1,4,4\n2,5,3", "4453"],
  ["Move Red Yellow\n1 4 4\n2 5 3", "4453"],
])("%j is %s", (text, game) => {
  expect(summary(text)).toEqual([game]);
  expect(summary(text, { gamePerLine: true })).toEqual([game]);
  expect(positionAfter(text).moves).toEqual(positionAfter(game).moves);
});

test.each(["3 3 2 0", "3320", "3-3-2-0", "[3, 3, 2, 0]", "(3, 3, 2, 0)", "[3 3 2 0]", "[\n 3,\n 3,\n 2,\n 0\n]"])(
  "%j is ambiguous, and 4431 from zero",
  (text) => {
    expect(summary(text)).toEqual([expect.stringMatching(/^line 1: .*ambiguous.*from: "zero"/)]);
    expect(summary(text, ZERO)).toEqual(["4431"]);
  },
);

test("a list in brackets is ambiguous without a 0 too", () => {
  expect(summary("[3, 3, 4, 2]")).toEqual([expect.stringContaining('from: "zero"')]);
  expect(summary("[3, 3, 4, 2]", { from: "simple" })).toEqual(["3342"]);
  expect(summary("[[3, 3], [4, 2]]", ZERO)).toEqual(["44", "53"]);
});

test("the first line with a 0 stops the input, and warns of those before it", () => {
  expect(summary("3342 1\n3320 -1\n3344 0\n")).toEqual([
    "3342",
    expect.stringMatching(/^line 2: .*from: "zero".*lines before it were read from 1/),
  ]);
});

test("a Notation tag and letters outrank from zero", () => {
  expect(summary('[Notation "simple"]\n1. 4 4\n\n1. d1 d2\n\n1. 3 3', ZERO)).toEqual(["44", "44", "44"]);
});

test("on a wide board, digits are read only where they have one reading", () => {
  const rules = "12x6";
  expect(summary("10\n\n4455\n\n10 11 4", { rules })).toEqual(["10", "4455", "10114"]);
  expect(readGames("10 11 4", { rules })[0].moves).toHaveLength(3);
  expect(summary("4411", { rules })).toEqual([expect.stringContaining("11 is one column or two")]);
  expect(readGames("9910", { rules: "10x6", ...ZERO })[0].moves).toHaveLength(4);
});

test.each(["4\n4\n5\n3", "4\n\n4\n\n5", "d1\nd2\ne1#", "0\n0\n+1"])("one stone a line is ambiguous: %j", (text) =>
  expect(summary(text)).toEqual([expect.stringMatching(/^line 1: .*one game, or many/)]),
);

test("a list of positions has a game on each line, however short", () => {
  expect(summary("4\n4\n5 3\n4,4\nRed wins\n5", { gamePerLine: true })).toEqual(["4", "4", "53", "44", "5"]);
});

test("among positions with scores, a number after one stone is its score", () => {
  expect(summary("4453 -2\n7 2\n44 1\n\n7 2", { gamePerLine: true })).toEqual(["4453", "7", "44", "72"]);
});

test.each(["dd ec", "Red: 4", "Rules: 8x7", "Anna 4455"])("%j may be part of a game, so it is no title", (words) =>
  expect(summary(`${words}\n4453`)).toEqual([expect.stringMatching(/^line 1: /), "4453"]),
);

test("titles and lists follow one another", () => {
  expect(summary("Game 1\n4 4 5\nGame 2\n4 4 3\n\n4,4,5,3\n4,4,5,5\n4,4")).toEqual([
    "445",
    "443",
    "4453",
    "4455",
    "44",
  ]);
});

test.each([
  ["4545454\nRed wins", "1-0 line"],
  ["1. d1 d2 2. e1\n\nRed wins!", "1-0 resignation"],
  ["445 Yellow resigns", "1-0 resignation"],
  ["1.4 2.4 3.resign", "0-1 resignation"],
  ["1. 0 0(=)\nDraw", "1/2-1/2 agreement"],
])("%j ends %s", (text, ending) =>
  expect(readGames(text).map(({ result, termination }) => `${result} ${termination}`)).toEqual([ending]),
);

test("White and Black name the players, unless Red and Yellow do", () => {
  const [game, other] = readGames('[White "Anna"]\n[Black "Ben"]\n1. d1\n\n[Red "a"]\n[White "b"]\n1. d1');
  expect([game.red, game.yellow, game.tags]).toEqual(["Anna", "Ben", undefined]);
  expect([other.red, other.tags]).toEqual(["a", { White: "b" }]);
});

test.each([
  ["44,1", "moves and a score"],
  ["4453;-2", "moves and a score"],
  ["44 12 53", "follows a digit string"],
  ["4,4 5", "follows a digit string or a list"],
  ["4,,4", "a stone is missing"],
  ["4 4,5 3,3", "a comma joins the stones of one turn"],
  ["1. d1 4", "a bare number is a move number"],
  ["d1 d2 2", "no stone follows"],
  ["d1 d2 -2", "no stone beside letter cells"],
  ["1. 4 4\n2 5 3", "a move number is missing"],
  ["1. 4 4 2. 6 0", 'use from: "zero"'],
  ["1,4,4\n2,5,3", "a new game or more of the last"],
  ["4 4 5\n3", "a new game or more of the last"],
  ["4,4,5,3,\n2,2,1,1", "a new game or more of the last"],
  ["Red\tYellow\n1\t4", "a move number or Red's stone"],
  ["| 1 | 4 | |\n| 2 | 5 | |", "out of step"],
  ["Moves: 4 4 5 3\n2 1", "a new game or more of the last"],
  ["4545454\nYellow wins", "but Red has won"],
  ["Yellow wins", "no game"],
  ["Dear Ben,\nhow are you?\n\nYours, Anna", '"Dear" is not a move'],
  [`${"b,".repeat(41)}x,win\n`.repeat(30), "UCI"],
  ["Red,Yellow,Move\n4,4,1\n5,3,2", "other columns"],
  ["moves,score\n4,1\n44,1", "CSV file of moves and scores"],
  ["<!--\n  Copyright 2020 Kaggle Inc\n\n  1. a licence\n-->\n<!DOCTYPE html>\n<html>\n<script>{\n", "HTML page"],
  ["SQLite format 3\0\x10\n\0\n\0", "results folder"],
  [Buffer.from("\ufeff4453\r\n4455\r\n", "utf16le").toString(), "UTF-16"],
])("%j gets one error, with its cause", (text, cause) =>
  expect(summary(text)).toEqual([expect.stringContaining(cause)]),
);

describe("random games", () => {
  const letter = ({ column }) => "abcdefg"[column];
  const cell = (move) => letter(move) + (move.row + 1);
  const from1 = ({ column }) => column + 1;
  const from0 = ({ column }) => column;
  const joined = (stone, gap) => (game) => game.moves.map(stone).join(gap);
  const eachNumbered = (stone, dot, gap) => joined((move, at) => `${at + 1}${dot}${stone(move)}`, gap);
  const inPairs = (stone, dot, comma, gap) =>
    joined((move, at) => (at % 2 ? comma + stone(move) : `${at ? gap : ""}${at / 2 + 1}${dot}${stone(move)}`), "");
  const verdict = ({ result }) => ({ "1-0": "\nRed wins", "0-1": "\nYellow wins", "1/2-1/2": "\nDraw" })[result] ?? "";

  /** These need no option. */
  const PLAIN = {
    "each stone numbered": eachNumbered(
      (move) => (move.player === 1 ? cell(move).toUpperCase() : cell(move)),
      " ",
      " ",
    ),
    "bare move numbers": inPairs(cell, " ", " ", " "),
    "bare move numbers, a line each": inPairs(cell, " ", " ", "\n"),
    spaces: joined(from1, " "),
    commas: joined(from1, ","),
    "commas and spaces": joined(from1, ", "),
    dashes: joined(from1, "-"),
    letters: joined(letter, " "),
    "commas in turns": inPairs(cell, ". ", ", ", " "),
    exclamations: joined((move) => `${cell(move)}!`, " "),
    link: (game) => `https://example.org/?pos=${digits(game)}`,
    "last line": (game) => digits(game) + verdict(game),
    "titled table": (game) => `Anna vs Ben\n${formatGames([game], "table").replace(/^\[.*\n/gm, "")}`,
    "titled game": (game) => `Anna vs Ben\n${inPairs(cell, ". ", " ", "\n")(game)}${verdict(game)}`,
    PGN: (game) => `[White "Anna"]\n[Black "Ben"]\n\n${inPairs(cell, ". ", " ", " ")(game)} ${game.result}`,
  };
  /** These are read with their `from`, and may be refused without it. */
  const WITH_OPTION = {
    "Little Golem": [eachNumbered(from1, ".", " "), "simple"],
    score: [(game) => `${digits(game)} -2`, "simple"],
    "a list from 1": [(game) => `[${joined(from1, ", ")(game)}]`, "simple"],
    "a list from 0": [(game) => `[${joined(from0, ", ")(game)}]`, "zero"],
  };
  const FROM_ZERO = [joined(from0, " "), joined(from0, ""), joined(from0, ",")];
  const REFUSED = [joined(from1, "\n"), joined(cell, "\n"), (game) => `${digits(game)},1`];

  const games = (least) =>
    fc.tuple(fc.nat(), fc.integer({ min: least, max: 42 })).map(([seed, stones]) => plainGame("7x6", seed, stones));
  const check = (least, assertion) =>
    fc.assert(
      fc.property(games(least), (game) => void assertion(game)),
      { numRuns: 200, seed: 4453 },
    );

  function expectSameOrLocatedError(text, game) {
    const readings = readAll(text);
    expect(readings).toHaveLength(1);
    if (readings[0].game) expect(readings[0].game.moves).toEqual(game.moves);
    else expect(readings[0].error).toSatisfy((error) => error instanceof NotationError && error.line >= 1);
  }

  test.each(Object.entries(PLAIN))("read back from: %s", (_, write) =>
    check(2, (game) => expect(readGames(write(game)).map(({ moves }) => moves)).toEqual([game.moves])),
  );

  test.each(Object.entries(WITH_OPTION))("read back, or are refused without their option: %s", (_, [write, from]) =>
    check(2, (game) => {
      expect(summary(write(game), { from })).toEqual([digits(game)]);
      expectSameOrLocatedError(write(game), game);
    }),
  );

  test("read back from 0, and are refused without the option if a 0 shows it", () =>
    check(1, (game) => {
      for (const text of FROM_ZERO.map((write) => write(game))) {
        expect(summary(text, ZERO)).toEqual([digits(game)]);
        if (text.includes("0")) expect(summary(text)).toEqual([expect.stringMatching(/^line 1: .*"zero"/)]);
      }
    }));

  test("are refused where the text has two readings", () =>
    check(2, (game) => {
      for (const write of REFUSED) expect(summary(write(game))).toEqual([expect.stringMatching(/^line 1: /)]);
    }));

  test("stay apart in one file, whatever their forms", () => {
    const part = fc.tuple(games(2), fc.constantFrom(...Object.values(PLAIN)));
    fc.assert(
      fc.property(fc.array(part, { maxLength: 5 }), (parts) => {
        const text = parts.map(([game, write]) => write(game)).join("\n\n");
        expect(summary(text)).toEqual(parts.map(([game]) => digits(game)));
      }),
      { numRuns: 500, seed: 4453 },
    );
  });
});
