import { hash } from "node:crypto";
import { once } from "node:events";
import { get } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { expect } from "vitest";
import { readGames, runTournament } from "../../src/index.js";
import { folderTest, startArena, textOf } from "../support/arena.js";
import { anyLegal } from "../support/bots.js";
import { scratch } from "../support/cli.js";

const GAMES = 1500;

folderTest("slow, quick and abandoned downloads never get each other's pages", async () => {
  const data = scratch();
  // Long comments make the download far larger than the sockets' buffers.
  const play = (request) => ({ ...anyLegal(request), comment: request.gameId.repeat(7) });
  await runTournament({ bots: [{ play }, { play }], games: GAMES, analysisMs: 0, out: data });
  const { url, anyone } = await startArena({ data });
  const open = async (format) => (await once(get(`${url}/api/v1/transcripts?format=${format}`), "response"))[0];
  const whole = await textOf(anyone.transcripts());
  expect(readGames(whole)).toHaveLength(GAMES);

  const stalled = await open("centre");
  for (let round = 0; round < 3; round++) {
    const abandoned = await open("jsonl");
    await sleep(100);
    abandoned.destroy();
    expect(readGames(await textOf(anyone.transcripts({ format: "long" })))).toHaveLength(GAMES);
  }
  expect(hash("sha1", await textOf(stalled.setEncoding("utf8")))).toBe(hash("sha1", whole));
});
