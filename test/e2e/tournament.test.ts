import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { seededRandom } from "../../src/game/index.js";
import { readGames } from "../../src/notation/index.js";
import { anyLegal, deadUrl, inGames, startBot } from "../support/bots.js";
import { cli, scratch, startCli } from "../support/cli.js";
import { expectAgreement } from "../support/tournament.js";

const QUICK = ["--analysis-time", "0"];

test("the report has the table, the crosstable, the forfeits and the files, and keeps text harmless", async () => {
  const broken = await startBot(inGames((_, response) => void response.end("\u001b[2J<html>")));
  const cwd = scratch();
  const { code, stdout, stderr } = await cli(
    ["tournament", `${broken.url}/secret-path`, "greedy", "--games", "2", ...QUICK],
    { cwd },
  );
  expect(code).toBe(0);
  const [folder] = readdirSync(join(cwd, "c4arena-results"));
  expect(stdout).toMatch(
    /1 {2}greedy +2\.0 +2 +2-0-0[\s\S]*Points against[\s\S]*bot-1: 2 games by invalid-reply[\s\S]*Fix: /,
  );
  expect(stdout).toContain(`c4arena-results/${folder}/games.c4n`);
  for (const hidden of ["\u001b", "secret-path"]) expect(stdout + stderr).not.toContain(hidden);
});

test("after kill -9 or Ctrl-C at any moment, the same command finishes with each game once", async () => {
  const bots = await Promise.all([0, 1, 2].map(() => startBot((request) => sleep(1, anyLegal(request)))));
  const out = scratch();
  const command = [
    "tournament",
    ...bots.map(({ url }) => url),
    "--games",
    "200",
    "--concurrency",
    "4",
    "--out",
    out,
    "--json",
    ...QUICK,
  ];
  const random = seededRandom(5);
  const requests = () => bots.reduce((sum, bot) => sum + bot.seen.requests.length, 0);
  for (const signal of ["SIGKILL", "SIGKILL", "SIGKILL", "SIGINT", "SIGKILL", "SIGTERM", "SIGKILL"].entries()) {
    const run = startCli(command);
    const target = requests() + 50 + 1200 * random();
    // The first kills land in the start-up, around the moment when the database is made.
    if (signal[0] < 2) while (readdirSync(out).length < 2 + signal[0] && requests() < target) await sleep(1);
    else while (requests() < target) await sleep(1);
    run.child.kill(signal[1]);
    const { code, stdout, stderr } = await run.done;
    if (signal[1] === "SIGKILL") continue;
    expect(code).toBe(1);
    expect(stderr).toContain(`To resume it:\n  c4arena ${command.join(" ")}`);
    expectAgreement(out, JSON.parse(stdout).games);
  }
  const { code, stdout } = await cli(command);
  expect(JSON.parse(stdout)).toMatchObject({ games: 600, unplayed: 0, forfeits: [] });
  expect(code).toBe(0);
  expectAgreement(out, 600);
});

test("a class list and an openings file are read, and a gauntlet is played", async () => {
  const [bot, cwd] = [await startBot(), scratch()];
  writeFileSync(join(cwd, "class.csv"), `\ufeffWeek 1\r\n\r\nName;Bot URL\r\nZoë; ${bot.url}\r\nbeta;random\r\n`);
  writeFileSync(join(cwd, "openings.txt"), "4453\n");
  const flags = "greedy --bots class.csv --openings openings.txt --gauntlet --games 2 --out out --json".split(" ");
  expect((await cli(["tournament", ...flags, ...QUICK], { cwd })).code).toBe(0);
  const records = expectAgreement(join(cwd, "out"), 4);
  expect(new Set(records.map((game) => game.red))).toEqual(new Set(["greedy", "Zoë", "beta"]));
  expect(records.map((game) => game.opening)).toEqual([4, 4, 4, 4]);
});

test.each([
  ["greedy random --sprt 0,20", 0],
  ["random greedy --sprt 0,20", 3],
  ["greedy random --sprt 0,20 --games 2", 4],
  ["greedy", 2],
  ["greedy random --games 3", 2],
  ["greedy random --move-time 5", 2],
  ["greedy random --rules anit", 2],
  ["greedy randon", 2],
])("tournament %s exits with %i", async (words, status) => {
  expect((await cli(["tournament", ...words.split(" "), ...QUICK], { cwd: scratch() })).code).toBe(status);
});

test("a bot that is down stops the run with the reason, and leaves no folder", async () => {
  const cwd = scratch();
  const { code, stdout, stderr } = await cli(
    ["tournament", `mine=${await deadUrl()}`, "random", "--wake-time", "100ms"],
    { cwd },
  );
  expect([code, stdout]).toEqual([1, ""]);
  expect(stderr).toMatch(/mine is down[\s\S]*Start the bot[\s\S]*--on-down skip/);
  expect(readdirSync(join(cwd, "c4arena-results"))).toEqual([]);
});

test("play takes a human's moves, asks again after a bad one, and prints the analysed transcript", async () => {
  const { code, stdout, stderr } = await cli(["play", "human", "human"], { input: "0\n0\n9\n+1\n1\n-1\nresign\n" });
  expect(code).toBe(0);
  expect(stderr).toMatch(/"9"[\s\S]*human wins \(resignation\)/);
  expect(stdout).toContain("3. -1# **");
  expect(readGames(stdout)).toMatchObject([{ red: "human", yellow: "human-2", result: "1-0", analysis: "complete" }]);
});
