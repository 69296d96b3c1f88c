import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expect } from "vitest";
import { ARENA_LIMITS } from "../../protocol/arena-limits.js";
import { ALLOW_LOOPBACK, visit } from "../pages/support.js";
import { ADMIN_TOKEN, eventually, folderTest, startArena } from "../support/arena.js";
import { anyLegal, inGames, startBot } from "../support/bots.js";
import { querySqlite } from "../support/sqlite.js";

const diskTest = folderTest.skipIf(spawnSync("prlimit", ["--version"]).error);

// A limit on file size makes every write fail as a full disk does, and can be lifted again.
const limitFiles = ({ child }, bytes) =>
  expect(spawnSync("prlimit", ["--pid", String(child.pid), `--fsize=${bytes}:unlimited`]).status).toBe(0);

const UNAVAILABLE = { status: 503, message: expect.stringMatching(/disk/i) };

diskTest("on a full disk every write gets 503 and changes nothing", async () => {
  const arena = await startArena({ args: ALLOW_LOOPBACK });
  const { admin, anyone } = arena;
  let pauseMs = 20;
  const [bot, other] = [await startBot((request) => sleep(pauseMs, anyLegal(request))), await startBot()];
  const owner = arena.as((await anyone.submit({ name: "alpha", url: bot.url, concurrency: 4 })).token);
  const start = (games) => owner.startTournament({ bots: ["alpha", "random"], games });
  const [running, cancelled] = [await start(100), await start(100)];
  await eventually(async () => expect((await anyone.tournament(cancelled.id)).games).toBeGreaterThan(0));
  limitFiles(arena, 1);
  await arena.waitFor(/play is paused/);
  expect(await (await fetch(`${arena.url}/healthz`)).json()).toMatchObject({
    status: 503,
    detail: UNAVAILABLE.message,
  });
  await expect(owner.cancelTournament(cancelled.id)).rejects.toMatchObject(UNAVAILABLE);
  limitFiles(arena, "unlimited");
  // There is room only for a moment, which as a rule leaves the cancelled run waiting for its games to be stored.
  await owner.cancelTournament(cancelled.id);
  limitFiles(arena, 1);

  const state = async () => [
    await admin.arena(),
    await admin.bots(),
    (await admin.tournaments()).tournaments.map(({ status }) => status),
  ];
  const before = await state();
  const { games } = ARENA_LIMITS.tournament.owner;
  for (const write of [
    () => owner.cancelTournament(running.id),
    () => owner.resumeTournament(cancelled.id),
    () => admin.startTournament({ bots: ["greedy", "random"], games }),
    () => anyone.submit({ name: "beta", url: other.url }),
    () => owner.changeBot("alpha", { url: other.url, newVersion: true }),
    () => owner.retire("alpha"),
    () => owner.rotateToken("alpha"),
    () => admin.changeArena({ invitation: "sesame" }),
  ]) {
    await expect(write(), String(write)).rejects.toMatchObject(UNAVAILABLE);
  }
  for (const [path, form] of [
    [`/tournaments/${running.id}/cancel`, {}],
    [`/tournaments/${cancelled.id}/resume`, {}],
    ["/tournaments/new", "bots=greedy&bots=random"],
    ["/submit", { name: "beta", url: other.url }],
    ...["", "/pause", "/version", "/token", "/retire"].map((action) => [`/bots/alpha/manage${action}`, {}]),
    ["/admin", { invitation: "sesame" }],
    ["/admin/open", {}],
  ]) {
    expect((await visit(arena, path, { token: ADMIN_TOKEN, form })).status, path).toBe(503);
  }
  expect(await state()).toEqual(before);

  pauseMs = 0;
  limitFiles(arena, "unlimited");
  expect(await anyone.waitForTournament(running.id)).toMatchObject({ status: "finished", games: 100 });
  expect((await anyone.tournament(cancelled.id)).status).toBe("cancelled");
  await owner.resumeTournament(cancelled.id);
  expect(await anyone.waitForTournament(cancelled.id)).toMatchObject({ status: "finished", games: 100 });
  expect((await anyone.submit({ name: "beta", url: other.url })).bot.name).toBe("beta");
});

diskTest("a start that cannot be stored costs its owner none of the day's games", async () => {
  const arena = await startArena({ args: [...ALLOW_LOOPBACK, "--games-per-day", "5"] });
  const { token } = await arena.anyone.submit({ name: "alpha", url: (await startBot()).url });
  const start = () => arena.as(token).startTournament({ bots: ["alpha", "random"], games: 2 });
  limitFiles(arena, 1);
  await expect(start()).rejects.toMatchObject(UNAVAILABLE);
  limitFiles(arena, "unlimited");
  expect(await arena.anyone.waitForTournament((await start()).id)).toMatchObject({ status: "finished" });
  await expect(start()).rejects.toMatchObject({ status: 429 });
});

diskTest("a tournament that ends on a full disk gets its status once there is room", async () => {
  const arena = await startArena();
  let answer = anyLegal;
  const bot = await startBot((request) => answer(request));
  await arena.admin.submit({ name: "alpha", url: bot.url });
  answer = () => undefined;
  const { id } = await arena.admin.startTournament({ bots: ["alpha", "random"], wakeMs: 2000 });
  limitFiles(arena, 1);
  await arena.waitFor(/its status will be stored/);
  limitFiles(arena, "unlimited");
  expect(await arena.anyone.waitForTournament(id)).toMatchObject({ status: "incomplete", down: [{ name: "alpha" }] });
});

folderTest("a damaged database is called damaged, and not a full disk", async () => {
  const first = await startArena();
  first.child.kill();
  await first.done;
  const file = join(first.data, "c4arena.db");
  const [{ start }] = querySqlite(
    file,
    "select (rootpage - 1) * page_size as start from sqlite_master, pragma_page_size where name = 'forfeits'",
  );
  writeFileSync(file, readFileSync(file).fill(0xff, start, start + 100));

  const arena = await startArena({ data: first.data });
  await arena.admin.submit({ name: "rash", url: (await startBot(inGames(() => ({ column: 99 })))).url });
  await arena.admin.startTournament({ bots: ["rash", "random"], games: 2 });
  await arena.waitFor(/play is paused.*The database is damaged/);
  expect((await (await fetch(`${arena.url}/healthz`)).json()).detail).toContain("damaged");
  expect(arena.output.stderr).not.toMatch(/full/i);
});
