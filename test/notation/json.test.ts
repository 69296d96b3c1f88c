import { describe, expect, test } from "vitest";
import { gameRecordSchema, moveRecordSchema } from "../../protocol/record.js";
import { formatGames, movesText, readGames } from "../../src/notation/index.js";
import { readAll } from "./games.js";

const FULL = {
  id: "g",
  date: "2026-01-02T03:04:05.000Z",
  tournament: "t",
  pair: 1,
  red: "alpha",
  yellow: "beta",
  redVersion: 1,
  yellowVersion: 2,
  rules: "4x4x4",
  clock: { moveMs: 1000, bankMs: 0 },
  result: "1-0",
  termination: "timeout",
  opening: 0,
  analysis: "partial",
  tags: { Event: "e" },
  comment: "c",
  moves: [
    {
      ...{ player: 1, column: 3, row: 0, slice: 1, ms: 1.4, comment: "m", offerDraw: true },
      ...{ info: { value: 0.5 }, retries: 2, mark: "?", value: 0 },
      best: [{ column: 0, row: 0, slice: 0 }],
    },
  ],
};
const errorOf = (json) => readAll(JSON.stringify(json))[0].error?.message;

describe("game records", () => {
  test("keep every field of the schema", () => {
    expect(Object.keys(FULL)).toEqual(Object.keys(gameRecordSchema.shape));
    expect(Object.keys(FULL.moves[0])).toEqual(Object.keys(moveRecordSchema.shape));
    expect(formatGames(readGames(JSON.stringify(FULL)), "jsonl")).toBe(`${JSON.stringify(FULL)}\n`);
  });

  test.each(Object.keys(FULL.moves[0]))("keep a move's %s when it comes alone", (field) => {
    const move = { player: 1, column: 3, row: 0, [field]: FULL.moves[0][field] };
    expect(JSON.parse(formatGames([{ ...FULL, moves: [move] }], "jsonl")).moves).toEqual([move]);
  });

  test("have every field checked", () => {
    for (const field of Object.keys(FULL)) expect(errorOf({ ...FULL, [field]: -7 })).toContain(`"${field}" is -7`);
    for (const field of Object.keys(FULL.moves[0])) {
      const moves = [{ ...FULL.moves[0], [field]: -7 }];
      expect(errorOf({ ...FULL, moves })).toContain(`move 1 (Red): "${field}" is -7`);
    }
  });

  test.each([
    [{ moves: [{ column: 3 }, { column: 3, row: 0 }] }, 'move 1 (Yellow): the stone {"column":3,"row":0} is illegal'],
    [{ moves: [{ column: 3, slice: 1 }] }, "is illegal"],
    [{ moves: [{ column: 3, player: 2 }] }, "it is Red's turn"],
    [{ moves: [{ column: 3, best: [{ column: 9 }] }] }, "the best move"],
    [{ moves: [], result: "1-0", termination: "timeout" }, "but Yellow has won (timeout)"],
    [{ moves: [], tags: { result: "1-0" } }, 'does not belong in "tags"'],
    [{ moves: [], tags: { 'a "b"]': "" } }, "cannot name a tag"],
    [{ name: "x" }, '"moves" is missing'],
  ])("refuse %j", (json, message) => expect(errorOf(json)).toContain(message));

  test("may be indented, listed, or a page of the API", () => {
    const texts = [FULL, [FULL], { games: [FULL], next: null }].flatMap((json) =>
      [0, 2].map((indent) => JSON.stringify(json, null, indent)),
    );
    expect(readGames(texts.join("\n"))).toEqual(texts.map(() => FULL));
  });

  test("a line that is cut short costs one game", () => {
    const line = JSON.stringify(FULL);
    for (let length = 1; length < line.length; length++) {
      const readings = readAll([line, line.slice(0, length), line].join("\n"));
      expect(readings.map(({ game, error }) => game?.id ?? error.line)).toEqual(["g", 2, "g"]);
    }
  });
});

describe("Kaggle replays", () => {
  /** A replay whose last action has `status`. The idle agent's action is a filler. */
  const replay = (actions, status, rewards, configuration = { columns: 7, rows: 6, inarow: 4 }) => ({
    name: "connectx",
    configuration,
    rewards,
    info: { TeamNames: ["alpha", "beta"] },
    steps: [0, ...actions].map((action, step) =>
      [1, 0].map((parity) => ({
        action: step % 2 === parity ? action : 0,
        status: step === actions.length && step % 2 === parity ? status : "ACTIVE",
      })),
    ),
  });

  test.each([
    [replay([3, 4, 3, 4, 3, 4, 3], "DONE", [1, -1]), "7x6 1-0 1. 0 +1 2. 0 +1 3. 0 +1 4. 0##"],
    [replay([0, 1], "DONE", [0, 0], { columns: 2, rows: 1, inarow: 2 }), "2x1,connect2 1/2-1/2 1. -1 0 2. ="],
    [replay([3, null], "TIMEOUT", [0, null]), "7x6 1-0 1. 0 **(t)"],
    [replay([3, 3, 9], "INVALID", [null, 0]), "7x6 0-1 1. 0 0 2. **(i)"],
    [replay([null], "ERROR", [null, 0]), "7x6 0-1 1. **(e)"],
    [replay([3], "INACTIVE", [0, 0]), "7x6 * 1. 0"],
  ])("%#: compact or indented", (json, expected) => {
    for (const indent of [0, 2]) {
      const [game] = readGames(JSON.stringify(json, null, indent));
      expect(`${game.red} ${game.yellow} ${game.rules} ${game.result} ${movesText(game)}`).toBe(
        `alpha beta ${expected}`,
      );
    }
  });

  test.each([
    [replay([3, 9], "DONE", [0, 0]), "move 1 (Yellow): the action 9 is not a legal column"],
    [replay([3, 4, 3, 4, 3, 4, 3], "DONE", [-1, 1]), "the rewards are -1 and 1, but Red has won"],
    [{ name: "halite", steps: [] }, "not of ConnectX"],
  ])("%#: refused", (json, message) => expect(errorOf(json)).toContain(message));
});

test("null stands for a field that is left out", () => {
  const [game] = readGames('{"red":null,"moves":[{"column":3,"row":null,"ms":null}]}');
  expect([game.red, game.moves]).toStrictEqual(["?", [{ player: 1, column: 3, row: 0 }]]);
});
