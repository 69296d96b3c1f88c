import { expect, test } from "vitest";
import { FairQueue } from "../../src/shares/fair-queue.js";
import { Pace } from "../../src/shares/pace.js";
import { Pool } from "../../src/shares/pool.js";
import { pass, useFakeClock } from "../support/scheduling.js";

const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

test("each greedy client gets half of what is left of a pool, and can give back only its own", () => {
  const pool = new Pool(64);
  const clients = ["a", "b", "c"];
  for (const client of clients) while (pool.allows(client)) pool.take(client, 1);
  expect([...clients.map((client) => pool.heldBy(client)), pool.allows("newcomer")]).toEqual([32, 16, 8, true]);
  pool.take("c", -100);
  expect(pool.free).toBe(16);
});

/** The part of a lane's time that each gets, when it keeps `games` jobs of `jobMs` coming with `gapMs` between them. */
async function sharesOf(users, options) {
  useFakeClock();
  const queue = new FairQueue(1, options);
  const usedMs = users.map(() => 0);
  for (const [at, { account, games = 1, jobMs, gapMs = 0 }] of users.entries()) {
    const play = async () => {
      while (performance.now() < 30_000) {
        await queue.run(account, () => sleep(jobMs));
        usedMs[at] += jobMs;
        if (gapMs > 0) await sleep(gapMs);
      }
    };
    for (let game = 0; game < games; game++) void play();
  }
  await pass(30_000);
  return usedMs.map((ms) => ms / 30_000);
}

const rated = (client) => ({ client, rated: true });

test("a lane is divided by time, however many and however long the jobs are", async () => {
  const shares = await sharesOf([
    { account: rated("a"), games: 2, jobMs: 20 },
    { account: rated("b"), games: 50, jobMs: 300 },
  ]);
  for (const share of shares) expect(share).toBeCloseTo(0.5, 1);
});

test("one rated game keeps most of a lane, although it is never waiting when a long unrated job could start", async () => {
  const game = { account: rated("a"), jobMs: 20, gapMs: 2 };
  const [own, other] = await sharesOf([game, { account: { client: "b", rated: false }, games: 50, jobMs: 300 }], {
    lingerMs: 100,
  });
  expect(own).toBeGreaterThan(0.75);
  expect(other).toBeGreaterThan(0.08);
});

test("a client is slowed only while another plays rated games", async () => {
  useFakeClock();
  const pace = new Pace();
  const longestWait = () => Math.max(...Array.from({ length: 1001 }, () => pace.charge(rated("greedy"), 1)));
  expect(longestWait()).toBe(0);
  expect(pace.charge(rated("honest"), 1)).toBe(0);
  expect([longestWait(), pace.charge(rated("honest"), 1)]).toEqual([3500, 0]);
  await pass(3001);
  expect(longestWait()).toBe(0);
});
