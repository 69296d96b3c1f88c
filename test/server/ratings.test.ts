import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { LONG_OUTAGE_MS } from "../../src/results/source.js";
import { ALLOW_LOOPBACK, played, visit } from "../pages/support.js";
import { simulatedArena } from "../results/simulated-arena.js";
import { ADMIN_TOKEN, eventually, folderTest, startArena } from "../support/arena.js";
import { anyLegal, deadUrl, startBot } from "../support/bots.js";
import { scratch } from "../support/cli.js";
import { querySqlite } from "../support/sqlite.js";

const rowsOf = async (arena) =>
  Object.fromEntries((await arena.anyone.leaderboard()).standings.map((row) => [row.name, row]));
const refusal = (status, detail) => ({ problem: { status, detail: expect.stringContaining(detail) } });

async function arenaWith(fill, options = {}) {
  const data = scratch();
  const simulated = await simulatedArena(data);
  await fill({ ...simulated, greedy: await simulated.bot("greedy", { url: "house:greedy" }) });
  await simulated.close();
  return startArena({ data, args: ALLOW_LOOPBACK, ...options });
}

folderTest("disqualifying twelve feeders returns the fed bot to its twin's interval, and can be undone", async () => {
  const feeders = Array.from({ length: 12 }, (_, at) => `feeder-${at}`);
  const arena = await arenaWith(async ({ bot, play, greedy }) => {
    const [fed, twin] = [await bot("fed"), await bot("twin")];
    for (const [one, other] of [
      [fed, greedy],
      [twin, greedy],
      [fed, twin],
    ])
      await play(one, other, 200, 0);
    for (const name of feeders) {
      const feeder = await bot(name);
      await play(feeder, greedy, 60, 0);
      await play(feeder, fed, 60, -5000);
    }
  });
  const before = await rowsOf(arena);
  expect(before.greedy).toMatchObject({ rating: 1500, low: 1500, high: 1500, pinned: true });
  expect(before.fed.low).toBeGreaterThan(before.twin.high);

  await arena.admin.retire(feeders[0]);
  for (const name of feeders)
    expect(await arena.admin.changeBot(name, { disqualified: true })).toMatchObject({ disqualified: true });
  const { fed, twin, ...others } = await rowsOf(arena);
  console.log(`fed ${before.fed.rating}, then ${fed.rating}; its twin ${twin.low} to ${twin.high}`);
  expect([fed.rating > twin.low, fed.rating < twin.high, fed.games]).toEqual([true, true, 400]);
  expect(Object.keys(others)).toEqual(["greedy"]);
  expect((await arena.anyone.games({ bot: feeders[1], limit: 1 })).games).toHaveLength(1);
  expect((await visit(arena, "/bots/fed")).text).not.toContain("opponent=feeder");

  for (const name of feeders) await arena.admin.changeBot(name, { disqualified: false });
  const after = await rowsOf(arena);
  expect([after.fed, after[feeders[1]].status, after[feeders[0]]]).toEqual([before.fed, "online", undefined]);
  await expect(arena.admin.changeBot("greedy", { disqualified: true })).rejects.toMatchObject(
    refusal(400, "measured from"),
  );
});

folderTest("a bot that is paused, off the ladder or long offline has no rank until it plays again", async () => {
  const { url } = await startBot();
  const arena = await arenaWith(async ({ bot, play, write, greedy }) => {
    const fields = {
      paused: { state: "paused" },
      idle: { gamesPerDay: 0 },
      left: { rules: [] },
      gone: { url },
      away: {},
    };
    const bots = {};
    for (const [at, [name, more]] of Object.entries(fields).entries()) {
      bots[name] = await bot(name, more);
      await play(bots[name], greedy, 200, 900 - 180 * at);
    }
    await write("replaceOutages", [
      { bot: bots.gone.id, rules: "7x6", since: Date.now() - LONG_OUTAGE_MS },
      { bot: bots.away.id, rules: "7x6", since: Date.now() - LONG_OUTAGE_MS / 2 },
    ]);
  });
  const ranks = async () =>
    Object.fromEntries(Object.values(await rowsOf(arena)).map(({ name, rank }) => [name, rank]));
  expect(await ranks()).toEqual({ paused: null, idle: null, left: null, gone: null, away: 1, greedy: 2 });
  await played(arena, { bots: ["gone", "greedy"] });
  await arena.admin.changeBot("paused", { paused: false });
  expect(await ranks()).toEqual({ paused: 1, idle: null, left: null, gone: 2, away: 3, greedy: 4 });
});

folderTest("the start of an outage is stored", async () => {
  const url = await deadUrl();
  const args = [...ALLOW_LOOPBACK, "--wake-time", "100ms"];
  const arena = await arenaWith(({ bot }) => bot("gone", { url }), { ladder: true, args });
  await eventually(async () => expect((await arena.anyone.bot("gone")).status).toBe("offline"));
  const outages = () => querySqlite(join(arena.data, "c4arena.db"), "select * from outages where bot = 2");
  await expect
    .poll(outages, { interval: 500 })
    .toEqual([{ bot: 2, rules: "7x6", since: expect.closeTo(Date.now(), -5) }]);
});

test("only the admin lifts the admin's pause, or disqualifies", async () => {
  const arena = await startArena({ args: ALLOW_LOOPBACK });
  const owner = arena.as((await arena.anyone.submit({ name: "alpha", url: (await startBot()).url })).token);
  await expect(owner.changeBot("alpha", { disqualified: false })).rejects.toMatchObject(refusal(403, "the admin"));
  await arena.admin.changeBot("alpha", { paused: true });
  expect(await owner.changeBot("alpha", { paused: true, newVersion: true })).toMatchObject({ pausedByAdmin: true });
  await expect(owner.changeBot("alpha", { paused: false })).rejects.toMatchObject(refusal(403, "only the admin"));
  await arena.admin.changeBot("alpha", { disqualified: true });
  await expect(arena.admin.changeBot("alpha", { paused: false })).rejects.toMatchObject(
    refusal(409, "disqualification"),
  );
  expect(await arena.admin.changeBot("alpha", { disqualified: false })).toMatchObject({ status: "paused" });
  await arena.admin.changeBot("alpha", { paused: false });
  await owner.changeBot("alpha", { paused: true });
  expect(await owner.changeBot("alpha", { paused: false })).toMatchObject({ status: "online", pausedByAdmin: false });
});

test("an old version keeps its rating, and plays unrated at its old URL", async () => {
  const arena = await startArena({ args: ALLOW_LOOPBACK });
  const [old, latest] = [await startBot(), await startBot()];
  const owner = arena.as((await arena.anyone.submit({ name: "alpha", url: old.url })).token);
  await played(arena, { bots: ["alpha", "greedy"], games: 4 });
  const { rating, low, high } = (await rowsOf(arena)).alpha;
  await owner.changeBot("alpha", { url: latest.url, newVersion: true });
  const { versions } = await arena.anyone.bot("alpha");
  expect(versions).toMatchObject([
    { number: 1, replacedAt: versions[1].createdAt, ratings: [{ rules: "7x6", games: 4, rating, low, high }] },
    { number: 2, replacedAt: null, ratings: [] },
  ]);

  const asked = old.seen.requests.length;
  const [game] = await played(arena, { bots: ["alpha", "ALPHA@1"], anchor: "alpha@1=1000" });
  expect(old.seen.requests.length).toBeGreaterThan(asked);
  expect([game.redVersion ?? 1, game.yellowVersion ?? 1].sort()).toEqual([1, 2]);
  const { standings } = await arena.anyone.tournament(game.tournament);
  expect(standings.find(({ version }) => version === 1)).toMatchObject({ name: "alpha@1", rating: 1000, pinned: true });
  expect((await arena.anyone.bot("alpha")).versions).toEqual(versions);
  expect((await visit(arena, `/tournaments/${game.tournament}`)).text).not.toContain("/bots/alpha%401");
  expect((await visit(arena, `/games/${game.id}`)).text).toContain('<a href="/bots/alpha">alpha@1</a>');
  const { text } = await visit(arena, "/bots/alpha");
  expect(text.split("result-link won")).toHaveLength(1 + standings.find(({ version }) => version === 2).wins);

  const start = (...bots) => owner.startTournament({ bots, games: 2 });
  await expect(start("alpha", "alpha@2")).rejects.toMatchObject(refusal(400, "named twice"));
  await expect(start("alpha", "alpha@3")).rejects.toMatchObject(refusal(404, "no version 3"));
  await expect(owner.startTournament({ bots: ["alpha", "random"], anchor: "greedy=0" })).rejects.toMatchObject(
    refusal(400, "anchor"),
  );
  await owner.changeBot("alpha", { newVersion: true });
  await expect(start("alpha", "alpha@2")).rejects.toMatchObject(refusal(409, "taken over its URL"));
  await arena.anyone.submit({ name: "beta", url: old.url });
  await expect(start("alpha", "alpha@1")).rejects.toMatchObject(refusal(409, "Another bot"));
});

folderTest("a bot's page charts every version, judges the latest and offers the match", async () => {
  const arena = await arenaWith(async ({ bot, play, write, greedy }) => {
    for (const [name, gain] of [
      ["better", 500],
      ["same", 0],
    ]) {
      const first = await bot(name);
      await play(first, greedy, 100, -200);
      await play(await write("changeBot", first.id, { url: `${first.url}/2` }, true), greedy, 100, gain - 200);
    }
  });
  const { text } = await visit(arena, "/bots/better");
  expect(text).toMatch(/Version 2 is better than version 1\..*over 99%/);
  expect(text).toMatch(/aria-label="Version 1: 1[23]\d\d after 100 games. Version 2: 1[789]\d\d after 100 games"/);
  expect((await visit(arena, "/bots/same")).text).toContain("not yet clear whether version 2 is better");
  const [, offer] = /href="(\/tournaments\/new[^"]+)"/.exec(text);
  const form = await visit(arena, offer.replaceAll("&amp;", "&"), { token: ADMIN_TOKEN });
  expect([...form.text.matchAll(/name="bots" value="([^"]+)" checked/g)].map(([, name]) => name)).toEqual([
    "better",
    "better@1",
  ]);
});

test("a slow bot and one without games are warned, a sleepy one is not, and timeouts count as replies", async () => {
  const arena = await startArena({ args: [...ALLOW_LOOPBACK, "--move-time", "300ms", "--bank", "0ms"] });
  const warningsOf = async (name, play, more = {}) =>
    (await arena.anyone.submit({ name, url: (await startBot(play)).url, ...more })).bot.warnings;
  const delaysMs = [400];
  const sleepy = (request) => sleep(delaysMs.shift() ?? 0, anyLegal(request));
  expect(await warningsOf("sleepy", sleepy)).toEqual([]);
  expect(await warningsOf("idle", anyLegal, { gamesPerDay: 0 })).toEqual([expect.stringContaining("never pair it")]);
  expect(await warningsOf("slow", (request) => sleep(1500, anyLegal(request)))).toEqual([
    expect.stringContaining("lose every game"),
  ]);

  await played(arena, { bots: ["slow", "random"] });
  expect((await rowsOf(arena)).slow.replyMs).toBeGreaterThanOrEqual(300);
  const { text } = await visit(arena, "/bots/slow");
  expect(text).toMatch(/Slowest<\/dt><dd>[3-5]\d\d\sms/);
  expect(text).toContain("include 2 timeouts");
});
