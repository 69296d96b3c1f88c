import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import * as limits from "../../protocol/limits.js";
import { Recorder } from "../../src/scheduler/recorder.js";
import { ALLOW_LOOPBACK, played } from "../pages/support.js";
import { eventually, startArena } from "../support/arena.js";
import { anyLegal, startBot } from "../support/bots.js";

let names = 0;
/** Sends the most allowed, under new names every time. */
const verbose = (request) => ({
  ...anyLegal(request),
  info: Object.fromEntries(
    Array.from({ length: limits.MAX_INFO_NAMES }, () => [
      String(names++).padStart(limits.MAX_INFO_NAME_CHARACTERS, "n"),
      1e100,
    ]),
  ),
  log: "x".repeat(200_000),
});

test("of a bot that sends the most allowed on every move, the latest logs are kept within its limit", async () => {
  const arena = await startArena();
  await arena.admin.submit({ name: "verbose", url: (await startBot(verbose)).url });
  const games = await played(arena, { bots: ["verbose", "random"], games: 40 });
  const sizes = [];
  for (const { id } of games)
    sizes.push((await arena.admin.gameLogs(id)).logs.reduce((sum, { text }) => sum + text.length, 0));
  const kept = sizes.reduce((sum, size) => sum + size);
  expect(kept).toBeLessThanOrEqual(limits.MAX_STORED_LOG_BYTES);
  expect(kept).toBeGreaterThan(limits.MAX_STORED_LOG_BYTES - limits.MAX_GAME_LOG_BYTES);
  expect([sizes[0] > 0, sizes.at(-1)]).toEqual([true, 0]);
  const row = (await arena.anyone.tournament(games[0].tournament)).standings.find(({ name }) => name === "verbose");
  expect([row.forfeits, Object.keys(row.info).length]).toEqual([0, limits.MAX_TOTALLED_NAMES]);
  // The write-ahead log, whose size depends on timing, goes when the arena stops.
  arena.child.kill();
  await arena.done;
  const bytes = readdirSync(arena.data).reduce((sum, name) => sum + statSync(join(arena.data, name)).size, 0);
  expect(bytes).toBeLessThan(2 * limits.MAX_STORED_LOG_BYTES);
});

test("on a ladder those bytes count as games against its own client's share", async () => {
  const arena = await startArena({ ladder: true, args: [...ALLOW_LOOPBACK, "--games-per-day", "1000"] });
  for (const name of ["perfect", "mcts", "minimax", "greedy"]) await arena.admin.changeBot(name, { paused: true });
  await arena.admin.changeBot("random", { rules: [] });
  await arena.anyone.submit({ name: "verbose", url: (await startBot(verbose)).url });
  await eventually(async () => expect((await arena.anyone.bot("verbose")).heldBack).toContain("share of the day"));
  // By their number alone, its share would be 500 games.
  expect((await arena.anyone.games({ bot: "verbose", limit: 200 })).games.length).toBeLessThan(70);
});

test("no game starts while the logs that await the disk hold too much memory", async () => {
  const recorder = new Recorder({ save: async () => [], onStored() {}, onTrouble: () => false });
  const game = { logs: [{ colour: 1, bytes: limits.MAX_GAME_LOG_BYTES, entries: [] }] };
  for (let games = 0; games < 32; games++) recorder.add(game);
  expect(recorder.isBackedUp).toBe(true);
  await recorder.flush();
  expect(recorder.isBackedUp).toBe(false);
});
