import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readGames } from "../../src/index.js";
import { startShared, startWorker, untilWorkers } from "../cluster/support.js";
import { ADMIN_TOKEN, startArena } from "../support/arena.js";
import { startBot } from "../support/bots.js";
import { cli, scratch, startCli } from "../support/cli.js";
import { postgresTest, usePostgres } from "../support/postgres.js";
import { dialIn, untilStatus } from "../support/socket-bots.js";
import { tournament } from "../support/tournament.js";
import { expectThoughts, expectThoughtsIn, TERMS, TOLD, thinker, thinkerProgram } from "./support.js";

const postgres = usePostgres();

const LOCAL = {
  HTTP: async () => ({ url: (await startBot(thinker)).url }),
  "a function": async () => ({ play: thinker }),
  "a program": async () => ({ path: thinkerProgram() }),
  "c4arena bot": async () => ({ url: await startCli(["bot", thinkerProgram(), "--port", "0"]).waitFor(/http:\S+/) }),
};

test.each(Object.keys(LOCAL))("info, log and retries travel by %s into a results folder", async (wire) => {
  const { out, standings } = await tournament([{ name: "mine", ...(await LOCAL[wire]()) }, "random"], TERMS);
  const records = readGames((await cli(["convert", out, "--to", "jsonl"])).stdout);
  expectThoughts(records, standings);
  const log = readFileSync(join(out, "logs/mine.replies.log"), "utf8");
  expect(log).toContain(`Red against random, stone 5\nprivate 4 ${TOLD}\n`);
  expect(readFileSync(join(out, "games.c4n"), "utf8")).not.toMatch(/private|tokens/);
});

test("they reach the results folder of a run in an arena, which gives them once the arena is gone", async () => {
  const arena = await startArena();
  await arena.admin.submit({ name: "mine", url: (await startBot(thinker)).url });
  const out = scratch();
  const terms = "--games 2 --openings none --retries 1 --move-time 10s --json --fresh".split(" ");
  const run = () =>
    cli(["tournament", "mine", "random", ...terms, "--out", out, "--server", arena.url, "--token", ADMIN_TOKEN]);
  await run();
  const { standings, files } = JSON.parse((await run()).stdout);
  arena.child.kill();
  await arena.done;
  expect(files.records).toBe(join(out, "games.jsonl"));
  expectThoughts(readGames((await cli(["convert", out, "--to", "jsonl"])).stdout), standings);
});

test("play asks again under --retries, and c4arena bot passes an illegal move on as one", async () => {
  const url = await startCli(["bot", thinkerProgram(), "--port", "0"]).waitFor(/http:\S+/);
  const play = async (...flags) =>
    JSON.parse((await cli(["play", url, "random", "--json", "--analysis-time", "0", ...flags])).stdout);
  expect((await play()).termination).toBe("illegal-move");
  expect((await play("--retries", "2")).moves.some(({ retries }) => retries > 0)).toBe(true);
});

test("they travel by a bot's own socket", async () => {
  const arena = await startArena();
  await dialIn(arena, await arena.anyone.submit({ name: "mine" }), thinker);
  await untilStatus(arena, "mine", "online");
  await expectThoughtsIn(arena);
});

test("they travel through c4arena connect", async () => {
  const arena = await startArena();
  startCli(["connect", "mine", thinkerProgram(), "--server", arena.url], { env: { XDG_CONFIG_HOME: scratch() } });
  await untilStatus(arena, "mine", "online");
  await expectThoughtsIn(arena);
});

postgresTest("they travel from a worker into PostgreSQL, and add up over its commits", async () => {
  const database = await postgres.newDatabase();
  const arena = await startShared(database);
  await startWorker(database);
  await untilWorkers(arena, 1);
  await arena.admin.submit({ name: "mine", url: (await startBot(thinker)).url });
  await expectThoughtsIn(arena);
});
