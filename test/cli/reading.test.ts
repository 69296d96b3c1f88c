import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readGames } from "../../src/notation/index.js";
import { cli, scratch } from "../support/cli.js";

const digits = (game) => game.moves.map(({ column }) => column + 1).join("");
const oneError = (cause) => ({
  code: 1,
  stdout: "",
  stderr: expect.stringMatching(new RegExp(`^error: .*${cause}.*\n$`)),
});
const TOURNAMENT = ["tournament", "random", "greedy", "--games", "2", "--analysis-time", "0", "--out", "out"];

function folderWith(files) {
  const cwd = scratch();
  for (const [name, content] of Object.entries(files)) writeFileSync(join(cwd, name), content);
  return cwd;
}

test("solve reads every form, and starts each answer with one word", async () => {
  const input = "1 2 1 2 1 2\na b a b a b\n1,2,1,2,1,2 18\n4\n3\nhttps://example.org/?pos=121212\n";
  const { stdout, stderr } = await cli(["solve", "--weak"], { input });
  expect([stdout, stderr]).toEqual(["121212 1\n121212 1\n1,2,1,2,1,2 1\n4 -1\n3 0\n121212 1\n", ""]);
  expect((await cli(["solve", "1 a1 b1 2 a2 b2 3 a3 b3"])).stdout).toBe("121212 18\n");
  expect((await cli(["solve", "--from", "zero", "[0, 1, 0, 1, 0, 1]"])).stdout).toBe("010101 18\n");
});

test("solve stops at the first line that is counted from 0", async () => {
  const input = "121212 18\n010101 18\n232323 18\n";
  expect(await cli(["solve"], { input })).toMatchObject({
    code: 1,
    stdout: "121212 18\n",
    stderr: expect.stringMatching(/^error: stdin:2: .*--from zero.*read from 1.*\n$/),
  });
  expect(await cli(["solve", "--from", "zero"], { input })).toMatchObject({ code: 0, stdout: input });
});

test("a line counted from 0 stops the files after it too", async () => {
  const cwd = folderWith({ a: "3320\n", b: "3342\n" });
  expect(await cli(["convert", "a", "b"], { cwd })).toMatchObject(oneError("--from zero"));
});

test.each([
  ["solve", "no positions", ""],
  ["solve", "moves and a score", "44,1\n45,-2\n453,0\n"],
  ["solve", "UTF-16", Buffer.from("\ufeff4453\r\n4455\r\n", "utf16le")],
  ["convert", "one game, or many", "4\n4\n5\n3\n"],
  ["analyse", "one game, or many", "4\n4\n5\n3\n"],
  ["convert", "--rules", "1. 0 0,+1"],
  ["convert", "off the board", "48\n".repeat(5000)],
])("%s gives one error: %s", async (command, cause, input) =>
  expect(await cli([command, "-"], { input })).toMatchObject(oneError(cause)),
);

test("errors that waited for a good game are all shown", async () => {
  const { stderr } = await cli(["convert", "-"], { input: "48\n49\n44\n" });
  expect(stderr.match(/stdin:\d/g)).toEqual(["stdin:1", "stdin:2"]);
});

test("openings are read --from zero, and a results folder gives its games with their times", async () => {
  const cwd = folderWith({ openings: "[3, 3, 2, 0]\n" });
  expect(await cli([...TOURNAMENT, "--openings", "openings"], { cwd })).toMatchObject(oneError("--from zero"));
  expect((await cli([...TOURNAMENT, "--openings", "openings", "--from", "zero"], { cwd })).code).toBe(0);
  for (const path of ["out", join("out", "c4arena.db")]) {
    const games = readGames((await cli(["convert", path, "--to", "jsonl"], { cwd })).stdout);
    expect(games.map((game) => digits(game).slice(0, 4))).toEqual(["4431", "4431"]);
    for (const game of games) expect(game.moves[4].ms).toBeGreaterThanOrEqual(0);
  }
});

test("--from without a file of openings is wrong usage", async () => {
  expect((await cli([...TOURNAMENT, "--from", "zero"], { cwd: scratch() })).code).toBe(2);
});

test("20 MB of openings are refused within a small heap", async () => {
  const options = {
    cwd: folderWith({ openings: "44556611\n".repeat(2_300_000) }),
    env: { NODE_OPTIONS: "--max-old-space-size=128" },
  };
  expect(await cli([...TOURNAMENT, "--openings", "openings"], options)).toMatchObject(oneError("100,000 openings"));
});

test.runIf(existsSync("/dev/zero")).each([
  ["--bots", "not a text file"],
  ["--openings", "binary file"],
])("%s refuses a device without end", async (flag, cause) =>
  expect(await cli([...TOURNAMENT, flag, "/dev/zero"], { cwd: scratch() })).toMatchObject(oneError(cause)),
);

test("zod is loaded only when JSON is met", async () => {
  const cwd = folderWith({
    "hook.mjs": `export function resolve(name, context, next) {
      if (name === "zod") throw new Error("zod was loaded");
      return next(name, context);
    }`,
    "register.mjs": 'import { register } from "node:module"; register("./hook.mjs", import.meta.url);',
  });
  const run = (args, input) => cli(args, { cwd, input, env: { NODE_OPTIONS: "--import ./register.mjs" } });
  expect((await run(["--help"], "")).code).toBe(0);
  expect((await run(["convert", "-"], '[Red "a"]\n1. 0 {"quoted"}')).code).toBe(0);
  expect((await run(["convert", "-"], '{"moves":[]}')).stderr).toContain("zod was loaded");
});
