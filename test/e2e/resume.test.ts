import { copyFileSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { resumeCommand } from "../../src/cli/tournament/resume-command.js";
import { loadHouseBot } from "../../src/index.js";
import { startArena } from "../support/arena.js";
import { anyLegal, deadUrl, startBot } from "../support/bots.js";
import { cli, scratch } from "../support/cli.js";
import { expectAgreement, gamesIn, tournament } from "../support/tournament.js";

const QUICK = ["--analysis-time", "0"];
const named = (...names) => names.map((name) => ({ name, play: anyLegal }));
const sprt = [0, 20];

test.each([
  ["a gauntlet as a round-robin", ["abc", { gauntlet: true }], ["abc", {}], "the format gauntlet"],
  ["a round-robin as a gauntlet", ["abc", {}], ["abc", { gauntlet: true }], "the format round-robin"],
  ["a gauntlet about another bot", ["abc", { gauntlet: true }], ["bac", { gauntlet: true }], "a as its first bot"],
  ["an SPRT as a match", ["ab", { sprt }], ["ab", {}], "the format sprt"],
  ["a match as an SPRT", ["ab", {}], ["ab", { sprt }], "the format round-robin"],
  ["an SPRT with its bots swapped", ["ab", { sprt }], ["ba", { sprt }], "a as its first bot and b as its second"],
  ["an SPRT against another bot", ["ab", { sprt }], ["ac", { sprt }], "b as its second bot"],
  ["an SPRT with other bounds", ["ab", { sprt }], ["ab", { sprt: [-20, 0] }], "the SPRT bounds 0,20"],
])("resuming %s is refused, and changes nothing", async (_, [bots, options], [otherBots, others], cause) => {
  const { out, games, standings } = await tournament(named(...bots), options);
  await expect(tournament(named(...otherBots), { out, ...others })).rejects.toThrow(cause);
  expect(await tournament(named(...bots), { out, ...options })).toMatchObject({ games, standings, played: 0 });
});

test("a finished SPRT does not pass a bot that it never tested", async () => {
  const [strong, weak] = await Promise.all([
    startBot(await loadHouseBot("greedy")),
    startBot(() => ({ resign: true })),
  ]);
  const out = scratch();
  const run = (bot, ...more) =>
    cli(["tournament", `new=${bot.url}`, "old=random", "--sprt", "0,20", "--out", out, ...QUICK, ...more]);
  const first = await run(strong);
  expect(first.code).toBe(0);
  expect(first.stderr).not.toContain("stored verdict");
  const games = gamesIn(out).length;

  expect(await run(weak)).toMatchObject({ code: 2, stdout: "", stderr: expect.stringMatching(/for new.*--fresh/) });
  expect(await run(strong)).toMatchObject({
    code: 0,
    stderr: expect.stringMatching(/no game.*stored verdict.*--fresh/),
  });

  expect((await run(weak, "--fresh")).code).toBe(3);
  const aside = readdirSync(out).find((name) => name.startsWith("before-"));
  expectAgreement(join(out, aside), games);
});

test("a bot at a new URL is refused only if it has no game left", async () => {
  const [old, moved] = await Promise.all([startBot(), startBot()]);
  const { out } = await tournament([`a=${old.url}`, ...named("b")]);
  await expect(tournament([`a=${moved.url}`, ...named("b")], { out })).rejects.toThrow("no game left for a");
  expect(await tournament([`a=${moved.url}`, ...named("b", "c")], { out })).toMatchObject({ games: 6, played: 4 });
});

test.each([
  ["deleted", (database) => rmSync(database)],
  ["emptied", (database) => writeFileSync(database, "")],
  ["replaced by an older copy", (database) => copyFileSync(`${database}.old`, database)],
])("transcripts survive a database that was %s", async (_, spoil) => {
  const { out } = await tournament(named("a", "b"));
  const database = join(out, "c4arena.db");
  copyFileSync(database, `${database}.old`);
  await tournament(named("a", "b"), { out, games: 40 });
  spoil(database);
  for (const _ of ["once", "twice"]) await expect(tournament(named("a", "b"), { out })).rejects.toThrow("overwrite");
  expect(gamesIn(out)).toHaveLength(40);
  expect((await tournament(named("a", "b"), { out, fresh: true })).games).toBe(2);
  expect(gamesIn(join(out, readdirSync(out).sort()[0]))).toHaveLength(40);
});

test.each(["games.c4n", "standings.csv"])("a user's own %s is not overwritten", async (name) => {
  const out = scratch();
  writeFileSync(join(out, name), "4453\n");
  await expect(tournament(named("a", "b"), { out })).rejects.toThrow(`${join(out, name)} holds results`);
  expect(readFileSync(join(out, name), "utf8")).toBe("4453\n");
});

test("--fresh leaves an arena alone, running or not", async () => {
  const { data, child, done } = await startArena();
  await expect(tournament(named("a", "b"), { out: data, fresh: true })).rejects.toThrow("Another c4arena process");
  child.kill();
  await done;
  await expect(tournament(named("a", "b"), { out: data, fresh: true })).rejects.toThrow("holds an arena");
  expect(existsSync(join(data, "c4arena.db"))).toBe(true);
});

test("the printed command holds no secret, and does not start afresh again", async () => {
  const url = (await deadUrl()).replace("//", "//user:hunter2@");
  const words = [`a=${url}`, "random", "--fresh", "--token", "hunter2", "--wake-time", "100ms"];
  const { stdout, stderr } = await cli(["tournament", ...words], { cwd: scratch() });
  expect(stderr).toContain("c4arena tournament a=URL random --wake-time 100ms\nPut each URL back in.");
  expect(stdout + stderr).not.toContain("hunter2");
});

test.each([
  ["http://127.0.0.1:8000 a=http://[::1]:80/", "http://127.0.0.1:8000 'a=http://[::1]:80/'"],
  ["a=https://secret.example kaggle+http://127.0.0.1/?key=1 b=http://localhost/secret", "a=URL URL b=URL"],
  ["a --analysis-time 1s b", "a b"],
  ["a b --analysis-time=1s --token=secret", "a b"],
])("%s is resumed as %s", (words, shown) => {
  expect(resumeCommand(["tournament", ...words.split(" ")], { "--analysis-time": "10m" }).split("\n")[0]).toBe(
    `  c4arena tournament ${shown} --analysis-time 10m`,
  );
});

test("a table that rests on one opening says so, at the start and in the report", async () => {
  const run = (games) =>
    cli(["tournament", "random", "random", "greedy", "--games", games, ...QUICK], { cwd: scratch() });
  const [few, enough] = await Promise.all([run("2"), run("10")]);
  for (const text of [few.stderr, few.stdout]) expect(text).toContain("start from the same one opening");
  expect(enough.stdout + enough.stderr).not.toContain("start from the same");
});
