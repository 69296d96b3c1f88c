import { expect, test } from "vitest";
import { RANK, Seats } from "../../src/scheduler/seats.js";
import { pass, terms, useFakeClock } from "../support/scheduling.js";

const [wide, narrow] = [
  { id: 1, concurrency: 3 },
  { id: 2, concurrency: 2 },
];
const [mine, theirs] = [{}, {}];

test("the lowest concurrency in play holds until the last seat is free", () => {
  const seats = new Seats();
  seats.take(narrow);
  seats.take(wide);
  expect(seats.hasRoomFor(wide, mine)).toBe(false);
  seats.release();
  seats.release();
  seats.take(wide);
  seats.take(wide);
  expect([seats.hasRoomFor(wide, mine), seats.hasRoomFor(narrow, mine)]).toEqual([true, false]);
});

test("a kept seat is free only for whom it is kept, and none is free during a practice request", () => {
  const seats = new Seats();
  seats.take(narrow);
  seats.keptFor = { asker: mine, rank: RANK.own };
  expect([seats.hasRoomFor(narrow, mine), seats.hasRoomFor(narrow, theirs)]).toEqual([true, false]);
  expect(seats.hasRoomFor(narrow, theirs, RANK.admin)).toBe(true);
  seats.waking = true;
  expect(seats.hasRoomFor(narrow, mine)).toBe(false);
});

test("a bot is awake for one version and one rules set, until it rests or forfeits", async () => {
  useFakeClock();
  const seats = new Seats();
  const wake = () => seats.markAwake(wide, terms().rules);
  wake();
  expect(seats.isAwake(wide, terms())).toBe(true);
  expect([seats.isAwake(narrow, terms()), seats.isAwake(wide, { rules: "7x6" })]).toEqual([false, false]);
  seats.unsettle();
  expect(seats.isAwake(wide, terms())).toBe(false);
  wake();
  await pass(5001);
  expect([seats.isAwake(wide, terms()), seats.isAwake(wide, { ...terms(), idleMs: 5000 })]).toEqual([true, false]);
});
