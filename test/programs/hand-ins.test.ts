import { randomUUID } from "node:crypto";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readHandIns } from "../../src/index.js";
import { startBot } from "../support/bots.js";
import { cli, scratch, startCli } from "../support/cli.js";
import { processesWith, pythonBot, THINKERS, writeFiles } from "../support/programs.js";
import { has } from "../support/tools.js";
import { expectAgreement, tournament } from "../support/tournament.js";

const sandboxTest = test.runIf(["bwrap", "python3", "c++"].every(has));
const SMALL = { rules: "4x4,connect3", openings: "none" } as const;

sandboxTest("bad hand-ins are listed together, and the rest play", async () => {
  const outside = join(writeFiles(scratch(), { "notes.txt": "a test file" }), "notes.txt");
  const { port } = new URL((await startBot()).url);
  const folder = writeFiles(scratch(), {
    "Ann Lee/Main.PY": pythonBot("pass", 'open("/tmp/mine", "w").write(open("data.txt").read())'),
    "Ann Lee/data.txt": "1",
    "empty/readme.txt": "",
    "broken.c": `#include "${outside}"`,
    "reader.py": pythonBot("pass", `open("${outside}")`),
    "writer.py": pythonBot("pass", 'open(__file__, "a")'),
    "caller.py": pythonBot("pass", `socket.create_connection(("127.0.0.1", ${port}))`),
    "leaver.py": pythonBot("pass", 'subprocess.run(["true"], start_new_session=True)'),
    "hungry.py": pythonBot("time.sleep(1)", 'held = b"x" * (200 << 20)'),
  });
  const options = { ...SMALL, onDown: "skip", memoryBytes: 100 * 2 ** 20 };
  const { down, row } = await tournament([...readHandIns(folder), "random"], options);
  expect(row("Ann Lee")).toMatchObject({ games: 2, forfeits: 0 });
  expect(Object.fromEntries(down.map(({ name, evidence }) => [name, `${evidence.code} ${evidence.log}`]))).toEqual({
    empty: expect.stringMatching(/^bad-hand-in/),
    broken: expect.stringMatching(/^compile-error.*No such file/s),
    reader: expect.stringContaining("FileNotFoundError"),
    writer: expect.stringContaining("Read-only"),
    caller: expect.stringContaining("ConnectionRefusedError"),
    leaver: expect.stringContaining("PermissionError"),
    hungry: expect.stringMatching(/^out-of-memory/),
  });
});

test("hand-ins of one stem are one bad hand-in, and others that come to one name are numbered", async () => {
  const long = "submission of the first week of term by student";
  const files = ["ann.js", "Ann.cpp", "a+b.js", "a&b.js", "a-b-2.js", `${long} 1.js`, `${long} 2.js`];
  const folder = writeFiles(scratch(), Object.fromEntries(files.map((name) => [name, THINKERS.js(0)])));
  const handIns = readHandIns(folder);
  expect(handIns.map(({ name }) => name)).toEqual([
    "Ann",
    "a-b",
    "a-b-3",
    "a-b-2",
    long.slice(0, 40).trim(),
    `${long.slice(0, 34).trim()}-2`,
  ]);
  const { down, games } = await tournament(handIns.slice(0, 3), { ...SMALL, onDown: "skip", trustBots: true });
  expect(down).toMatchObject([{ name: "Ann", cause: expect.stringContaining("as Ann.cpp and as ann.js") }]);
  expect(games).toBe(2);
});

sandboxTest("a hand-in gets no CPU time while its opponent thinks", async () => {
  const spin = "threading.Thread(target=lambda: any(False for _ in iter(int, 1)), daemon=True).start()";
  const folder = writeFiles(scratch(), {
    "spinner.py": pythonBot('reply["comment"] = str(time.process_time())', spin),
  });
  const slow = (request) => new Promise((resolve) => setTimeout(resolve, 800, request.legalMoves[0]));
  const { records } = await tournament([...readHandIns(folder), slow], SMALL);
  const seconds = records.flatMap(({ moves }) => moves.flatMap(({ comment }) => (comment ? Number(comment) : [])));
  expect(seconds.length).toBeGreaterThan(4);
  expect(Math.max(...seconds) - Math.min(...seconds)).toBeLessThan(0.8);
});

sandboxTest.each(["SIGINT", "SIGKILL"] as const)("%s leaves no process, and the run resumes", async (signal) => {
  const mark = randomUUID().slice(0, 8);
  const start = `subprocess.Popen([sys.executable, "-c", "import time; time.sleep(60)", "${mark}-child"])`;
  const bot = pythonBot("time.sleep(0.03)", start);
  const [folder, out] = [writeFiles(scratch(), { [`${mark}-a.py`]: bot, [`${mark}-b.py`]: bot }), scratch()];
  const words = ["tournament", "--bots", folder, "--out", out, "--rules", SMALL.rules, "--openings", "none"];
  const run = startCli(words);
  await expect.poll(() => processesWith(`${mark}-child`).length).toBe(2);
  await new Promise((resolve) => setTimeout(resolve, 800));
  run.child.kill(signal);
  await run.done;
  await expect.poll(() => processesWith(mark), { timeout: 20_000 }).toEqual([]);
  expect((await cli(words)).code).toBe(0);
  expectAgreement(out, 10);
});

test("without a sandbox hand-ins are refused, unless they are trusted", async () => {
  const bot =
    'require("readline").createInterface({ input: process.stdin }).on("line", (line) => console.log(JSON.stringify(JSON.parse(line).legalMoves[0])))';
  const words = ["tournament", "random", "--bots", writeFiles(scratch(), { "a.js": bot }), "--analysis-time", "0"];
  const options = { cwd: scratch(), env: { PATH: scratch() } };
  expect(await cli(words, options)).toMatchObject({ code: 1, stderr: expect.stringContaining("--trust-bots") });
  expect((await cli([...words, "--trust-bots"], options)).code).toBe(0);
});
