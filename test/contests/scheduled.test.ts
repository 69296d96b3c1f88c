import { expect, test } from "vitest";
import { tournamentSchema } from "../../protocol/results.js";
import { startTime } from "../../src/cli/options.js";
import { visit } from "../pages/support.js";
import { ADMIN_TOKEN } from "../support/arena.js";
import { startBot } from "../support/bots.js";
import { cli } from "../support/cli.js";
import { arenaWith, gameRequests, inAnHour, inMs, refusal, restarted, rowOf } from "./support.js";

const namesIn = ({ entries }) => entries.map(({ name }) => name);

test("owners enter and withdraw until the start, which takes each bot as it is then", async () => {
  const { admin, anyone, a, b, c, d, hurry } = await arenaWith("a", "b", "c", "d");
  hurry();
  const { id, status } = await admin.startTournament({ startAt: inAnHour(), open: true, games: 2 });
  expect(status).toBe("scheduled");
  await expect(anyone.enter(id, "a")).rejects.toMatchObject(refusal(401));
  await expect(b.owner.enter(id, "a")).rejects.toMatchObject(refusal(403));
  await Promise.all([a.owner.enter(id, "a"), a.owner.enter(id, "A")]);
  for (const [name, { owner }] of Object.entries({ b, c, d })) await owner.enter(id, name);
  await expect(b.owner.withdraw(id, "c")).rejects.toMatchObject(refusal(403));
  await c.owner.withdraw(id, "c");
  await c.owner.withdraw(id, "c");
  const before = tournamentSchema.parse(await anyone.tournament(id));
  expect(before).toMatchObject({ status: "scheduled", open: true, onDown: "forfeit", rated: true, seed: "" });
  expect(namesIn(before)).toEqual(["a", "b", "d"]);

  const newer = await startBot();
  await a.owner.changeBot("a", { url: newer.url, newVersion: true });
  await d.owner.retire("d");
  expect(namesIn(await anyone.tournament(id))).toEqual(["a", "b"]);
  await expect(a.owner.startTournamentNow(id)).rejects.toMatchObject(refusal(403));
  await admin.startTournamentNow(id);
  for (const late of [() => c.owner.enter(id, "c"), () => b.owner.withdraw(id, "b")])
    await expect(late()).rejects.toMatchObject(refusal(409, "has started"));
  const after = await anyone.waitForTournament(id);
  expect(after).toMatchObject({ status: "finished", games: 2 });
  expect([namesIn(after), rowOf(after, "a").version, gameRequests(a)]).toEqual([["a", "b"], 2, 0]);
});

test("a tournament's page offers a download only once it has games", async () => {
  const arena = await arenaWith();
  const { id } = await arena.admin.startTournament({ startAt: inAnHour(), games: 2, bots: ["greedy", "random"] });
  expect((await visit(arena, `/tournaments/${id}`)).text).not.toContain("Download all");
  await arena.admin.startTournamentNow(id);
  await arena.admin.waitForTournament(id);
  expect((await visit(arena, `/tournaments/${id}`)).text).toContain("Download all");
});

test("a tournament starts by itself after a restart, and one with too few bots is called off", async () => {
  const first = await arenaWith("a");
  first.hurry();
  const request = { startAt: inMs(12_000), open: true, games: 2, bots: ["random"] };
  const { id } = await first.admin.startTournament(request);
  await first.a.owner.enter(id, "a");
  const lonely = await first.admin.startTournament(request);
  const later = await first.admin.startTournament({ startAt: inAnHour(), bots: ["a", "random"] });
  const { admin } = await restarted(first);
  const { status, games, startedAt } = await admin.waitForTournament(id);
  expect([status, games, startedAt >= request.startAt]).toEqual(["finished", 2, true]);
  expect(await admin.waitForTournament(lonely.id)).toMatchObject({ status: "cancelled", cancelledBy: "arena" });
  await expect(admin.resumeTournament(lonely.id)).rejects.toMatchObject(refusal(409, "too few"));
  expect(await admin.tournament(later.id)).toMatchObject({ status: "scheduled", games: 0 });
});

test("what cannot be scheduled is refused with its cause", async () => {
  const { admin, a, b } = await arenaWith("a", "b");
  const bots = ["a", "random"];
  for (const [request, words] of [
    [{ open: true }, "needs a start time"],
    [{ startAt: "2030-06-01T18:00" }, "with its zone"],
    [{ startAt: inMs(-600_000) }, "has passed"],
    [{ startAt: inMs(400 * 86_400_000) }, "365 days"],
    [{ startAt: inAnHour(), open: true, sprt: [0, 20] }, "cannot be open"],
    [{ startAt: inAnHour(), bots: [] }, "from 2"],
  ])
    await expect(admin.startTournament({ bots, ...request })).rejects.toMatchObject(refusal(400, words));

  const closed = await a.owner.startTournament({ bots, startAt: inAnHour() });
  await expect(b.owner.enter(closed.id, "b")).rejects.toMatchObject(refusal(409, "not open"));
  const { id } = await a.owner.startTournament({ bots, startAt: inAnHour(), open: true, games: 1000 });
  await expect(a.owner.startTournament({ bots })).rejects.toMatchObject(refusal(429));
  await expect(b.owner.enter(id, "b")).rejects.toMatchObject(refusal(400, "limited to games"));
  await expect(a.owner.withdraw(id, "a")).rejects.toMatchObject(refusal(409, "cannot do without"));
  await a.owner.cancelTournament(id);
  await expect(b.owner.enter(id, "b")).rejects.toMatchObject(refusal(409, "cancelled"));
  expect(await a.owner.resumeTournament(id)).toMatchObject({ status: "scheduled" });
});

test("an owner cannot resume what the admin cancelled, even by cancelling it again", async () => {
  const { admin, a } = await arenaWith("a");
  const { id } = await a.owner.startTournament({ bots: ["a", "random"], games: 100 });
  await admin.cancelTournament(id);
  await a.owner.cancelTournament(id);
  await expect(a.owner.resumeTournament(id)).rejects.toMatchObject(refusal(403, "only the admin"));
  await admin.resumeTournament(id);
  await a.owner.cancelTournament(id);
  expect(await a.owner.resumeTournament(id)).toMatchObject({ status: "running" });
});

test("the commands schedule a tournament, and enter a bot with the token that submit kept", async () => {
  const { url, anyone } = await arenaWith();
  const run = (...args) => cli([...args, "--server", url]);
  const { stdout } = await run("tournament", "random", "--start-at", "1h", "--open", "--token", ADMIN_TOKEN);
  const id = stdout.trim();
  await run("submit", "mine", (await startBot()).url, "--author", "Ada", "--description", "Plays at random.");
  expect(await anyone.bot("mine")).toMatchObject({ author: "Ada", description: "Plays at random." });
  expect(await run("enter", "mine", id)).toMatchObject({ code: 0, stderr: expect.stringContaining("is entered") });
  expect(namesIn(await anyone.tournament(id))).toEqual(["random", "mine"]);
  await run("enter", "mine", id, "--withdraw");
  expect(namesIn(await anyone.tournament(id))).toEqual(["random"]);
  expect(await cli(["tournament", "random", "greedy", "--start-at", "1h"])).toMatchObject({ code: 2 });
});

test("a start time is local unless it has a zone, and a day that does not exist is refused", () => {
  expect(startTime("2030-06-01 18:00")).toBe(new Date(2030, 5, 1, 18).toISOString());
  expect(startTime("2030-06-01T18:00+02:00")).toBe("2030-06-01T16:00:00.000Z");
  for (const text of ["2030-02-30 18:00", "2030-06-01", "tomorrow", "18:00"]) expect(() => startTime(text)).toThrow();
});
