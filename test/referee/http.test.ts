import { once } from "node:events";
import { createServer as createHttp2Server } from "node:http2";
import { setTimeout as sleep } from "node:timers/promises";
import { createServer as createTlsServer } from "node:tls";
import { brotliCompressSync, deflateSync, gzipSync } from "node:zlib";
import { expect, onTestFinished, test, vi } from "vitest";
import { parseBotUrl } from "../../protocol/bot-url.js";
import { checkBot } from "../../src/index.js";
import { readBotSpecs } from "../../src/players/bot-specs.js";
import { addressGuard, guardedConnector } from "../../src/players/http/address-guard.js";
import { ConnectionPool } from "../../src/players/http/connection-pool.js";
import { HttpPlayer } from "../../src/players/http/http-player.js";
import { practiceQuestion, wake } from "../../src/referee/wake.js";
import { deadUrl, firstLegal, rawReply, readRequests, startBot, startRawBot } from "../support/bots.js";

const clock = { moveMs: 1000, bankMs: 0 };
const MOVE = '{"column":3}';

function playerAt(url, connector = undefined) {
  const pool = new ConnectionPool(connector);
  onTestFinished(() => pool.close());
  return new HttpPlayer(pool, parseBotUrl(url));
}
const ask = (player, rules = "7x6") => player.move(practiceQuestion(rules, clock, 5000));
const answering = (status, headers = {}, body = undefined) =>
  startBot((_, response) => void response.writeHead(status, headers).end(body));

async function listening(server) {
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  return `127.0.0.1:${server.address().port}`;
}

const CONTINUE = "HTTP/1.1 100 Continue\r\n\r\n";

test.each([
  CONTINUE,
  "HTTP/1.0 100\r\nServer: old\r\n\r\n",
  "HTTP/1.1 102 Processing\r\n\r\n",
  `${CONTINUE}HTTP/1.1 103 Early Hints\r\nLink: </a>\r\n\r\n${CONTINUE}HTTP/1.1 199 Other\r\n\r\n`,
])("the interim reply %j is skipped, however it is split", async (interim) => {
  const whole = interim + rawReply({ column: 3 });
  let splitAt = 0;
  const bot = await startRawBot((socket) =>
    readRequests(socket.setNoDelay(), async () => {
      socket.write(whole.slice(0, splitAt));
      await sleep(2);
      socket.write(whole.slice(splitAt));
    }),
  );
  const player = playerAt(bot.url);
  for (; splitAt < interim.length + 15; splitAt++) expect(await ask(player)).toMatchObject({ choice: 3 });
  expect(bot.sockets.size).toBe(1);
});

test.each([
  ["a switch of protocols", "HTTP/1.1 101 Switching\r\nConnection: upgrade\r\nUpgrade: websocket\r\n\r\n"],
  ["a flood of interim replies", CONTINUE.repeat(5000)],
  ["an interim reply without end", `HTTP/1.1 100 Continue\r\nX: ${"x".repeat(100_000)}`],
])("%s is refused before the clock runs out", async (_, reply) => {
  const bot = await startRawBot((socket) => readRequests(socket, () => socket.write(reply)));
  expect(await ask(playerAt(bot.url))).toMatchObject({ evidence: { code: "not-http" } });
});

test.each([
  ["gzip", gzipSync(MOVE), { choice: 3 }],
  ["deflate", deflateSync(MOVE), { choice: 3 }],
  ["br", brotliCompressSync(MOVE), { choice: 3 }],
  ["utf-8", MOVE, { choice: 3 }],
  ["gzip", MOVE, { choice: 3 }],
  ["gzip", gzipSync(MOVE.padEnd(10_000_000)), { evidence: { code: "too-large" } }],
  ["zstd", Buffer.from("28b52ffd", "hex"), { evidence: { code: "compressed" } }],
])("no compression is asked for, and a reply marked %s is judged by its content", async (encoding, body, verdict) => {
  const bot = await answering(200, { "content-encoding": encoding }, body);
  expect(await ask(playerAt(bot.url))).toMatchObject(verdict);
  expect(bot.seen.headers[0]["accept-encoding"]).toBe("identity");
});

test.each([408, 421, 425])("status %i is asked again on a new connection, once", async (status) => {
  const bot = await startRawBot((socket) =>
    readRequests(socket, () =>
      socket.write(
        socket.bytesWritten ? `HTTP/1.1 ${status} No\r\nContent-Length: 0\r\n\r\n` : rawReply({ column: 3 }),
      ),
    ),
  );
  const player = playerAt(bot.url);
  for (let move = 0; move < 4; move++) expect(await ask(player)).toMatchObject({ choice: 3 });

  const stubborn = await answering(status);
  expect(await ask(playerAt(stubborn.url))).toMatchObject({ evidence: { code: "not-taken", status } });
  expect(stubborn.seen).toMatchObject({ connections: 2, requests: { length: 2 } });
});

test.each([429, 502, 503, 504, 520, 521, 522, 523, 524, 530])("status %i gets the whole wake time", async (status) => {
  const bot = await startBot((request, response) =>
    bot.seen.requests.length > 2 ? firstLegal(request) : void response.writeHead(status).end(),
  );
  const terms = { rules: "7x6", clock, wakeTime: { wakeMs: 20_000, retryMs: 0 } };
  expect((await wake(playerAt(bot.url), terms)).evidence).toBeUndefined();
});

const urlOf = async (bot) => (await bot).url;
const kaggleServer = () =>
  urlOf(startBot(({ action }) => (action === "act" ? { error: "One agent must be provided." } : ["connectx"])));

test.each([
  ["a rate limit", () => urlOf(answering(429)), "rate-limited", /limits requests/],
  ["a proxy whose origin is down", () => urlOf(answering(521)), "unavailable", /proxy or tunnel/],
  ["a proxy that distrusts its origin", () => urlOf(answering(526)), "proxy-tls", /bot's certificate/],
  ["a limit on requests", () => urlOf(answering(413)), "request-refused", /size of a request/],
  ["a redirect", () => urlOf(answering(308, { location: "/move/" })), "redirect", /http:\/\/127\.0\.0\.1:\d+\/move\/ /],
  ["a redirect to nowhere", () => urlOf(answering(302)), "bad-status", /status 200/],
  ["status 505", () => urlOf(answering(505)), "http-version", /HTTP\/1\.1/],
  ["HTTP/2 in the clear", async () => `http://${await listening(createHttp2Server())}`, "http-version", /HTTP\/1\.1/],
  [
    "only HTTP/2 over TLS",
    async () => `https://${await listening(createTlsServer({ ALPNProtocols: ["h2"] }))}`,
    "http-version",
    /HTTP\/1\.1/,
  ],
  ["https without TLS", async () => (await urlOf(startBot())).replace("http", "https"), "tls", /Use http:\/\//],
  [
    "Kaggle's server with no agent",
    async () => `kaggle+${await kaggleServer()}`,
    "no-agent",
    /agents\[\].*never expose/,
  ],
])("the referee and the checker give the right advice for %s", async (_, start, code, fix) => {
  const url = await start();
  const advice = { code, fix: expect.stringMatching(fix) };
  expect(await ask(playerAt(url))).toMatchObject({ evidence: advice });
  expect((await checkBot({ bot: url, wakeMs: 300, seed: 1 })).findings).toMatchObject([advice]);
});

test("the checker knows Kaggle's server under a bare URL", async () => {
  const { findings } = await checkBot({ bot: await kaggleServer(), seed: 1 });
  expect(findings).toMatchObject([{ code: "kaggle-agent", fix: expect.stringMatching(/kaggle\+.*agents\[\]/) }]);
});

test("a redirect's target is in no public text, and is kept from a stranger whose URL is not public", async () => {
  const { url } = await answering(302, { location: "/secret" });
  expect((await ask(playerAt(url))).evidence.cause).not.toContain("secret");
  const { evidence } = await ask(playerAt(url, guardedConnector(addressGuard(["127.0.0.1"]))));
  expect(evidence.code).toBe("redirect");
  expect(JSON.stringify(evidence)).not.toContain("secret");
});

test.each([{ column: 1 }, {}, 3])("the advice for the reply %j in 3D has a slice", async (reply) => {
  const { url } = await startBot(() => reply);
  expect((await ask(playerAt(url), "3d")).evidence.fix).toContain('"slice":1');
});

test.each(["a/b=http://bot.test/?x=1", "a:b=greedy", "a=b=kaggle+https://bot.test"])("%s has a bad name", (spec) => {
  expect(() => readBotSpecs([spec], "7x6")).toThrow(/^Bot 1 \(a.b\): its name must be[^\n]*$/);
});

test("an equals sign in a URL makes no name", () => {
  expect(readBotSpecs(["http://bot.test/?like=greedy"], "7x6")).toMatchObject([{ name: "bot-1" }]);
  expect(() => readBotSpecs(["me:secret@bot.test/?like=greedy"], "7x6")).toThrow(/^Bot 1: give a URL/);
});

test("bots are called directly when a proxy is set, and an unreachable one's advice says so", async () => {
  const [proxy, bot] = await Promise.all([startBot(), startBot(firstLegal)]);
  vi.stubEnv("HTTP_PROXY", proxy.url);
  onTestFinished(() => void vi.unstubAllEnvs());
  expect(await ask(playerAt(bot.url))).toMatchObject({ choice: 0 });
  const guarded = playerAt(bot.url, guardedConnector(addressGuard([])));
  expect(await ask(guarded)).toMatchObject({ evidence: { code: "address-refused" } });
  expect((await ask(playerAt(await deadUrl()))).evidence.fix).toContain("HTTP_PROXY is not used for bots");
  expect(proxy.seen.connections).toBe(0);
});
