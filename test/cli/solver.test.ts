import { expect, test } from "vitest";
import { cli } from "../support/cli.js";

test("solve prints the score, and with --all each column's", async () => {
  expect(await cli(["solve", "121212"])).toMatchObject({ code: 0, stdout: "121212 18\n", stderr: "" });
  expect((await cli(["solve", "", "--all", "--weak"])).stdout).toBe(" 1 -1 -1 0 1 0 -1 -1\n");
  expect((await cli(["solve", "11", "--all", "--rules", "2x2"])).stdout).toBe("11 0 -99 0\n");
  expect((await cli(["solve", "1b", "--all", "--rules", "1x3,two-sides"])).stderr).toContain("illegal");
  expect((await cli(["solve", "1c", "--all", "--rules", "1x3,two-sides"])).stdout).toBe("1c 0 1a=0 1b=0\n");
});

test("solve reads a position a line, and goes on after a bad one", async () => {
  const { code, stdout, stderr } = await cli(["solve"], { input: "\ufeff121212 x\r\n\r\n48\r\n 1212121\t5" });
  expect({ code, stdout }).toEqual({ code: 1, stdout: "121212 18\n1212121 -18\n" });
  expect(stderr).toMatch(/stdin:3: move 1 \(Yellow\): "8" is off the board/);
});

test("solve keeps the order when it moves to threads, and shows what is unknown", async () => {
  const input = "121212\n1\n1212121\n2\n343434\n";
  const { code, stdout, stderr } = await cli(["solve", "--no-book", "--nodes", "1200000", "--threads", "2"], { input });
  expect({ code, stdout }).toEqual({ code: 1, stdout: "121212 18\n1 ?\n1212121 -18\n2 ?\n343434 18\n" });
  expect(stderr).toContain("--nodes");
});

test("solve refuses a line without end", async () => {
  const { code, stderr } = await cli(["solve"], { input: "1".repeat(5_000_000) });
  expect({ code, stderr }).toEqual({ code: 1, stderr: expect.stringContaining("one position a line") });
});

test("analyse marks the example game", async () => {
  const { code, stdout } = await cli(["analyse", "-"], { input: "1. 0 0 2. +1 +1 3. -1 **" });
  expect(code).toBe(0);
  expect(stdout).toContain('[Analysis "complete"]');
  expect(stdout).toMatch(/2\. \+1\? \{better: 0\} \+1\? \{better: [^}]+\}\n3\. -1# \*\*/);
});

test("analyse says when its budget fell short", async () => {
  const { code, stdout, stderr } = await cli(["analyse", "--rules", "9x8", "--nodes", "1000"], { input: "4455" });
  expect(code).toBe(0);
  expect(stdout).toContain('[Analysis "partial"]');
  expect(stderr).toContain("--nodes");
});
