import { expect, test } from "vitest";
import { filesOf } from "../export/support.js";
import { eventually, folderTest, startArena } from "../support/arena.js";
import { deadUrl, startBot } from "../support/bots.js";
import { cli, scratch } from "../support/cli.js";
import { dialIn, untilStatus } from "../support/socket-bots.js";
import { ARGS, arenaWith, gameRequests, inAnHour, refusal, restarted, rowOf } from "./support.js";

test("an entry keeps its version and URL whatever its owner changes, also over a restart", async () => {
  const first = await arenaWith("a", "b");
  const { a, b } = first;
  const id = await first.underWay({ bots: ["a", "b"], onDown: "forfeit" });
  const other = await startBot();
  await a.owner.changeBot("a", { url: other.url });
  await a.owner.changeBot("a", { newVersion: true, rules: [], gamesPerDay: 0, challenges: false });
  await b.owner.changeBot("b", { url: null, newVersion: true });
  await expect(a.owner.repoint(id, "a")).rejects.toMatchObject(refusal(403));
  const { anyone } = await restarted(first);
  first.hurry();
  const result = await anyone.waitForTournament(id);
  expect(result).toMatchObject({ status: "finished", games: 40, down: [], entries: [{ name: "a" }, { name: "b" }] });
  expect(result.standings).toMatchObject(Array(2).fill({ version: 1, forfeits: 0 }));
  expect(gameRequests(other)).toBe(0);
});

test("under forfeit, a bot that is paused or retired loses its games, and the tournament finishes", async () => {
  const { admin, a, b, underWay, hurry } = await arenaWith("a", "b");
  const id = await underWay({ bots: ["a", "b", "random"], onDown: "forfeit" });
  await a.owner.changeBot("a", { paused: true });
  await b.owner.retire("b");
  hurry();
  const result = await admin.waitForTournament(id);
  expect(result).toMatchObject({ status: "finished", games: 120, unplayed: 0 });
  expect(result.down.map(({ name, cause }) => `${name} ${cause}`).sort()).toEqual([
    "a It is paused.",
    "b It is retired.",
  ]);
  for (const name of "ab") expect(rowOf(result, name).forfeits).toBeGreaterThan(30);
  expect((await a.owner.forfeits("a")).forfeits[0].evidence.code).toBe("paused");
});

test("under stop, a resume gets past a retired bot, and past a paused one if it is to forfeit", async () => {
  const { admin, a, b, underWay, hurry } = await arenaWith("a", "b");
  const id = await underWay({ bots: ["a", "random"] });
  await a.owner.retire("a");
  expect(await admin.waitForTournament(id)).toMatchObject({ status: "incomplete", down: [{ name: "a" }] });
  await admin.resumeTournament(id);
  expect(await admin.waitForTournament(id)).toMatchObject({ status: "finished", unplayed: 0 });

  const second = await underWay({ bots: ["b", "random"] });
  await admin.changeBot("b", { paused: true });
  await expect(b.owner.changeBot("b", { paused: false })).rejects.toMatchObject(refusal(403));
  hurry();
  expect(await admin.waitForTournament(second)).toMatchObject({ status: "incomplete" });
  await admin.resumeTournament(second, { onDown: "forfeit" });
  expect(await admin.waitForTournament(second)).toMatchObject({ status: "finished", games: 40 });
});

test.each(["swiss", "knockout"])(
  "a %s waits for a retired bot until it is resumed, and then finishes",
  async (format) => {
    const { admin, a, underWay, hurry } = await arenaWith("a");
    const id = await underWay({ bots: ["a", "random", "greedy", "minimax"], format, games: 20, rules: "5x4" });
    await a.owner.retire("a");
    hurry();
    expect(await admin.waitForTournament(id)).toMatchObject({ status: "incomplete", rounds: [{ number: 1 }] });
    await admin.resumeTournament(id);
    const result = await admin.waitForTournament(id);
    expect([result.status, result.standings[0].name === "a"]).toEqual(["finished", false]);
  },
);

test.each([{ format: "knockout" }, { format: "swiss" }, { playoff: 2 }])(
  "nobody loses by walkover when an owner's games for the day are used up in %j",
  async (settings) => {
    const { anyone, as } = await startArena({ args: [...ARGS, "--games-per-day", "20"] });
    const { token } = await anyone.submit({ name: "a", url: (await startBot()).url });
    const request = { bots: ["a", "random", "greedy", "minimax"], games: 20, rules: "5x4", onDown: "forfeit" };
    const result = await anyone.waitForTournament((await as(token).startTournament({ ...request, ...settings })).id);
    expect(result).toMatchObject({ status: "incomplete", rounds: [{ number: 1 }] });
    expect(result.rounds[0].matches.map(({ decidedBy }) => decidedBy)).not.toContain("walkover");
  },
);

test("a knockout that did not start is resumed without a retired bot that had its bye", async () => {
  const { admin, a } = await arenaWith("a");
  const request = { bots: ["a", "random", "greedy"], format: "knockout", games: 2, rules: "5x4" };
  const { id } = await admin.startTournament({ ...request, startAt: inAnHour() });
  await a.owner.changeBot("a", { paused: true });
  await admin.startTournamentNow(id);
  expect(await admin.waitForTournament(id)).toMatchObject({ status: "incomplete", games: 0 });
  await a.owner.retire("a");
  await admin.resumeTournament(id);
  expect((await admin.waitForTournament(id)).status).toBe("finished");
});

test("a paused bot that is resumed while the others play is taken back", async () => {
  const { admin, a, underWay, hurry } = await arenaWith("a", "b");
  const id = await underWay({ bots: ["a", "b", "random"], games: 100 });
  await a.owner.changeBot("a", { paused: true });
  await eventually(async () => expect((await admin.tournament(id)).down).toHaveLength(1));
  await a.owner.changeBot("a", { paused: false });
  hurry();
  expect(await admin.waitForTournament(id)).toMatchObject({ status: "finished", games: 300, down: [] });
});

test("the admin repoints an entry, alone or with its bot, and that is shown without the URL", async () => {
  const { admin, anyone, a, underWay, play, hurry } = await arenaWith("a", "b");
  const id = await underWay({ bots: ["a", "b"] });
  const [forA, forB] = [await startBot(play), await startBot(play)];
  await expect(admin.repoint(id, "a", { url: await deadUrl() })).rejects.toMatchObject(refusal(422));
  await admin.repoint(id, "a", { url: forA.url });
  await admin.changeBot("b", { url: forB.url });
  hurry();
  const result = await anyone.waitForTournament(id);
  expect(result).toMatchObject({ status: "finished", entries: Array(2).fill({ repointedAt: expect.any(String) }) });
  expect(JSON.stringify(result)).not.toContain("127.0.0.1");
  expect([gameRequests(forA) > 0, gameRequests(forB) > 0, (await admin.bot("a")).url]).toEqual([
    true,
    true,
    `${a.url}/`,
  ]);
  await expect(admin.repoint(id, "a")).rejects.toMatchObject(refusal(409, "finished"));
});

folderTest("an export shows that an entry was repointed", async () => {
  const { admin, data, underWay } = await arenaWith("a");
  const id = await underWay({ bots: ["a", "random"], games: 10_000 });
  await admin.cancelTournament(id);
  await admin.repoint(id, "a", { url: (await startBot()).url });
  const result = await admin.tournament(id);
  const site = scratch();
  await cli(["export", data, "--out", site, "--analysis-time", "0"]);
  const files = filesOf(site);
  expect(files.get("index.html")).toContain("The admin gave a another URL");
  expect(files.get("standings.csv")).toContain(result.entries[0].repointedAt);
});

test("a connected bot that is given a URL plays on over its socket, and can reconnect, until the end", async () => {
  const arena = await arenaWith();
  const entered = await arena.anyone.submit({ name: "near" });
  await dialIn(arena, entered, arena.play);
  await untilStatus(arena, "near", "online");
  const id = await arena.underWay({ bots: ["near", "random"], onDown: "forfeit", bankMs: 20_000 });
  const other = await startBot();
  await arena.as(entered.token).changeBot("near", { url: other.url, newVersion: true });
  const { closed } = await dialIn(arena, entered, arena.play);
  arena.hurry();
  const result = await arena.anyone.waitForTournament(id);
  expect([result.status, rowOf(result, "near").forfeits, gameRequests(other)]).toEqual(["finished", 0, 0]);
  await closed;
  await expect(dialIn(arena, entered)).rejects.toMatchObject({ status: 409 });
});
