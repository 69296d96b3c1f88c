import fc from "fast-check";
import { expect, test } from "vitest";
import { Position } from "../../src/game/index.js";
import { visibleArea } from "../../src/game/view.js";
import { anyRules, gameTree, perft, randomPosition } from "../support/games.js";

/** Plays a board drawn as text, top row first, on which each stone is its number in the order of play. */
function played(rules, drawing) {
  const rows = drawing.trim().split("\n").reverse();
  const stones = rows.flatMap((line, row) =>
    line
      .trim()
      .split(/ +/)
      .map((text, column) => ({ order: Number(text), column, row })),
  );
  const moves = stones.filter(({ order }) => order > 0).sort((one, other) => one.order - other.order);
  const position = Position.after(rules, moves);
  expect(position.moves.map((index) => position.shape.cellAt(index))).toEqual(
    moves.map(({ column, row }) => ({ column, row })),
  );
  return position;
}

const DIAGONAL = `
  . . 7 .
  . 3 6 .
  1 2 4 5`;

test("a line wins, or under anti loses", () => {
  expect(played("4x3,connect3", DIAGONAL).outcome).toEqual({ winner: 1, termination: "line" });
  expect(played("4x3,connect3,anti", DIAGONAL).outcome).toEqual({ winner: 2, termination: "line" });
  expect(played("4x3", DIAGONAL).outcome).toBeNull();
});

test("a longer line counts, all of it", () => {
  const position = played(
    "5x2",
    `2 4 . 6 8
     1 3 9 5 7`,
  );
  expect(position.decidingCells()).toEqual([0, 1, 2, 3, 4]);
});

test("a line does not wrap round the edge", () => {
  const position = played(
    "4x2,connect3",
    `3 . . .
     2 4 1 5`,
  );
  expect(position.outcome).toBeNull();
});

test("threes scores a run of n as n − 2, on the full board", () => {
  const position = played(
    "5x2,threes",
    `2 4 6 8 10
     1 3 5 7 9`,
  );
  expect([position.linesOf(1), position.linesOf(2), position.outcome]).toEqual([
    3,
    3,
    { winner: 0, termination: "score" },
  ]);
});

test("double gives Red one stone, then two a turn, and can end in mid-turn", () => {
  const position = played("7x1,double,connect2", "2 . 3 . 1 4 .");
  expect([...position.cells]).toEqual([2, 0, 2, 0, 1, 1, 0]);
  expect([position.outcome.winner, position.startsTurn]).toEqual([1, false]);
});

test("a stone from the side passes other stones, to the farthest free cell", () => {
  const position = played(
    "5x3,four-sides",
    `. . . . .
     1 2 . . .
     . . . . .`,
  );
  const middleRow = position.legalMoves().filter(({ row }) => row === 1);
  expect(middleRow.map(({ column }) => column)).toEqual([2, 4]);
  expect(position.shape.cellAt(position.find({ column: 1 }))).toEqual({ column: 1, row: 0 });
});

test("unbounded starts in the middle and is drawn at 200 stones", () => {
  expect(new Position("unbounded").legalMoves()).toEqual([{ column: 20, row: 0 }]);
  expect(visibleArea(new Position("unbounded"))).toEqual({ left: 18, columns: 5, rows: 3 });
  const position = randomPosition("unbounded,connect30", 1);
  expect([position.stones, position.outcome]).toEqual([200, { winner: 0, termination: "stone-limit" }]);
});

test("moves off the board are not found", () => {
  for (const column of [-1, 7, 0.5, Number.NaN]) expect(new Position().find({ column })).toBe(-1);
  expect(new Position("3d").find({ column: 0 })).toBe(-1);
  expect(() => Position.after("1x1", [{ column: 0 }, { column: 0 }])).toThrow("Stone 2");
});

test.each([
  ["7x6", 69],
  ["3d", 76],
])("%s has %i lines", (rules, lines) => expect(new Position(rules).shape.lines).toHaveLength(lines));

test.each([
  ["7x6", 7, 823_536],
  ["5x4,connect3", 8, 269_032],
  ["4x4x4", 5, 1_048_560],
  ["unbounded", 4, 68_921],
])("%s has the known number of sequences of %i stones", (rules, stones, sequences) => {
  expect(perft(new Position(rules), stones)).toBe(sequences);
});

test.each([
  ["4x3,anti,connect3", [49_088, 15_592, 68_976]],
  ["4x3,connect3,double", [41_008, 19_168, 81_244]],
  ["3x3,connect3,two-sides", [38_312, 14_636, 22_720]],
  ["3x3,connect3,four-sides", [105_664, 36_832, 65_008]],
])("%s has the known numbers of complete games", (rules, counts) =>
  expect(gameTree(new Position(rules))).toEqual(counts),
);

/** Each colour's lines, found by walking every way from every cell. */
function scanLines({ rules, shape, cells }) {
  const walks = [0, 0, 0];
  cells.forEach((colour, index) => {
    const { column, row, slice = 0 } = shape.cellAt(index);
    for (let way = 0; way < 27 && colour; way++) {
      const [across, up, back] = [way % 3, Math.floor(way / 3) % 3, Math.floor(way / 9)].map((step) => step - 1);
      let run = 1;
      while (
        run < rules.connect &&
        cells[shape.indexOf(column + run * across, row + run * up, slice + run * back)] === colour
      )
        run++;
      if (run === rules.connect && (across || up || back)) walks[colour]++;
    }
  });
  return [walks[1] / 2, walks[2] / 2];
}

test("play agrees with a naive scan, and undo restores everything", () => {
  const state = (position) =>
    JSON.stringify([
      position.cells.join(""),
      position.player,
      position.stonesLeft,
      position.outcome,
      position.legalCells(),
      position.linesOf(1),
      position.linesOf(2),
    ]);
  fc.assert(
    fc.property(anyRules, fc.nat(), (rules, seed) => {
      const position = new Position(rules);
      const states = randomPosition(rules, seed).moves.map((index) => {
        const before = state(position);
        const legal = [...position.cells.keys()].filter((cell) => position.isLegal(cell));
        expect(position.legalCells().sort((one, other) => one - other)).toEqual(legal);
        position.play(index);
        const [red, yellow] = scanLines(position);
        const { goal } = position.rules;
        const over = !position.cells.includes(0) || (goal !== "threes" && red + yellow > 0);
        const lead = Math.sign(goal === "anti" ? yellow - red : red - yellow);
        const winner = over ? [2, 0, 1][lead + 1] : undefined;
        expect([position.linesOf(1), position.linesOf(2), position.outcome?.winner]).toEqual([red, yellow, winner]);
        return before;
      });
      expect(state(position.clone())).toBe(state(position));
      for (const before of states.reverse()) {
        position.undo();
        expect(state(position)).toBe(before);
      }
    }),
    { numRuns: 200 },
  );
});
