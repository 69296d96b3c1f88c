import { expect, test } from "vitest";
import { Quota } from "../../src/arena/quota.js";
import { pass, useFakeClock } from "../support/scheduling.js";

const [capped, free] = [{ botId: 1 }, { botId: 2 }];
const capOf = (id) => (id === 1 ? 10 : Infinity);

test("a start counts the games stored today, and only the ladder's against the ladder's cap", () => {
  const today = [
    { bot: 1, kind: "ladder", games: 4 },
    { bot: 2, kind: "ladder", games: 4 },
    { bot: 1, kind: "tournament", games: 3 },
  ];
  const quota = new Quota(100, capOf, today);
  expect([quota.ladderGamesLeft(capped), quota.ladderGamesLeft(free)]).toEqual([3, 96]);
});

test("games that were paid for and not played are refunded", () => {
  const quota = new Quota(100, capOf, []);
  quota.spendOnLadder([capped, free], 2);
  quota.spendOnLadder([capped, free], -1);
  expect([quota.gamesLeft(1), quota.ladderGamesLeft(free)]).toEqual([9, 99]);
});

test("the count starts again at midnight UTC, and a late refund gains nothing", async () => {
  useFakeClock();
  const quota = new Quota(100, capOf, []);
  quota.spendOnLadder([capped, free], 10);
  await pass(12 * 3_600_000 - 1);
  quota.turnDay();
  expect(quota.gamesLeft(1)).toBe(0);
  await pass(1);
  quota.turnDay();
  quota.spendOnLadder([capped, free], -2);
  expect([quota.gamesLeft(1), quota.ladderGamesLeft(free)]).toEqual([10, 100]);
});
