import { spawnSync } from "node:child_process";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { readGames } from "../../src/notation/index.js";
import { eventually, folderTest, startArena, textOf } from "../support/arena.js";
import { anyLegal, deadUrl, startBot } from "../support/bots.js";
import { cli, scratch, startCli } from "../support/cli.js";

async function busyArena(games, pauseMs = () => 2) {
  const arena = await startArena();
  const bot = await startBot((request) => sleep(pauseMs(), anyLegal(request)));
  await arena.admin.submit({ name: "alpha", url: bot.url, concurrency: 4 });
  const { id } = await arena.admin.startTournament({ bots: ["alpha", "random"], games });
  await eventually(async () => expect((await arena.anyone.games()).games.length).toBeGreaterThan(0));
  return { arena, id };
}

test("a tournament outlasts SIGTERM and kill -9, with no game lost, doubled or forfeited", async () => {
  let { arena, id } = await busyArena(400);
  const shown = [];
  for (const signal of ["SIGTERM", "SIGKILL", "SIGKILL"]) {
    await sleep(200);
    shown.push(...(await arena.anyone.games()).games.map((game) => game.id));
    arena.child.kill(signal);
    expect((await arena.done).code).toBe(signal === "SIGTERM" ? 0 : null);
    arena = await startArena({ data: arena.data });
  }
  const { standings } = await arena.anyone.waitForTournament(id);
  expect(standings.map(({ games, forfeits }) => [games, forfeits])).toEqual([
    [400, 0],
    [400, 0],
  ]);
  const games = readGames(await textOf(arena.anyone.transcripts()));
  expect(new Set(games.map(({ red, pair }) => `${red} ${pair}`)).size).toBe(games.length);
  expect(games.map((game) => game.id)).toEqual(expect.arrayContaining(shown));
});

// A limit on file size makes every write fail as a full disk does, and can be lifted again.
folderTest.skipIf(spawnSync("prlimit", ["--version"]).error)(
  "a disk that takes no more pauses play and loses nothing",
  async () => {
    // It is slow until the disk is full, so that it cannot finish before.
    let pauseMs = 50;
    const { arena, id } = await busyArena(300, () => pauseMs);
    const limitFiles = (bytes) =>
      expect(spawnSync("prlimit", ["--pid", String(arena.child.pid), `--fsize=${bytes}:unlimited`]).status).toBe(0);
    limitFiles(1);
    await arena.waitFor(/play is paused/);
    pauseMs = 2;
    expect((await fetch(`${arena.url}/healthz`)).status).toBe(503);
    await expect(arena.admin.changeBot("greedy", { paused: true })).rejects.toMatchObject({ status: 503 });
    expect((await arena.anyone.tournament(id)).games).toBeLessThan(300);
    limitFiles("unlimited");
    expect(await arena.anyone.waitForTournament(id)).toMatchObject({
      status: "finished",
      games: 300,
      standings: [{ forfeits: 0 }, { forfeits: 0 }],
    });
    expect((await fetch(`${arena.url}/healthz`)).status).toBe(200);
  },
);

folderTest("a live arena is backed up whole, and refuses a second writer", async () => {
  const { arena } = await busyArena(2000);
  const shown = (await arena.anyone.games()).games[0];
  const copy = join(scratch(), "copy");
  expect((await cli(["backup", copy, "--data", arena.data])).code).toBe(0);
  expect(await cli(["backup", copy, "--data", arena.data])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("already holds"),
  });
  expect(await cli(["serve", "--port", "0", "--data", arena.data])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("Another c4arena process"),
  });
  arena.child.kill("SIGKILL");
  await arena.done;
  rmSync(join(arena.data, "c4arena.db"));
  expect((await cli(["backup", arena.data, "--data", copy])).stderr).toContain("or part of one");
  expect(await (await startArena({ data: copy })).anyone.game(shown.id)).toEqual(shown);
});

test("analysis catches up after a restart", async () => {
  const first = await startArena();
  const { id } = await first.admin.startTournament({ bots: ["greedy", "random"], rules: "5x4", games: 40 });
  await first.admin.waitForTournament(id);
  first.child.kill("SIGKILL");
  await first.done;
  const { anyone } = await startArena({ data: first.data, analysis: true });
  await eventually(async () =>
    expect((await anyone.leaderboard("5x4")).standings.map((row) => row.accuracyGames)).toEqual([40, 40]),
  );
  expect(await textOf(anyone.transcripts())).toMatch(/\d#\s/);
});

test("health, metrics and the OpenAPI document stand beside the API", async () => {
  const { url, admin } = await startArena();
  await admin.waitForTournament((await admin.startTournament({ bots: ["greedy", "random"], games: 2 })).id);
  expect(await (await fetch(`${url}/healthz`)).json()).toEqual({ status: "ok" });
  const metrics = await (await fetch(`${url}/metrics`)).text();
  expect(metrics).toMatch(/^c4arena_games_total\{termination="line"\} [12]$/m);
  expect(metrics).toContain('route="/api/v1/tournaments/:id"');
  const { paths } = await (await fetch(`${url}/openapi.json`)).json();
  expect(Object.keys(paths["/api/v1/bots/{name}"])).toEqual(["get", "patch", "delete"]);
  expect(Object.keys(paths)).toEqual(
    expect.arrayContaining(["leaderboard", "transcripts", "events"].map((name) => `/api/v1/${name}`)),
  );
});

test.each([
  [{ C4ARENA_NO_LADDER: "1" }, false],
  [{ C4ARENA_LADDER: "false" }, false],
  [{ C4ARENA_NO_LADDER: "0" }, true],
])("serve reads its options from variables: %j", async (variables, ladder) => {
  const url = await deadUrl();
  const env = {
    PORT: new URL(url).port,
    C4ARENA_DATA: scratch(),
    C4ARENA_MOVE_TIME: "250ms",
    C4ARENA_BANK: "",
    C4ARENA_GAMES_PER_DAY: "0",
    ...variables,
  };
  expect(await startCli(["serve"], { env }).waitFor(/http:\S+/)).toBe(url);
  expect(await (await fetch(`${url}/api/v1/arena`)).json()).toMatchObject({
    ladder,
    clock: { moveMs: 250, bankMs: 2000 },
  });
});
