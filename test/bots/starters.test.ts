import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { Agent, request as httpRequest } from "node:http";
import { createRequire } from "node:module";
import { text } from "node:stream/consumers";
import { pathToFileURL } from "node:url";
import { describe, expect, onTestFinished, test } from "vitest";
import { checkBot } from "../../src/check/check-bot.js";
import { Position } from "../../src/game/index.js";
import { BOARD_ENDINGS } from "../../src/game/types.js";
import { playGame } from "../../src/players/play-game.js";
import { runTournament } from "../../src/tournament/run.js";
import { cli, scratch, startProgram } from "../support/cli.js";
import { randomPosition, VARIANTS } from "../support/games.js";
import { httpBot, requestFor } from "./support.js";

const TSX = pathToFileURL(createRequire(import.meta.url).resolve("tsx")).href;
const ADDRESS = /^(http:\/\/127\.0\.0\.1:\d+)\r?\n/;

/** `npx tsx` and `go run` would leave a child behind when killed, so the tests start the program itself. */
const LANGUAGES = {
  python: { probe: ["python3", "--version"], run: ["python3", "bot.py"] },
  typescript: { probe: [process.execPath, "--version"], run: [process.execPath, "--import", TSX, "bot.ts"] },
  java: { probe: ["javac", "-version"], run: ["java", "Bot.java"] },
  go: { probe: ["go", "version"], build: ["go", "build", "-o", "bot", "bot.go"], run: ["./bot"] },
  cpp: {
    probe: ["g++", "--version"],
    build: ["g++", "-std=c++17", "-pthread", "-o", "bot", "bot.cpp"],
    run: ["./bot"],
  },
  rust: { probe: ["rustc", "--version"], build: ["rustc", "bot.rs"], run: ["./bot"] },
};

const start = ([command, ...args], options) => startProgram(command, args, options);

/** Asks for a move on a connection from `agent`, and says whether that connection had been used before. */
async function reusesConnection(url, agent) {
  const outgoing = httpRequest(url, { method: "POST", agent }).end(JSON.stringify(requestFor(new Position())));
  await text((await once(outgoing, "response"))[0]);
  return outgoing.reusedSocket;
}

/** Leaves a request half sent, as a game that the bot is still busy with. */
async function occupy(url) {
  const outgoing = httpRequest(url, { method: "POST", agent: false, headers: { "content-length": 100 } });
  onTestFinished(() => void outgoing.on("error", () => {}).destroy());
  await new Promise((resolve) => outgoing.write("{", resolve));
}

describe.each(Object.entries(LANGUAGES))("the %s starter", (language, { probe, build, run }) => {
  const installed = spawnSync(probe[0], probe.slice(1)).status === 0;
  if (!installed) console.warn(`${probe[0]} is not installed, so the ${language} starter is not tested.`);

  test.runIf(installed || process.env.CI)("is written by init, speaks both wires and plays every variant", async () => {
    expect(installed, `${probe[0]} must be installed where CI is set`).toBe(true);
    const cwd = scratch();
    expect((await cli(["init", cwd, "--language", language])).code).toBe(0);
    if (build) expect(await start(build, { cwd }).done).toMatchObject({ code: 0 });
    const asked = VARIANTS.map((rules) => requestFor(randomPosition(rules, 1, 3)));
    const lines = spawnSync(run[0], run.slice(1), {
      cwd,
      env: { ...process.env, C4ARENA_STDIO: "1" },
      input: asked.map((request) => `${JSON.stringify(request)}\n{"type":"end","moves":[]}\n`).join(""),
      encoding: "utf8",
      timeout: 30_000,
    });
    const replies = lines.stdout
      .trim()
      .split("\n")
      .map((line) => ({ slice: 0, ...JSON.parse(line) }));
    expect([lines.status, lines.stderr]).toEqual([0, ""]);
    expect(replies).toEqual(
      asked.map(({ legalMoves }) => expect.toBeOneOf(legalMoves.map((move) => ({ slice: 0, ...move })))),
    );

    const url = await start(run, { cwd, env: { PORT: "0", HOST: "" } }).waitFor(ADDRESS);
    const bot = httpBot(url);

    expect(await (await fetch(url)).text()).toContain("c4arena check");
    expect((await fetch(url, { method: "POST", body: "{" })).ok).toBe(false);
    const agent = new Agent({ keepAlive: true });
    onTestFinished(() => agent.destroy());
    expect([await reusesConnection(url, agent), await reusesConnection(url, agent)]).toEqual([false, true]);

    await occupy(url);
    const largest = randomPosition("16x8x16,threes", 1, 2047);
    const withUnknownFields = { ...requestFor(largest), later: ['a "quoted", {text} ü\\', -1.5e-7, {}, null] };
    expect(await bot(withUnknownFields)).toEqual(largest.legalMoves()[0]);
    for (const rules of VARIANTS) {
      const { record, evidence } = await playGame({ red: url, yellow: url, rules, analysisMs: 0 });
      expect([record.termination, evidence], rules).toEqual([expect.toBeOneOf([...BOARD_ENDINGS]), undefined]);
    }
    const bots = [{ url, concurrency: 4 }, (request) => request.legalMoves[0]];
    const { games, forfeits } = await runTournament({
      bots,
      games: 8,
      openings: "random",
      analysisMs: 0,
      out: scratch(),
    });
    expect([games, forfeits]).toEqual([8, []]);
    expect((await checkBot({ bot: bots[0], rules: "5x4", seed: 1 })).findings).toEqual([]);

    const second = await start([...run, new URL(url).port], { cwd, env: { PORT: "0", HOST: "" } }).done;
    expect([second.code, second.stderr]).toEqual([1, expect.stringContaining("Give another port")]);
  });
});
