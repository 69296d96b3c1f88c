import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { checkBot } from "../../src/check/check-bot.js";
import { firstLegal, replying, serve } from "./bots.js";

/** A board this small has few test positions, so a check of a slow bot is soon over. */
const SMALL = { rules: "3x2,connect3", seed: 1 };

const thinking = (ms) => replying((request) => sleep(ms, firstLegal(request)));
const verdicts = ({ findings }) => findings.map(({ severity, code }) => `${severity} ${code}`);

/** Works on one request at a time, however many connections there are. */
function queueing(handle) {
  let queue = Promise.resolve();
  return (...exchange) => (queue = queue.then(() => handle(...exchange)));
}

// Other systems wait longer for an acknowledgement, or not at all on loopback.
test.runIf(process.platform === "linux")(
  "headers and body sent apart, with Nagle on, are named as the stall",
  async () => {
    const apart = (request, response) => {
      const body = JSON.stringify(firstLegal(request));
      response.writeHead(200, { "content-length": body.length }).flushHeaders();
      response.end(body);
    };
    const report = await checkBot({ bot: (await serve(apart, { noDelay: false })).url, ...SMALL });
    expect([verdicts(report), report.passed]).toEqual([["warning nagle-stall"], true]);
  },
);

test("a bot that thinks for 45 ms, on several games at once, has no finding", async () => {
  const { url } = await serve(thinking(45));
  const report = await checkBot({ bot: { url, concurrency: 4 }, ...SMALL });
  expect(report.findings).toEqual([]);
  expect(report.protocol).toContainEqual(expect.objectContaining({ topic: "concurrency", asked: 24, failed: 0 }));
});

test("a server that takes requests in turn is warned of the wait", async () => {
  const { url } = await serve(queueing(thinking(40)));
  const report = await checkBot({ bot: { url, concurrency: 24 }, ...SMALL });
  expect([verdicts(report), report.passed]).toEqual([["warning concurrency"], true]);
});

test("a server that serves one connection at a time passes alone, and fails with company", async () => {
  let served;
  const { url } = await serve(async (request, response, { socket }) => {
    while (served && served !== socket && !served.destroyed && !socket.destroyed) await sleep(5);
    if (socket.destroyed) return;
    served = socket;
    response.end(JSON.stringify(firstLegal(request)));
  });
  const options = { ...SMALL, moveMs: 500, bankMs: 0 };
  expect(verdicts(await checkBot({ bot: url, ...options }))).toEqual([]);
  expect(verdicts(await checkBot({ bot: { url, concurrency: 2 }, ...options }))).toEqual(["error concurrency"]);
});

test("a global that overlapping games share is named", async () => {
  let current;
  const { url } = await serve(
    replying(async (request) => {
      current = request;
      await sleep(10);
      return firstLegal(current);
    }),
  );
  const { findings } = await checkBot({ bot: { url, concurrency: 4 }, seed: 1 });
  expect(findings).toMatchObject([{ code: "concurrency", fix: expect.stringContaining("share a variable") }]);
});

test("a bot that never answers late in a game fails on time, and is not asked much more", async () => {
  const answer = replying(firstLegal);
  const { url } = await serve((request, response) => request.moves.length < 5 && answer(request, response));
  const report = await checkBot({ bot: url, seed: 1, moveMs: 500, bankMs: 0 });
  expect(verdicts(report)).toEqual(["error timeout"]);
  expect(report.protocol.reduce((sum, { failed }) => sum + failed, 0)).toBe(2);
});

test("a bot that is always over the move time overdraws its bank, unless it watches the bank", async () => {
  // With 1 ms free and 21 moves to a game, this bank is gone at 30 ms a move.
  const options = { rules: "42x1,connect42", seed: 1, moveMs: 1, bankMs: 600 };
  // The replies that decide are slower still, since a busy machine's stalls are not counted.
  const careless = await serve(replying((request) => sleep(request.time.bankMs ? 80 : 250, firstLegal(request))));
  expect(verdicts(await checkBot({ bot: careless.url, ...options }))).toEqual(["error overdraws-bank"]);
  const careful = await serve(replying((request) => sleep(request.time.bankMs / 8, firstLegal(request))));
  expect(verdicts(await checkBot({ bot: careful.url, ...options }))).toEqual([]);
});

test("a cold start is waited for", async () => {
  let refusals = 2;
  const answer = replying(firstLegal);
  const { url } = await serve((request, response) =>
    refusals-- > 0 ? response.writeHead(503).end() : answer(request, response),
  );
  expect(await checkBot({ bot: url, ...SMALL })).toMatchObject({ passed: true, findings: [] });
});

test("an abort ends a check that is waiting for a reply", async () => {
  const controller = new AbortController();
  const { url } = await serve(() => controller.abort(new Error("enough")));
  await expect(checkBot({ bot: url, signal: controller.signal })).rejects.toThrow("enough");
});
