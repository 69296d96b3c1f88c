import fc from "fast-check";
import { expect, test } from "vitest";
import { Position } from "../../src/game/index.js";
import { formatGames, movesText, readGames } from "../../src/notation/index.js";
import { accuracyOf, analyseGame, positionAfter, solveMoves } from "../../src/solver/index.js";
import { useTable } from "../../src/solver/table.js";
import { randomPosition, VARIANTS } from "../support/games.js";
import { bruteMoveScores, recordOf, tinyRules } from "./support.js";

const [EXAMPLE] = readGames("1. 0 0 2. +1 +1 3. -1 **");
const marksOf = (game) => game.moves.map((move) => move.mark ?? "");

test("the example game has two blunders, then a forced win", () => {
  const game = analyseGame(EXAMPLE);
  expect(game.analysis).toBe("complete");
  expect(marksOf(game)).toEqual(["", "", "?", "?", "#"]);
  expect(game.moves[0].best).toEqual([{ column: 3, row: 0 }]);
  expect(game.moves[2].best).toEqual([{ column: 3, row: 2 }]);
  expect(accuracyOf(game)).toEqual({ red: { kept: 2, critical: 3 }, yellow: { kept: 0, critical: 1 } });
});

test("stones that the opening forced are nobody's blunders", () => {
  const game = analyseGame({ ...EXAMPLE, opening: 4 });
  expect(marksOf(game)).toEqual(["", "", "", "", "#"]);
  expect(accuracyOf(game)).toEqual({ red: { kept: 1, critical: 1 }, yellow: { kept: 0, critical: 0 } });
});

test("marks are recomputed, and the input is left alone", () => {
  const [wrong] = readGames("1. 0# 0? 2. +1 +1 {hm} 3. -1 **");
  const before = structuredClone(wrong);
  const game = analyseGame(wrong);
  expect(marksOf(game)).toEqual(["", "", "?", "?", "#"]);
  expect(game.moves[3].comment).toBe("hm");
  expect(wrong).toEqual(before);
});

test("a transcript's blunders alone give no accuracy", () => {
  const [reread] = readGames(formatGames([analyseGame(EXAMPLE)], "centre"));
  expect(accuracyOf(reread).red).toEqual({ kept: 0, critical: 0 });
});

test("a win that only the last turn secures has ## and no #", () => {
  const [game] = readGames("1. 1 2 2. 1 2 3. 1 2 4. 1", { rules: "4x4", from: "simple" });
  expect(movesText(analyseGame(game), "simple")).toMatch(/^[^#]*2\?[^#]*4\. 1##\s*$/);
});

test("a large board gets what can be proven, and says that it is partial", () => {
  const game = analyseGame(recordOf(positionAfter("4455362", "9x8")), { nodes: 5000 });
  expect(game.analysis).toBe("partial");
  expect(game.moves.map((move) => move.value)).toEqual([undefined, undefined, undefined, -1, 1, -1, 1]);
  expect(marksOf(game)).toEqual(["", "", "", "", "#", "", ""]);
});

test("a blunder names a better move however little is searched", () => {
  // Red misses a win in one, and loses to Yellow's.
  const missed = analyseGame(recordOf(positionAfter("12121292", "9x8")), { nodes: 500 });
  expect(missed.analysis).toBe("partial");
  expect(missed.moves[6]).toMatchObject({ mark: "?", best: [{ column: 0, row: 3 }] });

  const anyGame = fc.tuple(fc.constantFrom(...VARIANTS, "8x7"), fc.nat());
  fc.assert(
    fc.property(anyGame, fc.integer({ min: 100, max: 5000 }), ([rules, seed], nodes) => {
      const { moves } = analyseGame(recordOf(randomPosition(rules, seed)), { nodes });
      for (const { best, column, row, slice } of moves.filter((move) => move.mark === "?")) {
        expect(best.length).toBeGreaterThan(0);
        expect(best).not.toContainEqual({ column, row, slice });
      }
    }),
  );
});

test("what a partial analysis says agrees with the complete one", () => {
  const rules = fc.constantFrom("6x5", "5x4,anti", "5x4,threes", "5x5,double", "5x4,two-sides");
  fc.assert(
    fc.property(rules, fc.nat(), fc.integer({ min: 300, max: 30_000 }), (name, seed, nodes) => {
      const record = recordOf(randomPosition(name, seed));
      useTable(new ArrayBuffer(2 ** 21));
      const partial = analyseGame(record, { nodes }).moves;
      const complete = analyseGame(record, { nodes: Infinity }).moves;
      for (const [stone, { value, best, mark }] of partial.entries()) {
        if (value !== undefined) expect(value).toBe(complete[stone].value);
        if (mark !== "?") expect(best ?? complete[stone].best).toEqual(complete[stone].best);
        else {
          expect(complete[stone].mark).toBe("?");
          const before = Position.after(name, record.moves.slice(0, stone));
          const better = solveMoves(before, { weak: true }).filter(({ score }) => score > value);
          expect(better.map(({ move }) => move)).toEqual(expect.arrayContaining(best));
        }
      }
    }),
    { numRuns: 20 },
  );
});

test("every value, best move, mark and accuracy agrees with brute force", () => {
  fc.assert(
    fc.property(tinyRules, fc.nat(), fc.integer({ min: 1, max: 14 }), (rules, seed, stones) => {
      const end = randomPosition(rules, seed, stones);
      const game = analyseGame(recordOf(end));
      expect(game.analysis).toBe("complete");

      const position = new Position(rules);
      const known = new Map();
      const accuracy = { red: { kept: 0, critical: 0 }, yellow: { kept: 0, critical: 0 } };
      let forcing;
      for (const [stone, cell] of end.moves.entries()) {
        const values = bruteMoveScores(position, known).map(Math.sign);
        const best = position.legalMoves().filter((_, index) => values[index] === Math.max(...values));
        const value = values[position.legalCells().indexOf(cell)];
        const kept = value === Math.max(...values);
        expect(game.moves[stone]).toMatchObject({ value, best });
        expect(game.moves[stone].mark === "?").toBe(!kept);

        const count = position.player === 1 ? accuracy.red : accuracy.yellow;
        if (best.length < values.length) count.critical++;
        if (best.length < values.length && kept) count.kept++;
        position.play(cell);
        if (!kept) forcing = undefined;
        if (value === 1 && position.startsTurn && !position.outcome) forcing ??= stone;
      }
      expect(marksOf(game).flatMap((mark, stone) => (mark === "#" ? [stone] : []))).toEqual(
        forcing === undefined ? [] : [forcing],
      );
      expect(accuracyOf(game)).toEqual(accuracy);
    }),
    { numRuns: 200 },
  );
});
