import { join } from "node:path";
import { expect, test } from "vitest";
import { readGames } from "../../src/notation/index.js";
import { packagePath } from "../../src/support/package-path.js";
import { eventually, startArena } from "../support/arena.js";
import { anyLegal, firstLegal } from "../support/bots.js";
import { cli, scratch, startProgram } from "../support/cli.js";
import { pythonTest } from "../support/python.js";
import { gamesIn, tournament } from "../support/tournament.js";

pythonTest(
  "the Python starter is submitted, plays a round-robin, stands on the leaderboard, and its transcripts download",
  async () => {
    const cwd = scratch();
    const arena = await startArena({ ladder: true, data: join(cwd, "c4arena-data"), env: { C4ARENA_ADMIN_TOKEN: "" } });
    const url = await startProgram("python3", [packagePath("bots/starters/python/bot.py"), "0"]).waitFor(/http:\S+/);
    const token = (await cli(["admin-token"], { cwd })).stdout.trim();
    const run = (line) => cli(line.split(" "), { cwd, env: { C4ARENA_TOKEN: token, C4ARENA_SERVER: arena.url } });

    expect(await run(`submit mine ${url}`)).toMatchObject({ code: 0, stdout: expect.stringMatching(/^c4bot_\w+\n$/) });
    const played = await run(`tournament mine random greedy --games 4 --server ${arena.url} --out week-1 --json`);
    const { id, ...result } = JSON.parse(played.stdout);
    expect([played.code, result]).toMatchObject([0, { games: 12, unplayed: 0 }]);
    expect(gamesIn(join(cwd, "week-1"))).toHaveLength(12);

    const { standings } = await arena.anyone.leaderboard();
    expect(standings.find(({ name }) => name === "mine")).toMatchObject({
      forfeits: 0,
      status: "online",
      rank: expect.any(Number),
    });
    expect(readGames((await run(`download --bot mine --tournament ${id}`)).stdout)).toHaveLength(8);
    await eventually(async () =>
      expect((await arena.anyone.games({ bot: "greedy" })).games.some((game) => !game.tournament)).toBe(true),
    );
  },
);

test("serve browses a results folder, with the ladder off", async () => {
  const { out, id, standings } = await tournament([anyLegal, firstLegal], { rules: "5x4", moveMs: 900, games: 4 });
  const { anyone } = await startArena({ data: out, ladder: true });
  expect(await anyone.arena()).toMatchObject({ ladder: false, rules: ["5x4"] });
  expect((await anyone.tournament(id)).standings).toEqual(standings);
  expect((await anyone.leaderboard()).standings.map((row) => row.games)).toEqual([4, 4]);
  expect((await anyone.bots()).bots).toHaveLength(2);
});
