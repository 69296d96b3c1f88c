import fc from "fast-check";
import { expect, test } from "vitest";
import { Position } from "../../src/game/index.js";
import { resultOf } from "../../src/game/types.js";
import { NOTATIONS, readGames } from "../../src/notation/index.js";
import { LiveGames } from "../../src/server/browser/live-games.js";
import { entrySide } from "../../src/server/views/board-geometry.js";
import { GameView } from "../../src/server/views/game-view.js";
import { analysisPath, withQuery } from "../../src/server/views/paths.js";
import { duration, outcomeText, pointsText } from "../../src/server/views/words.js";
import { anyRules, randomPosition } from "../support/games.js";

const anyGame = fc.tuple(anyRules, fc.nat()).map(([rules, seed]) => {
  const { moves, cells, shape, outcome } = randomPosition(rules, seed);
  const stones = moves.map((index) => ({ player: cells[index], ...shape.cellAt(index) }));
  return {
    red: "alpha",
    yellow: "beta",
    rules,
    result: resultOf(outcome.winner),
    termination: outcome.termination,
    opening: 0,
    moves: stones,
  };
});

test("under any rules, the board shows just the stones played so far, and the list has every move", () => {
  fc.assert(
    fc.property(anyGame, fc.nat(), fc.constantFrom(...NOTATIONS), (record, at, notation) => {
      const stones = at % (record.moves.length + 1);
      const page = String(GameView({ record, stored: false, stones, notation, falls: true, linkTo: withQuery }));
      const board = page.slice(page.indexOf('class="board'), page.indexOf('class="game-panel'));
      const red = record.moves.slice(0, stones).filter((move) => move.player === 1).length;
      expect(["red", "yellow"].map((colour) => board.split(`class="stone ${colour}`).length - 1)).toEqual([
        red,
        stones - red,
      ]);
      expect(page.split('class="stone-text"')).toHaveLength(record.moves.length + 1);
      expect(page).not.toMatch(/NaN|undefined|Infinity/);
    }),
    { numRuns: 60 },
  );
});

test("a link to a game that is not stored reads back as that game", () => {
  fc.assert(
    fc.property(anyGame, fc.string({ unit: "grapheme", minLength: 1 }), (game, name) => {
      const record = { ...game, red: `a${name}a` };
      const text = new URL(analysisPath(record), "http://arena.test").searchParams.get("text");
      expect(readGames(text)).toMatchObject([{ ...record, opening: expect.any(Number) }]);
    }),
    { numRuns: 60 },
  );
});

test.each([
  ["top", 3, 0],
  ["bottom", 3, 5],
  ["right", 0, 2],
  ["left", 6, 2],
])("a stone thrown from the %s comes from there", (side, column, row) => {
  expect(entrySide(Position.after("four-sides", [{ column, row }]))).toBe(side);
});

test("figures and endings read as people say them", () => {
  expect([0.04, 1.26, 9.96, 999.6, 1250].map(duration)).toEqual(["0 ms", "1.3 ms", "10 ms", "1 s", "1.25 s"]);
  expect([0, 0.5, 1200.5].map(pointsText)).toEqual(["0", "½", "1,200½"]);
  const won = { red: "?", yellow: "beta", result: "1-0", termination: "line" };
  expect(["7x6", "anti"].map((rules) => outcomeText({ ...won, rules }))).toEqual([
    "Red won with a line",
    "Red won by the loser's line",
  ]);
});

test("only a game that is slow enough to follow is offered as live, and only while it is played", () => {
  const liveGames = new LiveGames(5000);
  const move = (gameId, stones, nowMs) => liveGames.note({ type: "move", gameId, moves: new Array(stones) }, nowMs);
  for (const id of ["quick", "slow", "abandoned"]) move(id, 2, 0);
  move("quick", 30, 1000);
  expect(liveGames.watchable()).toBeUndefined();
  move("slow", 4, 1000);
  move("abandoned", 5, 1000);
  const game = liveGames.watchable();
  liveGames.note({ type: "result", gameId: "slow", result: "0-1", termination: "line" }, 2000);
  expect([game.id, game.result, liveGames.watchable().id]).toEqual(["slow", "0-1", "abandoned"]);
  liveGames.forgetSilent(7000);
  expect(liveGames.watchable()).toBeUndefined();
});
