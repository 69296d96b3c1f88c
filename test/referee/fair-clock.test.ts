import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { playGame } from "../../src/index.js";
import { anyLegal, firstLegal, inGames, rawReply, readRequests, startBot, startRawBot } from "../support/bots.js";
import { scratch, startCli } from "../support/cli.js";
import { tournament } from "../support/tournament.js";

async function expectNoForfeit(bots, options) {
  const result = await tournament(bots, options);
  expect(result).toMatchObject({ status: "finished", unplayed: 0, forfeits: [] });
  return result;
}

test("an HTTP/1.0 bot, which ends its reply by closing, loses nothing", async () => {
  const old = await startRawBot((socket) =>
    readRequests(socket, (request) => socket.end(`HTTP/1.0 200 OK\r\n\r\n${JSON.stringify(anyLegal(request))}`)),
  );
  await expectNoForfeit([old.url, anyLegal], { games: 10 });
});

test("a 5 s cold start costs nothing, whether silent or behind a proxy's 503", async () => {
  const started = sleep(5000);
  let warm = false;
  void started.then(() => (warm = true));
  const silent = await startBot(async (request) => started.then(() => anyLegal(request)));
  const proxied = await startBot((request, response) =>
    warm ? anyLegal(request) : void response.writeHead(503).end(),
  );
  await expectNoForfeit([silent.url, proxied.url], { moveMs: 1000, bankMs: 0 });
  expect(silent.seen.requests.filter((request) => request.practice)).toHaveLength(1);
});

test.each([
  ["right after each reply", (socket, reply) => socket.end(reply)],
  [
    "when the next request comes",
    (socket, reply) => (socket.bytesWritten > 0 ? socket.destroy() : socket.write(reply)),
  ],
  ["with a reset", (socket, reply) => (socket.bytesWritten > 0 ? socket.resetAndDestroy() : socket.write(reply))],
])("a bot that closes kept-alive sockets %s loses nothing", async (_, answer) => {
  const bot = await startRawBot((socket) =>
    readRequests(socket, (request) => answer(socket, rawReply(anyLegal(request)))),
  );
  await expectNoForfeit([bot.url, anyLegal], { games: 20 });
});

test("closing a socket buys no thinking time", async () => {
  const bot = await startRawBot((socket) =>
    readRequests(socket, async (request) => {
      if (socket.bytesWritten === 0) socket.write(rawReply(firstLegal(request)));
      else await sleep(600).then(() => socket.destroy());
    }),
  );
  const { record } = await playGame({ red: bot.url, yellow: () => ({ resign: true }), moveMs: 5000 });
  // 350 ms, less whatever the referee was stalled for.
  expect(record.moves[0].ms).toBeGreaterThan(20);
  expect(record.moves[0].ms).toBeLessThan(590);
});

test("a single-threaded server, which serves one socket until it closes, loses nothing in a field of 8", async () => {
  const queue = [];
  const serveFirst = () => queue[0] && readRequests(queue[0], (request) => queue[0].write(rawReply(anyLegal(request))));
  const single = await startRawBot((socket) => {
    if (queue.push(socket) === 1) serveFirst();
    socket.on("close", () => queue[0] === socket && queue.shift() && serveFirst());
  });
  const others = await Promise.all(Array.from({ length: 6 }, () => startBot()));
  const { games } = await expectNoForfeit([single.url, `twin=${single.url}`, ...others.map(({ url }) => url)], {
    games: 4,
  });
  expect(games).toBe(112);
});

test("a bot is in as many games as its concurrency, counted over the names that share its URL", async () => {
  const slowly = (request) => sleep(2, anyLegal(request));
  const [shared, other] = await Promise.all([startBot(slowly), startBot(slowly)]);
  const bots = [`a=${shared.url}`, `b=${shared.url}`, { url: other.url, concurrency: 16 }];
  await expectNoForfeit(bots, { games: 12, concurrency: 3 });
  expect(shared.seen.mostOpen).toBe(3);
  expect(shared.seen.connections).toBe(3);
});

test("time beyond the move time comes out of the bank, until it is overdrawn", async () => {
  const slow = await startBot(inGames((request) => sleep(300, request.legalMoves[request.moves.length % 7])));
  const { record, evidence } = await playGame({
    red: slow.url,
    yellow: anyLegal,
    rules: "7x6,connect9",
    moveMs: 50,
    bankMs: 600,
  });
  expect(record).toMatchObject({ result: "0-1", termination: "timeout" });
  const times = slow.seen.requests.slice(1).map((request) => request.time);
  expect(times[0]).toEqual({ moveMs: 50, bankMs: 600, lastMs: null });
  expect(times[1].lastMs).toBe(record.moves[0].ms);
  expect(Math.abs(times[1].bankMs - (650 - record.moves[0].ms))).toBeLessThan(1.1);
  expect(evidence.elapsedMs).toBeGreaterThanOrEqual(50 + times.at(-1).bankMs - 0.1);
});

test("one slow reply costs one game, and the bot is woken before its next", async () => {
  const bot = await startBot(inGames((request) => (bot.seen.requests.length > 2 ? anyLegal(request) : undefined)));
  const { row } = await tournament([`alpha=${bot.url}`, anyLegal], { games: 10, moveMs: 500, bankMs: 0 });
  expect(row("alpha")).toMatchObject({ games: 10, forfeits: 1 });
  expect(bot.seen.requests.slice(0, 4).map((request) => request.practice)).toEqual([true, false, true, false]);
});

test("no bot loses while the referee is stopped for 5 s, even if its connection dies meanwhile", async () => {
  const thinking = (request) => sleep(15, anyLegal(request));
  let stopped = false;
  const bots = await Promise.all([
    startBot(thinking),
    startBot(thinking),
    startBot(async (request, response) => {
      const reply = await thinking(request);
      if (!stopped) return reply;
      response.write("{", () => response.socket.destroy());
    }),
  ]);
  const flags = "--games 12 --concurrency 8 --move-time 2s --bank 0 --openings random --analysis-time 0 --json".split(
    " ",
  );
  const run = startCli(["tournament", ...bots.map(({ url }) => url), ...flags, "--out", scratch()]);
  while (bots[2].seen.requests.length < 20 || bots[2].seen.open === 0) await sleep(1);
  run.child.kill("SIGSTOP");
  stopped = true;
  await sleep(5000);
  stopped = false;
  run.child.kill("SIGCONT");
  const { code, stdout } = await run.done;
  expect(JSON.parse(stdout)).toMatchObject({ games: 36, forfeits: [] });
  expect(code).toBe(0);
});
