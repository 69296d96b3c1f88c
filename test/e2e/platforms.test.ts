import { once } from "node:events";
import { mkdirSync, readdirSync, readFileSync } from "node:fs";
import { getPriority } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { Piscina } from "piscina";
import { expect, onTestFinished, test, vi } from "vitest";
import { windowsWord } from "../../src/cli/terminal.js";
import { SolverPool } from "../../src/solver/pool.js";
import { openStore } from "../../src/store/open-store.js";
import { packagePath } from "../../src/support/package-path.js";
import { replaceFile } from "../../src/support/replace-file.js";
import { lowestPriority } from "../../src/support/thread-options.js";
import { cli, scratch, startCli, startProgram } from "../support/cli.js";

const SHORT_TOURNAMENT = ["tournament", "random", "greedy", "--games", "2", "--analysis-time", "0"];

/** Returns a function that gives the pool of threads that was last given a task. */
function watchPools() {
  const run = vi.spyOn(Piscina.prototype, "run");
  onTestFinished(() => run.mockRestore());
  return () => run.mock.contexts.at(-1);
}

test("the background priority is one that Windows takes, and none where it would lower the whole process", () => {
  expect(["linux", "win32", "darwin", "freebsd"].map(lowestPriority)).toEqual([19, -2, 0, 0]);
});

test.runIf(process.platform === "linux")("background analysis lowers its own thread and no other", async () => {
  const before = getPriority();
  const pool = new SolverPool({ threads: 1, background: true });
  onTestFinished(() => pool.close());
  await pool.solve("121212");
  expect(readdirSync("/proc/self/task").map((thread) => getPriority(Number(thread)))).toContain(19);
  expect(getPriority()).toBe(before);
});

test("a solver thread that dies without a job fails the waiting jobs with its cause, and later jobs run", async () => {
  const lastPool = watchPools();
  const pool = new SolverPool({ threads: 1 });
  onTestFinished(() => pool.close());
  const endless = expect(pool.solve("", { book: false })).rejects.toThrow("no such priority");
  (await vi.waitUntil(lastPool, 60_000)).emit("error", new Error("no such priority"));
  await endless;
  expect(await pool.solve("121212")).toEqual({ score: 18 });
});

test("a store whose thread dies between calls goes on", async () => {
  const lastPool = watchPools();
  const store = await openStore({ folder: scratch(), role: "owner" });
  onTestFinished(store.close);
  await store.write.setSetting("purpose", "arena");
  const [thread] = lastPool().threads;
  thread.emit("error", new Error("out of memory"));
  await once(thread, "exit");
  expect(await store.read.getSetting("purpose")).toBe("arena");
});

test("a program that exits in the middle of a query gets its own exit status", async () => {
  const program = `
    const { openStore } = await import(process.argv[1]);
    const store = await openStore({ folder: process.argv[2], role: "owner" });
    setTimeout(() => process.exit(7), 50);
    for (let round = 0; ; round++) await store.write.setSetting("purpose", String(round).repeat(2e6));`;
  const module = pathToFileURL(packagePath("dist/src/store/open-store.js")).href;
  for (let run = 0; run < 4; run++) {
    const { done } = startProgram(process.execPath, ["--input-type=module", "-e", program, module, scratch()]);
    expect(await done).toMatchObject({ code: 7, stderr: "" });
  }
});

test("a tournament goes on when nobody reads its progress", async () => {
  const out = scratch();
  const { child, done } = startCli([...SHORT_TOURNAMENT, "--out", out]);
  child.stderr.destroy();
  expect((await done).code).toBe(0);
  expect(readFileSync(join(out, "games.c4n"), "utf8").match(/^\[Game /gm)).toHaveLength(2);
});

test.skipIf(process.platform === "win32")("a folder's name is never read as a URL", async () => {
  const cwd = scratch();
  const [out, copy] = ["file:a b#é?mode=memory", "file:copy%20"];
  expect((await cli([...SHORT_TOURNAMENT, "--out", out], { cwd })).code).toBe(0);
  expect((await cli(["backup", copy, "--data", out], { cwd })).code).toBe(0);
  expect(readFileSync(join(cwd, copy, "c4arena.db")).length).toBeGreaterThan(0);
  expect(readdirSync(cwd).sort()).toEqual([out, copy]);
});

test("a file that cannot be replaced is named, and no part is left", async () => {
  const folder = scratch();
  mkdirSync(join(folder, "standings.csv"));
  await expect(replaceFile(join(folder, "standings.csv"), "")).rejects.toThrow(/Cannot replace .*standings.csv/);
  expect(readdirSync(folder)).toEqual(["standings.csv"]);
});

test.for([
  ["my-bot\\bot.py", "my-bot\\bot.py"],
  ["C:\\Week 1\\results", '"C:\\Week 1\\results"'],
  ["a=http://host/?x&y", '"a=http://host/?x&y"'],
  ["0,20", '"0,20"'],
  ["", '""'],
  ["$(it's)", "'$(it''s)'"],
  ['{"a":1}', `'{"a":1}'`],
])("on Windows the word %s is printed as %s", ([word, printed]) => {
  expect(windowsWord(word)).toBe(printed);
});
