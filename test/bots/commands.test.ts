import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { cli, scratch, startCli } from "../support/cli.js";
import { afterColumns, httpBot, requestFor } from "./support.js";

describe("c4arena bot", () => {
  test("serves a house bot at the address that it prints, and names a port that is taken", async () => {
    const url = await startCli(["bot", "minimax", "--port", "0"]).waitFor(/^(http:\/\/127\.0\.0\.1:\d+)\n/);
    expect(await httpBot(url)(requestFor(afterColumns("7x6", "06060")))).toMatchObject({ column: 0, row: 3 });

    const second = await cli(["bot", "random", "--port", new URL(url).port]);
    expect(second).toMatchObject({ code: 1, stdout: "", stderr: expect.stringContaining("--port") });
  });

  test("lists the house bots for an unknown name", async () => {
    expect(await cli(["bot", "minmax"])).toMatchObject({ code: 2, stderr: expect.stringContaining("minimax, mcts") });
  });
});

describe("c4arena init", () => {
  test("prints the next commands, ready for a shell", async () => {
    const { code, stdout } = await cli(["init", "beta's bot", "--language", "python"], { cwd: scratch() });
    expect(code).toBe(0);
    expect(stdout).toContain("c4arena tournament './beta'\\''s bot/bot.py' greedy");
    expect(stdout).toContain("c4arena connect my-bot './beta'\\''s bot/bot.py'");
  });

  test("writes nothing if any file would be overwritten", async () => {
    const folder = scratch();
    writeFileSync(join(folder, "package.json"), "mine");
    const { code, stderr } = await cli(["init", folder, "--language", "typescript"]);
    expect([code, stderr]).toEqual([1, expect.stringContaining("package.json")]);
    expect(readFileSync(join(folder, "package.json"), "utf8")).toBe("mine");
    expect(existsSync(join(folder, "bot.ts"))).toBe(false);
  });

  test("says so when a file stands where the folder should be", async () => {
    const file = join(scratch(), "bot");
    writeFileSync(file, "mine");
    expect(await cli(["init", file])).toMatchObject({
      code: 1,
      stderr: expect.stringContaining("a file is in the way"),
    });
  });

  test("lists the languages for an unknown one", async () => {
    const { code, stderr } = await cli(["init", scratch(), "--language", "cobol"]);
    expect([code, stderr]).toEqual([2, expect.stringContaining("python, typescript, java, go, cpp, rust")]);
  });
});
