import { expect, test } from "vitest";
import { Ladder } from "../../src/arena/ladder.js";
import { Quota } from "../../src/arena/quota.js";
import { seededRandom } from "../../src/game/index.js";
import { Openings } from "../../src/tournament/openings.js";
import { fakeArena, terms } from "../support/scheduling.js";

function ladderOf(arena, bots, { cap = Infinity, capOf = () => Infinity, lastPair = 0, standings = [] } = {}) {
  const [statuses, faults] = [[], []];
  const ladder = new Ladder({
    terms: terms(),
    lastPair,
    openings: new Openings([]),
    quota: new Quota(cap, capOf, []),
    random: seededRandom(1),
    signal: new AbortController().signal,
    onStatus: ({ name }, evidence) => statuses.push(`${name} is ${evidence ? "offline" : "back"}`),
    onFault: (error) => faults.push(error),
  });
  const entries = bots.map((entrant) => ({ entrant, seeks: !entrant.name.startsWith("house") }));
  ladder.update(entries, standings);
  arena.scheduler.add(ladder);
  return { ladder, statuses, faults };
}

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

test("bots that do not seek play only those that do, and an owner's cap holds to the game", async () => {
  const arena = fakeArena();
  const bots = ["mine", "house-1", "house-2"].map((name) => arena.bot(name));
  ladderOf(arena, bots, { capOf: (id) => (id === bots[0].botId ? 7 : Infinity) });
  await arena.run(10_000);
  expect([arena.games.length, gamesOf(arena.games, bots[0]).length]).toEqual([7, 7]);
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

test("a settled bot rests, while a newcomer plays on", async () => {
  const arena = fakeArena({ replyMs: 100 });
  const [settled, house] = ["settled", "house"].map((name) => arena.bot(name));
  const standings = [{ id: settled.id, rating: 1500, low: 1480, high: 1520, games: 2500 }];
  const { ladder } = ladderOf(arena, [settled, house], { standings });
  await arena.run(120_000);
  expect(arena.games).toHaveLength(2);
  const newcomer = arena.bot("newcomer");
  ladder.update(
    [settled, house, newcomer].map((entrant) => ({ entrant, seeks: entrant !== house })),
    standings,
  );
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
