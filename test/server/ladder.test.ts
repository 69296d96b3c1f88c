import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { eventually, startArena } from "../support/arena.js";
import { anyLegal, startBot } from "../support/bots.js";
import { untilStatus } from "../support/socket-bots.js";

/** A ladder on which only the house bots that answer at once are left. */
async function lightLadder(args = []) {
  const arena = await startArena({
    ladder: true,
    args: ["--allow-bots", "127.0.0.1", "--wake-time", "1s", ...args],
  });
  for (const name of ["minimax", "mcts", "perfect"]) await arena.admin.changeBot(name, { paused: true });
  const rowOf = async (name, rules) =>
    (await arena.anyone.leaderboard(rules)).standings.find((row) => row.name === name);
  return { ...arena, rowOf };
}

test("a submitted bot is ranked in each rules set that it entered, and then rests", async () => {
  const { anyone, rowOf } = await lightLadder();
  const bot = await startBot();
  await anyone.submit({ name: "alpha", url: bot.url, rules: ["7x6", "anti"] });
  for (const rules of ["7x6", "anti"]) {
    await eventually(async () =>
      expect(await rowOf("alpha", rules)).toMatchObject({ provisional: false, forfeits: 0 }),
    );
  }
  expect((await anyone.arena()).rules).toEqual(["7x6", "7x6,anti"]);
  await eventually(async () => {
    const before = bot.seen.requests.length;
    await sleep(200);
    expect(bot.seen.requests.length).toBe(before);
  });
  expect(bot.seen.mostOpen).toBe(1);
});

test("a bot that is down is offline, loses nothing meanwhile, and returns by itself", async () => {
  const { admin, anyone, rowOf } = await lightLadder();
  const bot = await startBot((request) => sleep(5, anyLegal(request)));
  await anyone.submit({ name: "alpha", url: bot.url });
  await eventually(async () => expect((await rowOf("alpha")).games).toBeGreaterThan(0));
  bot.stop();
  await eventually(async () => expect((await anyone.bot("alpha")).status).toBe("offline"));
  await sleep(2500);
  // A busy arena's leaderboard lags behind its games.
  const { forfeits } = await admin.forfeits("alpha");
  await eventually(async () => expect((await rowOf("alpha")).forfeits).toBe(forfeits.length));
  const offline = await rowOf("alpha");
  expect(offline.status).toBe("offline");
  // The game that was in play, if there was one.
  expect(offline.forfeits).toBeLessThanOrEqual(1);
  await startBot(anyLegal, { port: bot.port });
  await untilStatus({ anyone }, "alpha", "online");
  await eventually(async () => expect((await rowOf("alpha")).games).toBeGreaterThan(offline.games));
  expect(await rowOf("alpha")).toMatchObject({ status: "online", forfeits: offline.forfeits });
});

test("an owner's daily cap holds, and the bot's page, the metrics and the log say so", async () => {
  const { anyone, url, output } = await lightLadder();
  await anyone.submit({ name: "alpha", url: (await startBot()).url, gamesPerDay: 6 });
  const played = async () => (await anyone.games({ bot: "alpha" })).games.length;
  await eventually(async () => expect(await played()).toBe(6));
  await sleep(1000);
  expect(await played()).toBe(6);
  await eventually(async () => expect(await (await fetch(`${url}/bots/alpha`)).text()).toContain("allows in a day"));
  expect(await (await fetch(`${url}/metrics`)).text()).toMatch(/held_back_total\{cap="bot-games"\} [1-9]/);
  expect(output.stderr).toContain('"cap":"bot-games","bot":"alpha"');
});

test("the host's daily cap holds, across a restart too", async () => {
  const options = { ladder: true, args: ["--games-per-day", "4"] };
  const first = await startArena(options);
  await eventually(async () => expect((await first.anyone.games()).games).toHaveLength(4));
  first.child.kill("SIGTERM");
  await first.done;
  const second = await startArena({ ...options, data: first.data });
  await sleep(1500);
  expect((await second.anyone.games()).games).toHaveLength(4);
});
