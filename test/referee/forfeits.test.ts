import { Readable } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { anyLegal, deadUrl, firstLegal, inGames, startBot } from "../support/bots.js";
import { tournament } from "../support/tournament.js";

function* megabytes(count) {
  for (let sent = 0; sent < count; sent++) yield Buffer.alloc(2 ** 20, " ");
}

function drip(_, response) {
  const timer = setInterval(() => response.write(" "), 20);
  response.on("close", () => clearInterval(timer));
}

const raw = (text) => (_, response) => void response.socket.end(text);

const MISBEHAVIOURS = {
  hangs: [() => undefined, "timeout", "timeout"],
  drips: [drip, "timeout", "timeout"],
  floods: [(_, response) => void Readable.from(megabytes(100)).pipe(response), "invalid-reply", "too-large"],
  html: [(_, response) => void response.end("<html>Tunnel not found</html>"), "invalid-reply", "not-json"],
  empty: [(_, response) => void response.writeHead(204).end(), "invalid-reply", "not-json"],
  crashes: [(_, response) => void response.writeHead(500).end('{"column":3}'), "invalid-reply", "bad-status"],
  redirects: [(_, response) => void response.writeHead(307, { location: "/next" }).end(), "invalid-reply", "redirect"],
  string: [() => ({ column: "3" }), "invalid-reply", "wrong-type"],
  fraction: [() => ({ column: 2.5 }), "invalid-reply", "wrong-type"],
  number: [() => 3, "invalid-reply", "no-move"],
  garbage: [raw("column 3\r\n\r\n"), "invalid-reply", "not-http"],
  twoLengths: [raw("HTTP/1.1 200 OK\r\nContent-Length: 2\r\nContent-Length: 3\r\n\r\n{}"), "invalid-reply", "not-http"],
  continues: [raw("HTTP/1.1 100 Continue\r\n\r\n"), "unreachable", "broken"],
  outside: [() => ({ column: 7 }), "illegal-move", "off-board"],
  resets: [(_, response) => void response.socket.resetAndDestroy(), "unreachable", "broken"],
};

test("each misbehaving bot gets its ending with the evidence, and harms no other game", async () => {
  const steady = await Promise.all([startBot(), startBot()]);
  const bad = await Promise.all(Object.values(MISBEHAVIOURS).map(([play]) => startBot(inGames(play))));
  const names = Object.keys(MISBEHAVIOURS);
  const bots = [
    { name: "alpha", url: steady[0].url, concurrency: 16 },
    `beta=${steady[1].url}`,
    ...bad.map(({ url }, at) => `${names[at]}=${url}`),
  ];
  const { status, row, forfeits, records } = await tournament(bots, {
    gauntlet: true,
    games: 4,
    moveMs: 400,
    bankMs: 200,
  });

  expect(status).toBe("finished");
  expect([row("alpha").forfeits, row("beta").forfeits]).toEqual([0, 0]);
  for (const [name, [, termination, code]] of Object.entries(MISBEHAVIOURS)) {
    expect(
      forfeits.filter((group) => group.name === name),
      name,
    ).toMatchObject([{ count: 4, evidence: { termination, code } }]);
    const endings = records
      .filter(({ red, yellow }) => red === name || yellow === name)
      .map((game) => game.termination);
    expect(endings, name).toEqual(Array(4).fill(termination));
  }
  const { evidence } = forfeits.find(({ name }) => name === "html");
  expect(evidence).toMatchObject({
    status: 200,
    body: "<html>Tunnel not found</html>",
    fix: expect.stringContaining("JSON"),
  });
  expect(JSON.parse(evidence.request)).toMatchObject({ type: "move", practice: false });
  expect(bad[names.indexOf("redirects")].seen.paths).not.toContain("/next");
});

test("a full column is an illegal move, after which no practice request is needed", async () => {
  const stubborn = await startBot(() => ({ column: 0 }));
  const { records, forfeits } = await tournament([`stubborn=${stubborn.url}`, firstLegal], {
    openings: "none",
    games: 4,
  });
  expect(records.filter((game) => game.termination === "illegal-move" && game.red === "stubborn")).toHaveLength(2);
  expect(forfeits[0].evidence).toMatchObject({ code: "column-full", cause: "Column 0 is full." });
  expect(stubborn.seen.requests.filter((request) => request.practice)).toHaveLength(1);
});

async function dyingBot(afterRequests) {
  const bot = await startBot((request) => (bot.seen.requests.length > afterRequests ? bot.stop() : anyLegal(request)));
  return bot;
}

test("a bot that dies loses the game in play, and a resumed run plays the rest", async () => {
  const dying = await dyingBot(30);
  const bots = [`dying=${dying.url}`, anyLegal, firstLegal];
  const first = await tournament(bots, { games: 20, wakeMs: 300 });
  expect(first).toMatchObject({ status: "incomplete", down: [{ name: "dying", evidence: { code: "refused" } }] });
  expect(first.row("dying")).toMatchObject({ forfeits: 1, unplayed: first.unplayed });
  expect(first.games + first.unplayed).toBe(60);
  expect(first.records.filter(({ red, yellow }) => red !== "dying" && yellow !== "dying")).toHaveLength(20);

  await startBot(anyLegal, { port: dying.port });
  const second = await tournament(bots, { games: 20, out: first.out });
  expect(second).toMatchObject({ status: "finished", games: 60, unplayed: 0, rankedBy: "points" });
  expect(second.row("dying").forfeits).toBe(1);
});

test("bots that are down at the start stop the run, all named at once", async () => {
  const failing = await startBot((_, response) => void response.writeHead(404).end());
  const result = await tournament([`gone=${await deadUrl()}`, `lost=${failing.url}`, anyLegal, firstLegal], {
    wakeMs: 200,
  });
  expect(result).toMatchObject({ status: "incomplete", games: 0, unplayed: 12 });
  expect(result.down.map(({ name, evidence }) => `${name} ${evidence.code}`).sort()).toEqual([
    "gone refused",
    "lost not-found",
  ]);
});

test.each([
  ["skip", { status: "incomplete", games: 2, unplayed: 4 }, 0],
  ["forfeit", { status: "finished", games: 6, unplayed: 0 }, 4],
])("on-down %s goes on", async (onDown, expected, forfeits) => {
  const result = await tournament([`gone=${await deadUrl()}`, anyLegal, firstLegal], { wakeMs: 100, onDown });
  expect(result).toMatchObject(expected);
  expect(result.row("gone")).toMatchObject({ forfeits, losses: forfeits, wins: 0 });
  expect(result.records.filter((game) => game.termination === "unreachable")).toHaveLength(forfeits);
});

test("a bot whose wakes after forfeits add up to three wake times is down", async () => {
  const flaky = await startBot(async (request) => (request.practice ? sleep(250, firstLegal(request)) : {}));
  const { down, games, status } = await tournament([`flaky=${flaky.url}`, anyLegal], { games: 40, wakeMs: 500 });
  expect({ status, down }).toMatchObject({
    status: "incomplete",
    down: [{ name: "flaky", evidence: { code: "unsteady" } }],
  });
  expect(games).toBeLessThan(30);
});

test("a function that throws, hangs or blocks forfeits like any bot", async () => {
  const block = () => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 400) && 3;
  const bots = [
    { name: "throws", play: inGames(() => JSON.parse("{")) },
    { name: "hangs", play: inGames(() => new Promise(() => {})) },
    { name: "blocks", play: inGames(block) },
  ];
  const { forfeits } = await tournament([anyLegal, ...bots], { gauntlet: true, moveMs: 300, bankMs: 0 });
  expect(forfeits.map(({ name, count, evidence }) => [name, count, evidence.code])).toEqual([
    ["throws", 2, "crashed"],
    ["hangs", 2, "timeout"],
    ["blocks", 2, "timeout"],
  ]);
});
