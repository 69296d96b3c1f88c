import { expect, test, vi } from "vitest";
import { practise } from "../../src/scheduler/practice.js";
import { fakeArena, match, pass, terms } from "../support/scheduling.js";

test("a bot is woken once before its games, and again after a minute's rest", async () => {
  const { scheduler, bot, run, host } = fakeArena();
  const bots = [bot("a"), bot("b")];
  const games = match(1, bots, 5);
  scheduler.add(games);
  await run(1000);
  expect([games.seen.played, host(bots[0]).practices]).toEqual([5, 1]);
  await run(61_000);
  games.seen.left = 1;
  await run(1000);
  expect([games.seen.played, host(bots[0]).practices]).toEqual([6, 2]);
});

test("no URL has more games than its lowest concurrency, across competitions and names", async () => {
  const { scheduler, bot, run, host } = fakeArena();
  const [wide, narrow] = [bot("wide", { url: "shared", concurrency: 3 }), bot("narrow", { url: "shared" })];
  const others = ["x", "y"].map((name) => bot(name, { concurrency: 8 }));
  scheduler.add(match(1, [narrow, others[0]], 20));
  scheduler.add(match(2, [narrow, others[1]], 20));
  await run(3000);
  expect(host(wide).mostOpen).toBe(1);
  scheduler.add(match(3, [wide, others[0]], 20));
  await run(3000);
  expect(host(wide).mostOpen).toBe(3);
  expect(scheduler.inPlay).toBe(0);
});

test("competitions that want the same bot take turns", async () => {
  const { scheduler, bot, run, games } = fakeArena();
  const shared = bot("shared");
  for (const id of [1, 2, 3]) scheduler.add(match(id, [shared, bot(`rival-${id}`)]));
  await run(3000);
  const counts = [1, 2, 3].map((id) => games.filter((game) => game.competition === id).length);
  expect(Math.min(...counts)).toBeGreaterThan(25);
  expect(Math.max(...counts) - Math.min(...counts)).toBeLessThanOrEqual(2);
});

test("a seat is kept for two bots that are never free together", async () => {
  const { scheduler, bot, run } = fakeArena();
  const [a, b] = [bot("a"), bot("b")];
  scheduler.add(match(1, [a, bot("x")]));
  await pass(15);
  scheduler.add(match(2, [b, bot("y")]));
  await pass(100);
  const starved = match(3, [a, b], 1);
  scheduler.add(starved);
  await run(1500);
  expect(starved.seen.played).toBe(0);
  await run(1500);
  expect(starved.seen.played).toBe(1);
});

test("one competition has at most 256 games in play", async () => {
  const { scheduler, bot } = fakeArena({ replyMs: 100 });
  scheduler.add(match(1, [bot("a", { concurrency: 1000 }), bot("b", { concurrency: 1000 })]));
  await pass(250);
  expect(scheduler.inPlay).toBe(256);
});

test("a bot that forfeits gets a practice request before its next game", async () => {
  const { scheduler, bot, run, host, games } = fakeArena();
  const bots = [bot("a"), bot("b")];
  const competition = match(1, bots);
  scheduler.add(competition);
  await pass(105);
  host(bots[1]).isDown = true;
  await run(1000);
  expect(games.filter((game) => game.termination === "unreachable")).toHaveLength(1);
  expect(competition.seen.wakes.at(-1)).toEqual({ name: "b", isDown: true, afterForfeit: true });
});

test("the referee's own fault stores no game, and frees the seats", async () => {
  const { scheduler, bot, run, host, games } = fakeArena();
  const bots = [bot("a"), bot("b")];
  const competition = match(1, bots);
  scheduler.add(competition);
  await pass(15);
  host(bots[1]).throws = true;
  await run(1000);
  expect([games, competition.seen.failures, scheduler.inPlay]).toEqual([[], ["The referee is out of sockets."], 0]);
});

test("aborting abandons the game in play, and is no failure", async () => {
  const { scheduler, bot, run, games } = fakeArena();
  const stop = new AbortController();
  const competition = match(1, [bot("a"), bot("b")], Infinity, stop.signal);
  scheduler.add(competition);
  await pass(25);
  stop.abort();
  await run(1000);
  expect([games, competition.seen.failures, scheduler.inPlay]).toEqual([[], [], 0]);
});

test("while games cannot be stored none starts, but a newcomer gets its practice request", async () => {
  const { scheduler, bot, run, disk, games } = fakeArena();
  disk.isBackedUp = true;
  scheduler.add(match(1, [bot("a"), bot("b")], 3));
  const practice = practise(scheduler, bot("newcomer"), terms(), new AbortController().signal);
  await run(1000);
  expect((await practice).evidence).toBeUndefined();
  expect(games).toHaveLength(0);
  disk.isBackedUp = false;
  await run(1000);
  expect(games).toHaveLength(3);
});

test("many practice requests go out over several turns of the event loop, and all go out", async () => {
  const { scheduler, bot, host } = fakeArena();
  const bots = Array.from({ length: 100 }, (_, at) => bot(`b${at}`));
  const sent = [];
  const next = (availability) => {
    for (const each of bots) availability.ensureAwake(each);
    sent.push(bots.filter((each) => host(each).practices > 0).length);
  };
  scheduler.add({ ...match(1, bots), next });
  await pass(20);
  expect(sent.slice(0, 9)).toEqual([12, 24, 36, 48, 60, 72, 84, 96, 100]);
});

test("a competition that is slow to choose wakes one bot a turn, and is asked again until all are awake", async () => {
  const { scheduler, bot, host } = fakeArena();
  const bots = Array.from({ length: 5 }, (_, at) => bot(`b${at}`));
  const sent = [];
  const next = (availability) => {
    vi.spyOn(performance, "now").mockReturnValue(performance.now() + 6);
    for (const each of bots) {
      availability.ensureAwake(each);
      if (availability.mustYield()) break;
    }
    sent.push(bots.filter((each) => host(each).practices > 0).length);
  };
  scheduler.add({ ...match(1, bots), next });
  await pass(9);
  expect(sent.slice(0, 5)).toEqual([1, 2, 3, 4, 5]);
});
