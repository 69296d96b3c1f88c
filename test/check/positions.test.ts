import fc from "fast-check";
import { expect, test } from "vitest";
import { createBot, listen, loadHouseBot } from "../../bots/index.js";
import { moveRequestSchema } from "../../protocol/bot.js";
import { checkBot } from "../../src/check/check-bot.js";
import { LEVELS } from "../../src/check/positions/levels.js";
import { Lookahead } from "../../src/check/positions/lookahead.js";
import { puzzles } from "../../src/check/positions/puzzles.js";
import { protocolProbes } from "../../src/check/protocol.js";
import { Position, seededRandom } from "../../src/game/index.js";
import { startingPosition } from "../../src/referee/game.js";
import { solveMoves } from "../../src/solver/index.js";
import { anyRules, randomPosition, VARIANTS } from "../support/games.js";

function plainlyWins(position, colour, horizon) {
  if (position.outcome || position.stones >= horizon) return position.outcome?.winner === colour;
  return position.legalCells()[position.player === colour ? "some" : "every"]((cell) => {
    position.play(cell);
    const wins = plainlyWins(position, colour, horizon);
    position.undo();
    return wins;
  });
}

test("the lookahead's short cuts change no answer", () => {
  const cases = [anyRules, fc.nat(), fc.nat(30), fc.constantFrom(1, 2), fc.nat(4)] as const;
  fc.assert(
    fc.property(...cases, (rules, seed, stones, colour, depth) => {
      const position = randomPosition(rules, seed, stones);
      const horizon = position.stones + depth;
      expect(new Lookahead(Infinity).wins(position, colour, horizon)).toBe(plainlyWins(position, colour, horizon));
    }),
    { numRuns: 200 },
  );
});

test("every probe is a legal position with a move to make", () => {
  const playable = anyRules.filter((rules) => !startingPosition(rules).outcome);
  fc.assert(
    fc.property(playable, fc.nat(5), (rules, round) => {
      for (const { position } of protocolProbes(rules, seededRandom(round), round)) {
        const moves = position.moves.map((cell) => position.shape.cellAt(cell));
        expect(Position.after(rules, moves).outcome).toBeNull();
      }
    }),
    { numRuns: 25 },
  );
});

test.for(["5x4", "5x4,anti", "5x4,threes", "5x4,double", "4x4,two-sides"])("the solver agrees on %s", (rules) => {
  const { goal } = new Position(rules).variant;
  let checked = 0;
  for (const { level, setter } of LEVELS.filter(({ suits }) => suits(goal))) {
    const puzzle = puzzles(rules, level, setter).next().value;
    if (!puzzle) continue;
    const { position, right } = puzzle;
    for (const { move, score } of solveMoves(position, { weak: true })) {
      const isRight = right.includes(position.find(move));
      if (level.includes("win") ? !isRight : isRight) continue;
      expect(score, level).toBe(isRight ? 1 : -1);
      checked++;
    }
  }
  expect(checked).toBeGreaterThan(2);
});

const EASY_LEVELS = { anti: ["avoid-line"], threes: [] };

test.for(VARIANTS)("greedy passes %s, and solves the easy levels", async (rules) => {
  const greedy = await loadHouseBot("greedy");
  const bot = (request) => greedy(moveRequestSchema.parse(request));
  const { passed, findings, skill, protocol } = await checkBot({ bot, rules, seed: 1 });
  expect([passed, findings]).toEqual([true, []]);
  expect(protocol.map(({ topic }) => topic)).toEqual(expect.arrayContaining(["red", "yellow", "last-cell", "game"]));
  expect(skill.map(({ level }) => level)).toContain("win-in-2");
  // Greedy looks one stone ahead, which under double is half of a threat.
  for (const easy of EASY_LEVELS[rules] ?? (rules === "double" ? ["win-in-1"] : ["win-in-1", "block", "avoid-gift"])) {
    const { asked, solved } = skill.find(({ level }) => level === easy);
    expect(solved, easy).toBe(asked);
  }
});

test("a signing bot passes with its secret, altered requests and end notices included, and fails without", async (context) => {
  const secret = "whsec_c2VjcmV0c2VjcmV0";
  const ends = [];
  const app = createBot((request) => request.legalMoves[0], { secret, onEnd: (notice) => ends.push(notice) });
  const { url, close } = await listen(app, { port: 0 });
  context.onTestFinished(close);
  const report = await checkBot({ bot: { url, secret }, rules: "4x3", seed: 1 });
  expect(report.findings).toEqual([]);
  expect(report.protocol).toContainEqual(expect.objectContaining({ topic: "unknown-fields", failed: 0 }));
  expect(ends.map(({ you }) => you)).toEqual([1, 2]);
  expect((await checkBot({ bot: url, wakeMs: 0 })).findings).toMatchObject([{ code: "unauthorised" }]);
});
