import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { formatGames } from "../../src/notation/index.js";
import { plainGame } from "../notation/games.js";
import { cli, scratch } from "../support/cli.js";

test("converts stdin with the given rules and notation", async () => {
  const { code, stdout, stderr } = await cli(["convert", "-", "--rules", "8x7", "--from", "simple"], {
    input: "1. 1 2",
  });
  expect([code, stderr]).toEqual([0, ""]);
  expect(stdout).toMatch(/\[Rules "8x7"\].*\n\n1\. -4 -3\n/s);
});

test("reports bad games and files with their place, and still writes the good ones", async () => {
  const cwd = scratch();
  writeFileSync(join(cwd, "a.txt"), "44\n48\n55\n");
  const { code, stdout, stderr } = await cli(["convert", "a.txt", "missing", ".", "-", "--to", "csv"], {
    cwd,
    input: "11",
  });
  expect(code).toBe(1);
  expect(
    stdout
      .trim()
      .split("\n")
      .map((row) => row.split(",").at(-1)),
  ).toEqual(["moves", "1. 0 0", "1. +1 +1", "1. -3 -3"]);
  expect(stderr).toContain('error: a.txt:2: move 1 (Yellow): "8" is off the board');
  expect(stderr).toContain("Cannot read missing: there is no such file");
  expect(stderr).toContain("it is a folder");
});

test("streams a file of many pieces without splitting a letter", async () => {
  const games = Array.from({ length: 2000 }, (_, seed) => ({ ...plainGame("7x6", seed), red: "界".repeat(40) }));
  const { stdout } = await cli(["convert", "--to", "long"], { input: formatGames(games, "jsonl") });
  expect(stdout === formatGames(games, "long")).toBe(true);
});

test("names the encoding of a file that is not UTF-8", async () => {
  const { code, stderr } = await cli(["convert", "-"], { input: Buffer.from("\ufeff1. 0 0\r\n", "utf16le") });
  expect([code, stderr]).toEqual([1, expect.stringContaining("save the file as UTF-8")]);
});

test("an empty input is a failure", async () => {
  expect(await cli(["convert", "-"], { input: "\n" })).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("no games"),
  });
});

test.each([
  ["--to", "pgn"],
  ["--rules", "threes,anti"],
])("%s %s is wrong usage", async (...args) => expect((await cli(["convert", "-", ...args])).code).toBe(2));
