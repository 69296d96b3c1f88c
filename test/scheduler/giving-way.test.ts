import { expect, test } from "vitest";
import { practise } from "../../src/scheduler/practice.js";
import { RANK } from "../../src/scheduler/seats.js";
import { ladderOf } from "../support/ladders.js";
import { fakeArena, match, terms } from "../support/scheduling.js";

/** A match that claims its bots, as a tournament does. Without an owner it is the admin's. */
function tournament(id, bots, count, owner) {
  const plain = match(id, bots, count);
  return {
    ...plain,
    client: owner?.name,
    rankAt: owner && ((bot) => (bot === owner ? RANK.own : RANK.guest)),
    next(availability) {
      if (plain.seen.left > 0) for (const bot of bots) availability.claim(bot);
      const batch = plain.next(availability);
      return batch && { ...batch, account: owner && { client: owner.name, rated: false } };
    },
    returned(batch, report) {
      plain.returned(batch, report);
      if (report?.played === 0) plain.seen.left++;
    },
  };
}

async function heldByStranger() {
  const arena = fakeArena();
  const [stranger, victim] = [arena.bot("stranger", { replyMs: 9000 }), arena.bot("victim")];
  const challenge = tournament(2, [stranger, victim], 1, stranger);
  arena.scheduler.add(challenge);
  await arena.run(1000);
  return { ...arena, victim, challenge };
}

test.each(["the admin", "its owner"])("a stranger's game gives way to %s at once, and is played later", async (who) => {
  const { scheduler, bot, run, host, victim, challenge } = await heldByStranger();
  const urgent = tournament(3, [victim, bot("other")], 3, who === "its owner" ? victim : undefined);
  scheduler.add(urgent);
  await run(1000);
  expect([urgent.seen.played, challenge.seen.played]).toEqual([3, 0]);
  await run(40_000);
  expect([challenge.seen.played, challenge.seen.failures, host(victim).mostOpen]).toEqual([1, [], 1]);
});

test("a stranger's game gives way to the owner's change, and to the ladder for as long as that has games", async () => {
  const arena = await heldByStranger();
  let hasPractised = false;
  void practise(arena.scheduler, arena.victim, terms(), new AbortController().signal).then(() => {
    hasPractised = true;
  });
  await arena.run(500);
  expect(hasPractised).toBe(true);
  ladderOf(arena, [arena.victim, arena.bot("house", { concurrency: 9 })], { cap: 20 });
  await arena.run(2000);
  expect(arena.games.filter(({ competition }) => competition === 1)).toHaveLength(20);
  await arena.run(40_000);
  expect(arena.challenge.seen.played).toBe(1);
});

test("owners who challenge each other in a ring all finish", async () => {
  const { scheduler, bot, run } = fakeArena();
  const bots = ["a", "b", "c"].map((name) => bot(name, { replyMs: 1000 }));
  const ring = bots.map((owner, at) => tournament(at + 1, [owner, bots[(at + 1) % 3]], 4, owner));
  for (const each of ring) scheduler.add(each);
  await run(120_000);
  expect(ring.map(({ seen }) => seen.played)).toEqual([4, 4, 4]);
});

test("a slow ladder pair gives way to the admin after some seconds, and is finished afterwards", async () => {
  const arena = fakeArena();
  const [slow, quick] = [arena.bot("slow", { replyMs: 8000 }), arena.bot("quick")];
  ladderOf(arena, [slow, quick], { cap: 2 });
  await arena.run(17_000);
  const final = tournament(2, [quick, arena.bot("other")], 2);
  arena.scheduler.add(final);
  await arena.run(6000);
  expect(final.seen.played).toBe(2);
  await arena.run(60_000);
  const pair = arena.games.filter(({ competition }) => competition === 1);
  expect(pair.map(({ red }) => red).sort()).toEqual([slow.id, quick.id]);
});

test("a bot that once found no opponent takes its seat back from a guest as soon as there is one", async () => {
  const arena = fakeArena();
  const [stranger, victim] = [arena.bot("stranger", { replyMs: 9000 }), arena.bot("victim")];
  const house = arena.bot("house");
  const { ladder, entryOf } = ladderOf(arena, [victim]);
  await arena.run(500);
  const challenge = tournament(2, [stranger, victim], 5, stranger);
  arena.scheduler.add(challenge);
  await arena.run(20_000);
  expect(challenge.seen.played).toBe(1);

  ladder.update([victim, house].map(entryOf), []);
  await arena.run(1500);
  expect(arena.games.filter(({ competition }) => competition === 1).length).toBeGreaterThan(1);
});
