import { expect, test } from "vitest";
import { extraGamesOf, HOST, Quota } from "../../src/arena/quota.js";
import { pass, useFakeClock } from "../support/scheduling.js";

const [capped, free] = [{ botId: 1 }, { botId: 2 }];
const bots = { capOf: (id) => (id === 1 ? 10 : Infinity), clientOf: (id) => (id <= 40 ? "school" : "home") };

test("a start counts the games stored today, and only the ladder's against the ladder's cap", () => {
  const quota = new Quota(100, bots, [
    { bot: 1, kind: "ladder", games: 4 },
    { bot: 2, kind: "ladder", games: 4 },
    { bot: 1, kind: "tournament", games: 3 },
  ]);
  expect([quota.gamesLeft(1), quota.guestGamesLeft(1), quota.day.ladder.free]).toEqual([3, 2, 96]);
});

test("a client stops at its share of the ladder's games, and the host only at the cap", () => {
  const quota = new Quota(100, bots, []);
  quota.spendOnLadder("school", [free], 50);
  const caps = () => ["school", "home", HOST].map((client) => quota.ladderCapOn(2, client));
  expect(caps()).toEqual(["ladder-share", undefined, undefined]);
  quota.spendOnLadder(HOST, [], 49);
  expect(caps()).toEqual(Array(3).fill("ladder-games"));
});

test("one pupil's tournaments leave games for the class, and the class for others", () => {
  const quota = new Quota(900, bots, []);
  while (quota.mayPlayTournaments(1)) quota.spendOnTournament(1, 1);
  expect([quota.started.of(1), quota.mayPlayTournaments(2), quota.mayPlayTournaments(41)]).toEqual([300, true, true]);
});

test("a game counts for more by its size in bytes", () => {
  const notes = Array.from({ length: 260 }, (_, stone) => ({ stone, comment: "\u0001".repeat(256) }));
  expect(extraGamesOf({ cells: Array(42), notes: [] })).toBe(0);
  expect(extraGamesOf({ cells: Array(260), notes })).toBe(100);
});

test("the count starts again at midnight UTC, and a late refund gains nothing", async () => {
  useFakeClock();
  const quota = new Quota(100, bots, []);
  quota.spendOnLadder("school", [capped, free], 10);
  await pass(12 * 3_600_000 - 1);
  quota.turnDay();
  expect(quota.gamesLeft(1)).toBe(0);
  await pass(1);
  quota.turnDay();
  quota.spendOnLadder("school", [capped, free], -2);
  expect([quota.gamesLeft(1), quota.day.ladder.free]).toEqual([10, 100]);
});
