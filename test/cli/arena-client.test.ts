import { once } from "node:events";
import { createServer, request } from "node:http";
import { expect, onTestFinished, test } from "vitest";
import { ArenaClient } from "../../src/client/index.js";
import { ADMIN_TOKEN, startArena } from "../support/arena.js";
import { deadUrl, startBot, startRawBot } from "../support/bots.js";
import { cli, scratch } from "../support/cli.js";
import { testNamesAt } from "../support/names.js";

/** Passes each request on to the arena, whatever host it names, unless `refusal` gives a status for it. */
async function startProxy(arena, refusal = (_) => undefined) {
  const seen = [];
  const server = createServer((incoming, response) => {
    const { url, method, headers } = incoming;
    seen.push({ url, method, headers });
    if (refusal(headers)) return response.writeHead(refusal(headers)).end();
    const { pathname, search } = new URL(url, arena.url);
    const onward = request(arena.url + pathname + search, { method, headers }, (reply) =>
      reply.pipe(response.writeHead(reply.statusCode, reply.headers)),
    );
    incoming.pipe(onward.on("error", () => response.destroy()));
  });
  server.on("connect", ({ url, method }, socket) => {
    seen.push({ url, method });
    socket.on("error", () => {}).end("HTTP/1.1 403 Forbidden\r\n\r\n");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return { host: `127.0.0.1:${server.address().port}`, seen };
}

const UNSET = ["HTTP_PROXY", "HTTPS_PROXY", "NO_PROXY"].flatMap((name) => [name, name.toLowerCase()]);
const run = (args, variables = {}) =>
  cli(args, {
    env: { ...Object.fromEntries(UNSET.map((name) => [name, undefined])), ...testNamesAt("127.0.0.1"), ...variables },
  });
const named = ({ url }) => url.replace("127.0.0.1", "arena.test");
const basic = (credentials) => `Basic ${Buffer.from(credentials).toString("base64")}`;

test("submit, tournament and download go through HTTP_PROXY", async () => {
  const [arena, bot] = await Promise.all([startArena(), startBot()]);
  const proxy = await startProxy(arena, (headers) => headers["proxy-authorization"] !== basic("me:pw") && 407);
  const there = ["--server", named(arena), "--token", ADMIN_TOKEN];
  for (const command of [
    ["submit", "alpha", bot.url],
    ["tournament", "alpha", "random", "--games", "2", "--out", scratch()],
    ["download"],
  ]) {
    proxy.seen.length = 0;
    const { code, stderr } = await run([...command, ...there], { HTTP_PROXY: `me:pw@${proxy.host}` });
    expect(code, stderr).toBe(0);
    expect(proxy.seen[0].url).toContain(`${named(arena)}/api/v1/`);
  }
  const { code, stderr } = await run(["download", ...there], { HTTP_PROXY: `http://me:wrong@${proxy.host}` });
  expect(code).toBe(1);
  expect(stderr).toMatch(/407.*HTTP_PROXY/);
  expect(stderr).not.toContain("wrong");
});

test("an arena on this machine or in NO_PROXY is called directly", async () => {
  const arena = await startArena();
  const proxy = await startProxy(arena);
  const HTTP_PROXY = `http://${proxy.host}`;
  expect((await run(["download", "--server", arena.url], { HTTP_PROXY })).code).toBe(0);
  expect((await run(["download", "--server", named(arena)], { HTTP_PROXY, NO_PROXY: "a.test,.test" })).code).toBe(0);
  expect(proxy.seen).toEqual([]);
});

test("a proxy that refuses, is down or is no address is named in the error", async () => {
  const arena = { url: await deadUrl() };
  const proxy = await startProxy(arena);
  const server = named(arena).replace("http", "https");
  const errorWith = async (HTTPS_PROXY) => (await run(["download", "--server", server], { HTTPS_PROXY })).stderr;
  expect(await errorWith(`http://${proxy.host}`)).toMatch(/403.*HTTPS_PROXY/);
  expect(proxy.seen).toEqual([{ method: "CONNECT", url: new URL(server).host }]);
  expect(await errorWith(await deadUrl())).toMatch(/ECONNREFUSED.*HTTPS_PROXY/);
  expect(await errorWith("http://[")).toMatch(/^error: HTTPS_PROXY is not a proxy's address[^\n]*\n$/);
});

test("user:password@ in the arena's address is sent as Basic auth", async () => {
  const front = await startProxy(await startArena(), (headers) => headers.authorization !== basic("me:pä@%") && 401);
  const download = (password, ...more) => run(["download", "--server", `http://me:${password}@${front.host}`, ...more]);
  expect(await download("pä%40%")).toMatchObject({ code: 0 });
  const refused = await download("wrong");
  expect(refused.stderr).toContain("Check the user:password@");
  expect(refused.stderr).not.toContain("wrong");
  expect((await download("pä%40%", "--token", ADMIN_TOKEN)).stderr).toContain("cannot be used together");
});

test("the client reads events in every form that the standard allows", async () => {
  const stream = ': hello\r\n\r\nevent: move\r\ndata:{"a":\r\ndata: 1}\r\n\r\ndata: {"a":2}\n\n';
  const { url } = await startRawBot((socket) =>
    socket.once("data", () => socket.end(`HTTP/1.0 200 OK\r\nContent-Type: text/event-stream\r\n\r\n${stream}`)),
  );
  const events = [];
  for await (const event of await new ArenaClient({ server: url }).events()) events.push(event);
  expect(events).toEqual([{ a: 1 }, { a: 2 }]);
});
