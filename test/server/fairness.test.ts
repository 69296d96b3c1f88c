import { setMaxListeners } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, onTestFinished, test } from "vitest";
import { ARENA_LIMITS } from "../../protocol/arena-limits.js";
import { readGames } from "../../src/notation/index.js";
import { clientAt, serveBots } from "../bench/fairness-clients.js";
import { eventually, startArena, textOf } from "../support/arena.js";

/** Only Linux gives every 127.0.0.x to loopback. */
const clientsTest = test.skipIf(process.platform !== "linux");

async function arenaWithClients(options = {}) {
  const arena = await startArena({ args: ["--allow-bots", "127.0.0.1"], ...options });
  const end = new AbortController();
  setMaxListeners(0, end.signal);
  onTestFinished(() => end.abort());
  const { urlOf } = await serveBots(end.signal);
  const [greedy, honest] = ["127.0.0.2", "127.0.0.3"].map((from) => clientAt(from, arena.url, urlOf, end.signal));
  return { ...arena, greedy, honest };
}

clientsTest("another owner uses a bot only in its rules, for half its games, and while it allows that", async () => {
  const { greedy, honest, anyone, as } = await arenaWithClients();
  const owner = as(await honest.submit("victim", "wait/0", { rules: ["5x4"], gamesPerDay: 14, concurrency: 4 }));
  const quick = as(await greedy.submit("quick", "wait/0", { concurrency: 4 }));
  const challenge = { bots: ["quick", "victim"], rules: "5x4", games: 100 };
  await expect(quick.startTournament({ ...challenge, rules: "7x6" })).rejects.toThrow("has not entered 7x6");
  const { id } = await quick.startTournament(challenge);
  expect(await anyone.waitForTournament(id)).toMatchObject({ status: "incomplete", games: 7 });
  expect((await anyone.bot("victim")).heldBack).toContain("their half");

  await owner.changeBot("victim", { gamesPerDay: null, concurrency: 1 });
  const slow = as(await greedy.submit("slow", "wait/2000"));
  const held = await slow.startTournament({ ...challenge, bots: ["slow", "victim"], moveMs: 10_000 });
  await sleep(500);
  expect(await owner.changeBot("victim", { challenges: false })).toMatchObject({ challenges: false });
  expect(await anyone.waitForTournament(held.id)).toMatchObject({ status: "incomplete", games: 0 });
  await expect(quick.startTournament(challenge)).rejects.toThrow("keeps it out");
  const own = await owner.startTournament({ ...challenge, rules: "7x6", games: 2 });
  expect(await anyone.waitForTournament(own.id)).toMatchObject({ status: "finished" });
});

clientsTest(
  "a client holds at most half of the rules sets, and a paused bot or a cancelled game holds nothing",
  async () => {
    const { greedy, honest, as } = await arenaWithClients({
      args: ["--allow-bots", "127.0.0.1", "--games-per-day", "90"],
    });
    const enter = (client, at) =>
      client.submit(`bot${at}`, "wait/200", { rules: Array.from({ length: 8 }, (_, more) => `${at + 8}x${more + 4}`) });
    const first = as(await enter(greedy, 0));
    for (let at = 1; at < 6; at++) await enter(greedy, at);
    await expect(enter(greedy, 6)).rejects.toThrow("its share");
    await first.changeBot("bot0", { paused: true });
    const last = as(await enter(greedy, 6));
    await expect(first.changeBot("bot0", { paused: false })).rejects.toThrow("its share");
    await enter(honest, 7);
    for (let round = 0; round < 6; round++)
      await last.cancelTournament((await last.startTournament({ bots: ["bot6", "random"], games: 2000 })).id);
  },
);

clientsTest("pages of large games end early, and one client's unread replies leave room for another", async () => {
  const { greedy, honest, admin, anyone, url } = await arenaWithClients();
  for (const name of ["a", "b"]) await greedy.submit(name, "talker", { concurrency: 4 });
  const { id } = await admin.startTournament({ bots: ["a", "b"], rules: "20x13,connect20", games: 8 });
  await admin.waitForTournament(id);
  for (const filter of [{}, { bot: "a" }]) {
    const sizes = [];
    for (let cursor; cursor !== null; ) {
      const page = await anyone.games({ ...filter, limit: 200, cursor });
      sizes.push(page.games.length);
      cursor = page.next;
    }
    expect(sizes).toEqual([3, 3, 2]);
  }
  expect(readGames(await textOf(anyone.transcripts({ format: "jsonl" })))).toHaveLength(8);

  greedy.unread("/api/v1/events", ARENA_LIMITS.requestMemoryBytes / 2 ** 19);
  await eventually(async () => expect(await greedy.call("GET", "/games")).toMatchObject({ status: 429 }));
  expect(await greedy.call("GET", "/arena")).toHaveProperty("clock");
  expect((await honest.call("GET", "/games")).games).toHaveLength(3);
  expect(await (await fetch(`${url}/metrics`)).text()).toMatch(/held_back_total\{cap="memory"\} [1-9]/);
});

clientsTest("a ladder pair that a stop interrupted gets its return game after the next start", async () => {
  const first = await arenaWithClients({ ladder: true });
  for (const name of ["greedy", "minimax", "mcts", "perfect"]) await first.admin.changeBot(name, { paused: true });
  await first.honest.submit("alpha", "wait/700", { rules: ["2x2,connect2"], gamesPerDay: 2 });
  const gamesOf = async ({ anyone }) => (await anyone.games({ bot: "alpha" })).games;
  await eventually(async () => expect(await gamesOf(first)).not.toHaveLength(0));
  first.child.kill("SIGKILL");
  await first.done;
  const second = await startArena({ ladder: true, data: first.data, args: ["--allow-bots", "127.0.0.1"] });
  await eventually(async () => expect(await gamesOf(second)).toHaveLength(2));
  const [one, other] = await gamesOf(second);
  expect([one.pair, one.red]).toEqual([other.pair, other.yellow]);
});
