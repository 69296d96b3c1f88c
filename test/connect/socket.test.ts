import { once } from "node:events";
import { request as httpRequest } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { stayConnected } from "../../src/cli/connect/dial.js";
import { eventually, startArena } from "../support/arena.js";
import { firstLegal, startBot } from "../support/bots.js";
import { dialIn, untilStatus } from "../support/socket-bots.js";

async function play({ admin }, name, settings = {}) {
  const { id } = await admin.startTournament({
    bots: [name, "random"],
    rules: "5x4",
    openings: "random",
    games: 2,
    ...settings,
  });
  return admin.waitForTournament(id);
}

const forfeitsOf = async ({ admin }, name) => (await admin.forfeits(name)).forfeits.map(({ evidence }) => evidence);

test("a bot with no URL is offline until it passes its practice request, and only its own token connects it", async () => {
  const arena = await startArena({ args: ["--allow-bots", "127.0.0.1"] });
  const [mine, other] = await Promise.all(["my bot", "other"].map((name) => arena.anyone.submit({ name })));
  expect(mine.bot).toMatchObject({ status: "offline", outage: { code: "not-connected" } });
  expect(mine.bot).not.toHaveProperty("url");
  for (const [token, status] of [
    [undefined, 401],
    ["c4bot_unknown", 401],
    [other.token, 403],
  ])
    await expect(dialIn(arena, { ...mine, token })).rejects.toMatchObject({ status });
  const headers = { authorization: `Bearer ${mine.token}` };
  expect((await fetch(`${arena.url}/api/v1/bots/my bot/socket`, { headers })).status).toBe(426);

  const wrong = await dialIn(arena, mine, () => ({ column: 99 }));
  await eventually(async () =>
    expect(await arena.admin.bot("my bot")).toMatchObject({ status: "offline", outage: { code: "off-board" } }),
  );
  const right = await dialIn(arena, mine, (request) => ({ ...firstLegal(request), notifyEnd: true }));
  expect(await wrong.closed).toBe(4000);
  await untilStatus(arena, "my bot", "online");
  expect(await play(arena, "my bot")).toMatchObject({
    status: "finished",
    games: 2,
    standings: Array(2).fill({ forfeits: 0 }),
  });
  expect(right.frames[0]).toMatchObject({ id: expect.any(Number), request: { practice: true } });
  expect(right.frames.filter(({ id }) => !id)).toEqual(
    Array(2).fill({ request: expect.objectContaining({ type: "end" }) }),
  );

  const { token } = await arena.as(mine.token).rotateToken("my bot");
  expect(await right.closed).toBe(4001);
  await untilStatus(arena, "my bot", "offline");
  const dialling = { server: arena.url, name: "my bot", token: mine.token, signal: new AbortController().signal };
  await expect(stayConnected(dialling)).rejects.toThrow("does not know that token");
  const again = await dialIn(arena, { ...mine, token });
  expect(await arena.as(token).changeBot("my bot", { url: (await startBot()).url })).toMatchObject({
    status: "online",
  });
  expect(await again.closed).toBe(4001);
  await expect(dialIn(arena, { ...mine, token })).rejects.toMatchObject({ status: 409 });
  expect(await arena.as(token).changeBot("my bot", { url: null })).toMatchObject({ status: "offline" });

  // Java's client offers HTTP/2 in this way, and its body must still be read.
  const upgrade = { connection: "Upgrade", upgrade: "h2c", "content-type": "application/json" };
  const offer = httpRequest(`${arena.url}/api/v1/bots`, { method: "POST", headers: upgrade }).end('{"name":"java"}');
  expect((await once(offer, "response"))[0].resume().statusCode).toBe(201);
});

test("an open request comes again after a drop, with the clock running, and a bot away between games loses nothing", async () => {
  const arena = await startArena();
  const mine = await arena.anyone.submit({ name: "mine" });
  let cut;
  const first = await dialIn(arena, mine, (request, id, socket) => {
    if (request.practice) return firstLegal(request);
    cut = { id, request };
    socket.terminate();
    return undefined;
  });
  const playing = play(arena, "mine", { games: 4, bankMs: 20_000 });
  await first.closed;
  await sleep(1000);
  // It resigns and hangs up at once, so the next game finds it gone.
  const second = await dialIn(arena, mine, (request, id, socket) => {
    if (request.practice || id === cut.id) return firstLegal(request);
    socket.send(JSON.stringify({ id, reply: { resign: true } }));
    socket.send('{"leave":true}');
    return undefined;
  });
  expect(await second.closed).toBe(1000);
  await untilStatus(arena, "mine", "offline");
  await dialIn(arena, mine);
  expect(await playing).toMatchObject({ status: "finished", games: 4 });
  expect(second.frames[0]).toEqual(cut);
  expect(second.frames[1].request.time.lastMs).toBeGreaterThan(100);
  expect((await forfeitsOf(arena, "mine")).length).toBe(0);
});

test("each bad frame forfeits with its evidence, and a flood is cut off", async () => {
  const arena = await startArena();
  const faults = {
    "off-board": (id) => JSON.stringify({ id, reply: { column: 99 } }),
    "no-reply": (id) => JSON.stringify({ id, column: 1 }),
    "no-id": () => '{"reply":{"column":1}}',
    "not-json": () => "column 1",
    "bot-failed": (id) => JSON.stringify({ id, error: "It threw." }),
    timeout: (id) => JSON.stringify({ id: id - 1, reply: { column: 1 } }),
    "too-large": () => "x".repeat(300_000),
    disconnected: () => undefined,
  };
  for (const [code, frameFor] of Object.entries(faults)) {
    const bot = await arena.anyone.submit({ name: code });
    const misbehave = (request, id, socket) =>
      request.practice ? firstLegal(request) : void (frameFor(id) ? socket.send(frameFor(id)) : socket.terminate());
    await dialIn(arena, bot, misbehave);
    await arena.admin.startTournament({ bots: [code, "random"], games: 2, moveMs: 2000, bankMs: 0 });
  }
  for (const code of Object.keys(faults)) {
    const evidence = await eventually(
      async () => (await forfeitsOf(arena, code)).at(-1) ?? Promise.reject(new Error(code)),
    );
    expect(evidence).toMatchObject({ code, request: expect.stringContaining('"legalMoves"') });
  }
  expect((await forfeitsOf(arena, "bot-failed"))[0].body).toBe("It threw.");

  const { socket, closed } = await dialIn(arena, await arena.anyone.submit({ name: "chatty" }));
  for (let count = 0; count < 300; count++) socket.send("{}");
  expect(await closed).toBe(1008);
});

test("replies may come in any order, and the arena's stop forfeits nobody", async () => {
  const arena = await startArena();
  const mine = await arena.anyone.submit({ name: "mine", concurrency: 3 });
  const held = [];
  const { closed } = await dialIn(arena, mine, (request) =>
    request.practice ? firstLegal(request) : new Promise((resolve) => held.push(() => resolve(firstLegal(request)))),
  );
  const { id } = await arena.admin.startTournament({ bots: ["mine", "random"], games: 6, bankMs: 30_000 });
  await eventually(() => expect(held).toHaveLength(3));
  for (const answer of held.splice(0).reverse()) answer();
  await eventually(() => expect(held).toHaveLength(3));
  arena.child.kill("SIGTERM");
  expect(await closed).toBe(1001);
  expect((await arena.done).code).toBe(0);

  const restarted = await startArena({ data: arena.data });
  await dialIn(restarted, mine);
  expect(await restarted.admin.waitForTournament(id)).toMatchObject({
    status: "finished",
    games: 6,
    standings: Array(2).fill({ forfeits: 0 }),
  });
});

test("the pages take a bot with no URL, and show how to connect it", async () => {
  const arena = await startArena();
  const submitted = await fetch(`${arena.url}/submit`, {
    method: "POST",
    body: new URLSearchParams({ name: "mine", url: "", urlShown: "1", rules: "7x6" }),
    headers: { origin: arena.url },
    redirect: "manual",
  });
  const cookie = submitted.headers
    .getSetCookie()
    .map((line) => line.split(";")[0])
    .join("; ");
  const read = async (path) => (await fetch(arena.url + path, { headers: { cookie } })).text();
  expect(await read(submitted.headers.get("location"))).toMatch(
    new RegExp(`c4arena connect &quot;mine&quot; ./bot.py --server ${arena.url} --token c4bot_`),
  );
  const manage = await read("/bots/mine/manage");
  expect(manage).toContain("The bot is not connected.");
  expect(manage).not.toContain("socket:");
  expect(await (await fetch(`${arena.url}/write-a-bot?language=C%2B%2B`)).text()).toContain(
    `c4arena connect my-bot ./bot.cpp --server ${arena.url}`,
  );
  await expect(arena.anyone.submit({ name: "home", url: (await startBot()).url })).rejects.toThrow("c4arena connect");
});
