import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import pino from "pino";
import { expect, onTestFinished, test } from "vitest";
import { openArena } from "../../src/arena/arena.js";
import { openStore } from "../../src/store/open-store.js";
import { visit } from "../pages/support.js";
import { ADMIN_TOKEN, eventually, startArena } from "../support/arena.js";
import { anyLegal, firstLegal, startBot } from "../support/bots.js";
import { scratch } from "../support/cli.js";

const ADMIN = { role: "admin" };

async function arenaHere(options = {}) {
  const store = await openStore({ folder: scratch(), role: "owner" });
  const arena = await openArena(store, { log: pino({ level: "silent" }), ladder: false, analysis: false, ...options });
  onTestFinished(() => arena.stop().then(() => store.close()));
  const submit = (name, url, others) =>
    arena.bots.submit(ADMIN, { name, url, ...others }, new AbortController().signal);
  return { ...arena, submit };
}

test("an emptied field of a form means its default, and one that is no number is refused", async () => {
  const arena = await startArena({ args: ["--move-time", "700ms", "--bank", "900ms"] });
  const [first, second] = [await startBot(), await startBot()];
  await arena.admin.submit({ name: "alpha", url: first.url, concurrency: 3, gamesPerDay: 50 });
  const post = async (path, form) => (await visit(arena, path, { token: ADMIN_TOKEN, form })).status;
  for (const field of ["concurrency", "gamesPerDay"]) {
    for (const text of ["many", "NaN", "Infinity", "1.5"])
      expect(await post("/bots/alpha/manage", { [field]: text })).toBe(400);
  }
  expect(await post("/bots/alpha/manage", { url: second.url, concurrency: "", gamesPerDay: "" })).toBe(303);
  expect(await arena.admin.bot("alpha")).toMatchObject({ url: `${second.url}/`, concurrency: 1, gamesPerDay: null });
  expect(await post("/bots/alpha/manage", { noChallenges: "1" })).toBe(303);
  expect((await arena.admin.bot("alpha")).challenges).toBe(false);
  expect((await visit(arena, "/bots/alpha/manage", { token: ADMIN_TOKEN })).text).toMatch(/"noChallenges"[^>]*checked/);

  for (const field of ["games", "moveMs", "bankMs"])
    expect(await post("/tournaments/new", `bots=alpha&bots=random&${field}=x`)).toBe(400);
  expect(await post("/tournaments/new", "bots=alpha&bots=random&games=&moveMs=&bankMs=")).toBe(303);
  expect((await arena.admin.tournaments()).tournaments).toMatchObject([{ clock: { moveMs: 700, bankMs: 900 } }]);
});

test("a field of a change that is undefined keeps its value", async () => {
  const { bots, submit } = await arenaHere();
  const [first, second] = [await startBot(), await startBot()];
  const kept = { concurrency: 3, secret: "whsec_c2VjcmV0", gamesPerDay: 5, rules: ["5x4"] };
  await submit("alpha", first.url, kept);
  const blanks = Object.fromEntries(Object.keys(kept).map((name) => [name, undefined]));
  expect(await bots.change(ADMIN, "alpha", { ...blanks, url: second.url })).toMatchObject(kept);
  expect(second.seen.headers).toMatchObject([{ "webhook-signature": expect.any(String) }]);
});

/** Plays as a bot that thinks for ever from its second game on. */
function oneGame() {
  let first;
  return (request) => {
    if (!request.practice) first ??= request.gameId;
    return request.practice || request.gameId === first ? firstLegal(request) : undefined;
  };
}

test.each(["tournament", "ladder"])("a game of a %s that finds its slot filled is not charged", async (kind) => {
  const { engine, quota, roster, bots, tournaments, submit } = await arenaHere({
    ladder: kind === "ladder",
    moveMs: 60_000,
  });
  for (const { name } of roster.all) await bots.change(ADMIN, name, { rules: [], paused: name !== "random" });
  const stored = once(engine, "stored");
  await submit("alpha", (await startBot(oneGame())).url, { gamesPerDay: 10, rules: ["5x4"] });
  if (kind === "tournament") await tournaments.start(ADMIN, { bots: ["alpha", "random"], games: 2 });
  const [[game]] = await stored;
  const left = () => quota.gamesLeft(roster.named("alpha").id);
  // The ladder paid for both games of the pair at the start. The twin stands for the second.
  expect(left()).toBe(kind === "ladder" ? 8 : 9);
  engine.recorder.add({ ...game, id: randomUUID() });
  expect((await once(engine, "stored"))[1]).toEqual(["dropped"]);
  expect(left()).toBe(9);
});

test("a cancel keeps who was down, and a resume at once plays on", async () => {
  const { admin } = await startArena();
  let pauseMs = 50;
  const [slow, gone] = [await startBot((request) => sleep(pauseMs, anyLegal(request))), await startBot()];
  await admin.submit({ name: "slow", url: slow.url });
  await admin.submit({ name: "gone", url: gone.url });
  gone.stop();
  const { id } = await admin.startTournament({
    bots: ["slow", "gone", "random"],
    games: 100,
    onDown: "skip",
    wakeMs: 1500,
  });
  await eventually(async () => expect((await admin.tournament(id)).down).toHaveLength(1));
  for (let cancels = 0; cancels < 2; cancels++) {
    await admin.cancelTournament(id);
    expect(await admin.tournament(id)).toMatchObject({ status: "cancelled", down: [{ name: "gone" }] });
  }
  await Promise.all([1, 2, 3, 4].flatMap(() => [admin.resumeTournament(id), admin.cancelTournament(id)]));
  pauseMs = 0;
  await admin.resumeTournament(id);
  expect(await admin.waitForTournament(id)).toMatchObject({
    status: "incomplete",
    games: 100,
    down: [{ name: "gone" }],
  });
  expect(slow.seen.mostOpen).toBe(1);
});
