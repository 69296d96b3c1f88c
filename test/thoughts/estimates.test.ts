import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import { expect, test } from "vitest";
import { loadHouseBot } from "../../bots/index.js";
import { Position } from "../../src/game/index.js";
import { checkBot, playGame, readGames } from "../../src/index.js";
import { completeLines } from "../../src/server/views/board-geometry.js";
import { judgementOf } from "../../src/solver/estimates.js";
import { analyseGame } from "../../src/solver/index.js";
import { played, visit } from "../pages/support.js";
import { eventually, startArena } from "../support/arena.js";
import { firstLegal, startBot } from "../support/bots.js";
import { cli, scratch } from "../support/cli.js";
import { searcher } from "./flawed-bot.js";

test("the page of a bot that overlooks one diagonal lists positions with that diagonal first", async () => {
  const arena = await startArena({ analysis: true });
  for (const name of ["blind", "sound"])
    await arena.admin.submit({ name, url: (await startBot(searcher(name === "blind"))).url, rules: ["6x5"] });
  await played(arena, { bots: ["blind", "sound"], games: 30, rules: "6x5", seed: 1, moveMs: 10_000 });
  await eventually(async () => expect((await arena.anyone.games()).games.every((game) => game.analysis)).toBe(true));

  const { text } = await visit(arena, "/bots/blind");
  expect(text).toMatch(/What it reported.*depth.*right sign.*Opening.*\d+%.*Surest and wrong/s);
  const listed = [
    ...text.split("Surest and wrong")[1].matchAll(/<a href="\/games\/([\w-]+)\?move=(\d+)">(.*?)<\/a>/gs),
  ];
  expect(listed.length).toBeGreaterThanOrEqual(4);
  for (const [, id, stones, card] of listed.slice(0, 4)) {
    const { rules, moves } = await arena.anyone.game(id);
    const steps = completeLines(Position.after(rules, moves)).map(([from, to]) => Math.abs(to - from));
    expect(steps).toContain(5);
    expect(moves[stones - 1].info.value).toBeDefined();
    expect(card).toMatch(/coming-line.*a falling diagonal/s);
  }
});

/** Red wins along the bottom row, and Yellow says the same at every move. No blunder of its is marked. */
function lostByYellow(value) {
  const [game] = readGames("1. 4 4 2. 3 3 3. 2 2 4. 1", { from: "simple" });
  const moves = analyseGame(game).moves.map((move) =>
    move.player === 2 ? { ...move, mark: undefined, info: { value } } : move,
  );
  return { ...game, red: "other", yellow: "mine", analysis: "complete", moves };
}

test("signs are counted by stage, and the error that the game disproved soonest is the worst", () => {
  const { stages, worst } = judgementOf([lostByYellow(0.9), lostByYellow(-0.3)], () => 2);
  expect(stages.map(({ right, judged }) => [right, judged])).toEqual([
    [3, 6],
    [0, 0],
    [0, 0],
  ]);
  expect(worst).toMatchObject([{ index: 5, believed: 0.9, truth: -1, provedIn: 1 }]);
  expect(judgementOf([lostByYellow(0.9)], () => 1)).toBeUndefined();
});

test("check --positions asks again where a bot was surest and wrong", async () => {
  const check = (value) =>
    checkBot({
      bot: (request) => ({ ...firstLegal(request), info: { value } }),
      positions: [lostByYellow(0.9)],
      player: "mine",
    });
  expect(await check(0.9)).toMatchObject({
    passed: false,
    misjudged: { found: 1, failed: [{ believed: 0.9, truth: -1 }] },
  });
  expect(await check(-1)).toMatchObject({ passed: true, misjudged: { found: 1, failed: [] } });
});

test("a tournament's summary and standings.csv give the numbers, and names in them stay text", async () => {
  const bot = await startBot((request) => ({ ...firstLegal(request), info: { value: 1, "=cost\u001b[2J": 0.1 } }));
  const out = scratch();
  const { stdout } = await cli([
    "tournament",
    `sure=${bot.url}`,
    "greedy",
    "--rules",
    "5x4",
    "--games",
    "10",
    "--out",
    out,
  ]);
  const replies = bot.seen.requests.filter(({ practice }) => !practice).length;
  expect(stdout).toMatch(new RegExp(`=cost\\\\u001b\\[2J +0.1 +${replies / 10}\n`));
  expect(stdout).toMatch(/right sign.*\nsure .*\d+% of \d+/);
  expect(stdout).toMatch(/Surest and wrong\n {2}sure: Believed \+1.00, but .*\/games\/[\w-]+\?move=\d+/);
  const rows = parse(readFileSync(join(out, "standings.csv")), { columns: true, bom: true });
  expect(rows.find(({ name }) => name === "sure")["total =cost\\u001b[2J"]).toBe(String(replies / 10));
});

test.each(["minimax", "mcts", "perfect"])("%s says what it believes, and knows a win when it has one", async (name) => {
  const { record } = await playGame({ red: await loadHouseBot(name), yellow: firstLegal, moveMs: 10_000 });
  const values = record.moves.filter(({ player }) => player === 1).map(({ info }) => info.value);
  expect(values.at(-1)).toBe(1);
  expect(values.every((value) => Math.abs(value) <= 1)).toBe(true);
});
