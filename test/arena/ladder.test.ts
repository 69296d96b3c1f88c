import { expect, test } from "vitest";
import { ladderOf } from "../support/ladders.js";
import { fakeArena } from "../support/scheduling.js";

const gamesOf = (games, { id }) => games.filter(({ red, yellow }) => red === id || yellow === id);

test("each encounter is a pair with both colours, numbered on from the stored ones", async () => {
  const arena = fakeArena();
  ladderOf(
    arena,
    ["a", "b", "c", "d"].map((name) => arena.bot(name)),
    { cap: 40, lastPair: 7 },
  );
  await arena.run(10_000);
  expect(arena.games).toHaveLength(40);
  for (let pair = 8; pair < 28; pair++) {
    const [one, other] = arena.games.filter((game) => game.pair === pair);
    expect([one.red, one.yellow]).toEqual([other.yellow, other.red]);
  }
});

test("bots that do not seek play only those that do, and an owner's cap holds in whole pairs", async () => {
  const arena = fakeArena();
  const bots = ["mine", "house-1", "house-2"].map((name) => arena.bot(name));
  ladderOf(arena, bots, { capOf: (id) => (id === bots[0].botId ? 7 : Infinity) });
  await arena.run(10_000);
  expect([arena.games.length, gamesOf(arena.games, bots[0]).length]).toEqual([6, 6]);
});

test("a bot that goes down loses at most its game in play, is probed ever less often, and returns", async () => {
  const arena = fakeArena({ replyMs: 100 });
  const bots = ["a", "house"].map((name) => arena.bot(name));
  const { ladder, statuses } = ladderOf(arena, bots);
  await arena.run(1000);
  arena.host(bots[0]).isDown = true;
  await arena.run(60_000);
  expect(arena.games.filter((game) => game.evidence)).toHaveLength(1);
  expect(ladder.outageOf(bots[0].id).code).toBe("refused");
  expect(arena.host(bots[0]).practices).toBeLessThanOrEqual(10);
  const before = arena.games.length;
  arena.host(bots[0]).isDown = false;
  await arena.run(60_000);
  expect(statuses).toEqual(["a is offline", "a is back"]);
  expect(arena.games.length).toBeGreaterThan(before);
});

test("a bot that is moved plays at once, and its hung old address does not put it offline later", async () => {
  const arena = fakeArena({ replyMs: 100 });
  const [old, house] = ["a", "house"].map((name) => arena.bot(name));
  Object.assign(arena.host(old), { wakeMs: 60_000, isDown: true });
  const { ladder, statuses, entryOf } = ladderOf(arena, [old, house]);
  await arena.run(1000);
  ladder.update([{ ...old, url: "elsewhere" }, house].map(entryOf), []);
  await arena.run(2000);
  expect([arena.host(old).open, arena.games.length > 0]).toEqual([1, true]);
  await arena.run(60_000);
  expect([arena.host(old).open, statuses]).toEqual([0, []]);
});

test("a settled bot rests, while a newcomer plays on", async () => {
  const arena = fakeArena({ replyMs: 100 });
  const [settled, house] = ["settled", "house"].map((name) => arena.bot(name));
  const standings = [{ id: settled.id, rating: 1500, low: 1480, high: 1520, games: 2500 }];
  const { ladder, entryOf } = ladderOf(arena, [settled, house], { standings });
  await arena.run(120_000);
  expect(arena.games).toHaveLength(2);
  const newcomer = arena.bot("newcomer");
  ladder.update([settled, house, newcomer].map(entryOf), standings);
  await arena.run(15_000);
  expect(gamesOf(arena.games, newcomer).length).toBeGreaterThan(30);
});

test("a fault of the referee pauses the ladder, and marks nobody offline", async () => {
  const arena = fakeArena();
  const bots = ["a", "b"].map((name) => arena.bot(name));
  const { statuses, faults } = ladderOf(arena, bots);
  arena.host(bots[0]).throws = true;
  await arena.run(9000);
  expect([faults.length, statuses, arena.games]).toEqual([1, [], []]);
  arena.host(bots[0]).throws = false;
  await arena.run(3000);
  expect(arena.games.length).toBeGreaterThan(0);
});

const lonePairs = (games) => games.filter((game) => games.filter(({ pair }) => pair === game.pair).length !== 2);

test("a slow bot's pairs have both colours", async () => {
  const arena = fakeArena();
  ladderOf(arena, [arena.bot("slow", { replyMs: 3000 }), arena.bot("house")], { cap: 16 });
  await arena.run(100_000);
  expect([arena.games.length, lonePairs(arena.games)]).toEqual([16, []]);
});

test("a pair that an outage, a full disk or a restart interrupted is finished later", async () => {
  const arena = fakeArena({ replyMs: 100 });
  const bots = ["a", "house"].map((name) => arena.bot(name));
  const stored = { pair: 3, red: bots[0].id, yellow: bots[1].id };
  ladderOf(arena, bots, { cap: 40, lastPair: 3, owed: [{ pair: 3, red: stored.yellow, yellow: stored.red }] });
  for (const ms of [550, 700, 850]) {
    for (const [part, fault] of [
      [arena.host(bots[0]), "isDown"],
      [arena.disk, "isBackedUp"],
    ]) {
      await arena.run(ms);
      part[fault] = true;
      await arena.run(1000);
      part[fault] = false;
      await arena.run(2000);
    }
  }
  await arena.run(60_000);
  expect([arena.games.length, lonePairs([stored, ...arena.games])]).toEqual([41, []]);
});

async function honestGames(greedyBots, options) {
  const arena = fakeArena();
  const honest = arena.bot("honest", { client: "honest" });
  const greedy = greedyBots.map((details, at) => arena.bot(`greedy-${at}`, { client: "greedy", ...details }));
  const { caps } = ladderOf(arena, [...greedy, honest, arena.bot("house", { concurrency: 256 })], options);
  await arena.run(30_000);
  return { honest: gamesOf(arena.games, honest).length, all: arena.games.length, heldBack: caps.of(greedy[0]?.botId) };
}

test("another client's 150 slow bots take neither a quick bot's places nor its time", async () => {
  const alone = await honestGames([]);
  expect((await honestGames(Array(150).fill({ replyMs: 900 }))).honest).toBeGreaterThan(0.9 * alone.honest);
});

test("one client gets half of the day's games, which leaves the rest to others, and its bots say so", async () => {
  const { honest, all, heldBack } = await honestGames(Array(40).fill({ replyMs: 1 }), { cap: 600 });
  expect(honest).toBeGreaterThan(100);
  expect(all - honest).toBeLessThanOrEqual(302);
  expect(heldBack).toContain("their share of the day's ladder games");
});

test("while the house bots are being woken, a quick bot does not fall to a slow one", async () => {
  const arena = fakeArena();
  const [quick, slow, house] = [
    arena.bot("quick"),
    arena.bot("slow", { replyMs: 9000 }),
    arena.bot("house", { concurrency: 9 }),
  ];
  arena.host(house).wakeMs = 8000;
  ladderOf(arena, [quick, slow, house]);
  await arena.run(12_000);
  expect(gamesOf(arena.games, quick).length).toBeGreaterThan(20);
});

test("a slow bot on two ladders plays on both in turn, although only one has to wake its opponent", async () => {
  const arena = fakeArena();
  const slow = arena.bot("slow", { replyMs: 2000 });
  for (const competition of [1, 2])
    ladderOf(arena, [slow, arena.bot(`house-${competition}`)], { terms: { competition, idleMs: 3000 } });
  await arena.run(130_000);
  for (const id of [1, 2])
    expect(arena.games.filter(({ competition }) => competition === id).length).toBeGreaterThanOrEqual(18);
});
