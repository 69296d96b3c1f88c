import { spawnSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { checkBot, playGame, runTournament } from "../../src/index.js";
import { commandLineBot } from "../../src/players/command-line-bot.js";
import { cli, scratch, startCli } from "../support/cli.js";
import { processesWith, pythonBot, THINKERS, writeFiles } from "../support/programs.js";
import { pythonTest } from "../support/python.js";
import { tournament } from "../support/tournament.js";

const file = (text, name = "bot.py") => join(writeFiles(scratch(), { [name]: text }), name);
const SMALL = { rules: "4x4,connect3", openings: "none" } as const;

test.each([
  ["./bot.py", { path: "./bot.py" }],
  ["me=bots/a=b.py", { name: "me", path: "bots/a=b.py" }],
  ["me=run:./engine --depth=6", { name: "me", command: "./engine --depth=6" }],
  ["me=kaggle+./agent.py", { name: "me", path: "./agent.py", kaggle: true }],
  ["me=kaggle+http://bot.test/a.py", { url: "kaggle+http://bot.test/a.py" }],
  ["greedy", { url: "greedy" }],
])("the command line reads %s", (text, details) => expect(commandLineBot(text)).toMatchObject(details));

test("no string of the library and no class list starts a program", async () => {
  const path = file(pythonBot());
  for (const bot of [path, `a=run:python3 ${path}`, "a=program:0:a"])
    await expect(runTournament({ bots: [bot, "greedy"] })).rejects.toThrow(/give a URL/);
  const list = file(`name,url\na,${path}\nb,greedy\n`, "class.csv");
  expect((await cli(["tournament", "--bots", list], { cwd: scratch() })).stderr).toMatch(/^error: .*URL/s);
});

pythonTest.each([
  ["bare-number", "import sys\nfor line in sys.stdin: print(3, flush=True)", "bot.py"],
  ["unflushed", "import sys\nout = open(1, 'w')\nfor line in sys.stdin: out.write('{\"column\":0}\\n')", "bot.py"],
  ["only-http", "import time\nprint('http://127.0.0.1:8000', flush=True)\ntime.sleep(60)", "bot.py"],
  ["exited", "import nothing_of_the_kind", "bot.py"],
  ["compile-error", "int main() { return x; }", "bot.c"],
  ["compile-error", "const x: = 1;", "bot.ts"],
])("the mistake %s is named", async (code, text, name) => {
  const game = playGame({ red: { path: file(text, name) }, yellow: () => 0, wakeMs: 5000 });
  await expect(game).rejects.toMatchObject({ down: [{ name: "bot", evidence: { code } }] });
});

pythonTest("an unflushed reply is found without waiting out the wake time", async () => {
  const path = file(pythonBot().replace("flush=True", "file=out").replace("pass", "out = open(1, 'w')"));
  const { findings } = await checkBot({ bot: { path }, wakeMs: 3_600_000 });
  expect(findings).toMatchObject([{ code: "unflushed" }]);
});

test.runIf(process.platform === "linux")("a quiet server is found without waiting out the wake time", async () => {
  const path = file('require("node:http").createServer().listen(0, "127.0.0.1")', "bot.cjs");
  const { findings } = await checkBot({ bot: { path }, wakeMs: 3_600_000 });
  expect(findings).toMatchObject([{ code: "only-http" }]);
});

test
  .runIf(process.platform === "linux")
  .each(["sh -c 'cd FOLDER; node server.cjs; exit'", "npm --prefix FOLDER start"])(
  "so is a server behind %s",
  async (command) => {
    const folder = writeFiles(scratch(), {
      "server.cjs": 'require("node:http").createServer().listen(0, "127.0.0.1")',
      "package.json": '{"scripts":{"start":"node server.cjs"}}',
      ".npmrc": "update-notifier=false",
    });
    const { findings } = await checkBot({ bot: { command: command.replace("FOLDER", folder) }, wakeMs: 3_600_000 });
    expect(findings).toMatchObject([{ code: "only-http" }]);
  },
);

pythonTest.each([
  ["at its top", "from kaggle_environments import make\ndef agent(obs, config): return 0"],
  ["in its function", "def agent(obs, config):\n    import kaggle_environments.utils"],
])("a Kaggle agent that imports Kaggle's package %s is told what to do", async (_, agent) => {
  // Without its search path, Python lacks the package even where it is installed.
  const red = { path: file(`import sys; sys.path.clear()\n${agent}`, "agent.py"), kaggle: true };
  const { findings } = await checkBot({ bot: red, quick: true });
  expect(findings).toMatchObject([
    { cause: expect.stringContaining("imports kaggle_environments"), fix: expect.stringContaining("Take out") },
  ]);
});

pythonTest("check sends a program the end notices that it asks for", async () => {
  const careful = pythonBot('reply["notifyEnd"] = True');
  const check = (text) => checkBot({ bot: { path: file(text) }, rules: SMALL.rules, seed: 1 });
  expect(await check(careful)).toMatchObject({ passed: true });
  const report = await check(careful.replace('if r["type"] != "move": continue', ""));
  expect(report).toMatchObject({ passed: false, findings: [{ code: "end-notice" }] });
  expect(JSON.stringify(report.findings)).toContain("KeyError: 'legalMoves'");
});

/** It asks for end notices, and prints this in answer to each. */
const answeringEnd = (answer) => ({
  path: file(
    pythonBot('reply["notifyEnd"] = True').replace(
      '"move": continue',
      `"move": print('${answer}', flush=True); continue`,
    ),
  ),
});

pythonTest("a move in answer to an end notice is never played, and is named", async () => {
  const bots = [answeringEnd('{"column":3}'), (request) => request.legalMoves[0]];
  const { forfeits, records } = await tournament(bots, { ...SMALL, games: 4, moveMs: 20_000 });
  expect(forfeits).toMatchObject([{ name: "bot", evidence: { code: "answered-end", body: '{"column":3}' } }]);
  expect(records.flatMap(({ moves }) => moves).filter(({ column }) => column === 3)).toEqual([]);
});

pythonTest.each([false, true])("check finds a move in answer to an end notice (quick: %s)", async (quick) => {
  const report = await checkBot({
    bot: answeringEnd('{"column":0}'),
    rules: SMALL.rules,
    moveMs: 20_000,
    quick,
    seed: 1,
  });
  expect(report).toMatchObject({ passed: false, findings: [{ code: "answered-end" }] });
});

pythonTest.each(["{}", '{"ok":true}'])("%s in answer to an end notice does no harm", async (answer) => {
  const bots = [answeringEnd(answer), (request) => request.legalMoves[0]];
  expect(await tournament(bots, { ...SMALL, games: 6, moveMs: 20_000 })).toMatchObject({ games: 6, forfeits: [] });
});

test.runIf(spawnSync("javac", ["-version"]).status === 0)("Java files may start with a byte order mark", async () => {
  const main = THINKERS.java(0).replace("var in", "new Part(); var in");
  const path = writeFiles(scratch(), { "j.doe/Bot.java": `\ufeff${main}`, "j.doe/Part.java": "\ufeffclass Part {}" });
  const red = { path: join(path, "j.doe") };
  const { record, evidence } = await playGame({ red, yellow: "random", rules: SMALL.rules, moveMs: 10_000 });
  expect([record.red, evidence]).toEqual(["j.doe", undefined]);
});

const CAPITALS = {
  "BOT.JS": `import { createInterface } from "node:readline";
for await (const line of createInterface({ input: process.stdin })) console.log('{"resign":true}');`,
  "MAIN.GO": `package main
import ("bufio"; "fmt"; "os")
func main() { for lines := bufio.NewScanner(os.Stdin); lines.Scan(); { fmt.Println(\`{"resign":true}\`) } }`,
};

test.for(Object.keys(CAPITALS))("%s runs, though its tool wants a lower-case extension", async (name, { skip }) => {
  skip(name === "MAIN.GO" && spawnSync("go", ["version"]).status !== 0);
  const { record } = await playGame({ red: { path: file(CAPITALS[name], name) }, yellow: () => 0, moveMs: 10_000 });
  expect(record.termination).toBe("resignation");
});

pythonTest("a Kaggle agent that is given as a plain program is told of kaggle+", async () => {
  const game = playGame({ red: { path: file("def agent(obs, config): return 0") }, yellow: () => 0 });
  await expect(game).rejects.toThrow("write kaggle+ before its path");
});

pythonTest("idle processes are bounded", async () => {
  const mark = randomUUID();
  const command = ["sh", "-c", `while read line; do echo '{"resign":true}'; done`, mark];
  let most = 0;
  const count = () => {
    most = Math.max(most, processesWith(mark).length);
    return { resign: true };
  };
  const bots = Array.from({ length: 50 }, () => ({ command }));
  expect(await tournament([count, ...bots], { ...SMALL, gauntlet: true, jobs: 2 })).toMatchObject({ games: 100 });
  expect(most).toBeGreaterThan(30);
  expect(most).toBeLessThan(38);
});

test("a missing compiler is named", async () => {
  const { stderr } = await cli(["play", file("", "bot.go"), "greedy"], { env: { PATH: scratch() } });
  expect(stderr).toContain("Go needs go, which is not installed");
});

pythonTest("a late program is killed with its children, and a new one starts off the clock", async () => {
  const mark = randomUUID();
  const start = `time.sleep(0.7); print("hello"); subprocess.Popen([sys.executable, "-c", "import time; time.sleep(60)", "${mark}"])`;
  const path = file(pythonBot('if r["you"] == 1 and not r["practice"]: time.sleep(5)', start));
  const result = await tournament([{ path }, (r) => r.legalMoves[0]], { ...SMALL, moveMs: 500, bankMs: 0 });
  expect(result.records.map((game) => game.termination === "timeout")).toEqual([true, false]);
  expect(result.forfeits[0].evidence.log).toBe("hello");
  // A killed child takes a moment to go.
  await expect.poll(() => processesWith(mark), { timeout: 20_000 }).toEqual([]);
});

pythonTest("a flood is cut in the log, and a changed program cannot resume", async () => {
  const path = file(pythonBot('print("x" * 400000)'));
  const { out, row } = await tournament([{ path }, "random"], SMALL);
  expect(row("bot").forfeits).toBe(0);
  expect(statSync(join(out, "logs/bot.log")).size).toBeLessThan(2 ** 20 + 100);
  writeFiles(join(path, ".."), { "bot.py": pythonBot() });
  await expect(tournament([{ path }, "random"], { ...SMALL, out, games: 4 })).rejects.toThrow(/new name.*--fresh/);
});

pythonTest("one job lets one program think at a time, and the referee's variables stay out", async () => {
  const lock = JSON.stringify(join(scratch(), "lock"));
  const start = 'assert [name for name in os.environ if "C4ARENA" in name] == ["C4ARENA_STDIO"]';
  const path = file(pythonBot(`os.mkdir(${lock}); time.sleep(0.01); os.rmdir(${lock})`, start));
  const bots = ["a", "b", "c", "d"].map((name) => `${name}=run:python3 '${path}'`);
  const flags = ["--jobs", "1", "--games", "2", "--rules", SMALL.rules, "--openings", "none", "--json"];
  const run = await cli(["tournament", ...bots, ...flags], { cwd: scratch(), env: { C4ARENA_TOKEN: "secret" } });
  expect(JSON.parse(run.stdout)).toMatchObject({ games: 12, forfeits: [] });
});

pythonTest("a Kaggle agent's globals start afresh in each game", async () => {
  const agent = `calls = []
def agent(obs, config):
    calls.append(1)
    print({"step": obs.step})
    assert len(calls) == obs["step"] // 2 + 1
    return next(c for c in range(config.columns) if obs.board[c] == 0)`;
  const result = await tournament([{ path: file(agent, "agent.py"), kaggle: true }, "random"], { ...SMALL, games: 4 });
  expect(result).toMatchObject({ games: 4, forfeits: [] });
  expect(readFileSync(join(result.out, "logs/agent.log"), "utf8")).toContain("step");
});

pythonTest("check examines a program, and bot serves one", async () => {
  const path = file(pythonBot());
  expect(await checkBot({ bot: { path }, rules: SMALL.rules, seed: 1 })).toMatchObject({ passed: true });
  const served = startCli(["bot", path, "--port", "0"]);
  const result = await tournament([await served.waitFor(/http:\S+/), "random"], SMALL);
  expect(result).toMatchObject({ games: 2, forfeits: [] });
  served.child.kill("SIGINT");
  expect((await served.done).code).toBe(0);
  expect(processesWith(path)).toEqual([]);
});
