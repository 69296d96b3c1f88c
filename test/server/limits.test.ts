import { once } from "node:events";
import { connect } from "node:net";
import { Readable } from "node:stream";
import fc from "fast-check";
import { expect, test } from "vitest";
import { problemSchema } from "../../protocol/api.js";
import { ARENA_LIMITS } from "../../protocol/arena-limits.js";
import { clientKey } from "../../src/server/client-address.js";
import { ADMIN_TOKEN, eventually, startArena } from "../support/arena.js";
import { startBot } from "../support/bots.js";

/** One client's share of the memory. A download takes 1 MiB of it, and an event stream a quarter. */
const CLIENT_MIB = ARENA_LIMITS.requestMemoryBytes / 2 ** 21;
const JSON_TYPE = { "content-type": "application/json" };

test.each([
  ["1.2.3.4", "5.6.7.8", false, "1.2.3.4"],
  ["127.0.0.1", "9.9.9.9, 5.6.7.8", true, "5.6.7.8"],
  ...["5.6.7.8:41234", "9.9.9.9:1,5.6.7.8:2", "::ffff:5.6.7.8", "::ffff:5.6.7.8:80", "[::ffff:5.6.7.8]:80"].map(
    (entry) => ["127.0.0.1", entry, true, "5.6.7.8"],
  ),
  ...[
    "2a00:1:2:3::9",
    "[2a00:1:2:3::9]",
    "[2a00:1:2:3::9]:443",
    "2a00:1:2:3::9:54321",
    "2a00:1:2:3:4:5:6:7:443",
    "[2a00:1:2:3::9%eth0]:1",
  ].map((entry) => ["127.0.0.1", entry, true, clientKey("2a00:1:2:3::1", undefined, false)]),
  ["1.2.3.4", "5.6.7.8:80", false, "1.2.3.4"],
  ["1.2.3.4", "5.6.7.8, unknown:80", true, "1.2.3.4"],
  ["::ffff:1.2.3.4", "nonsense", true, "1.2.3.4"],
  ["2a00:1:2:3::9", undefined, false, clientKey("2a00:1:2:3:4::", undefined, false)],
])("a client at %s, forwarded for %s (trusted: %s), counts as %s", (peer, forwardedFor, trustProxy, key) => {
  expect(clientKey(peer, forwardedFor, trustProxy)).toBe(key);
});

test("bodies that are too large, too deep or not JSON are refused", async () => {
  const { url } = await startArena();
  const large = JSON.stringify({ name: "x".repeat(ARENA_LIMITS.bodyBytes) });
  for (const [init, status, detail] of [
    [{ body: large }, 413, "256 KiB"],
    [{ body: Readable.from([large]), duplex: "half" }, 413, "256 KiB"],
    [{ body: "[".repeat(9) + "]".repeat(9) }, 400, "nested 8 deep"],
    [{ body: "{" }, 400, "JSON"],
    [{ body: "{}", headers: {} }, 400, "Content-Type"],
  ]) {
    const response = await fetch(`${url}/api/v1/bots`, { method: "POST", headers: JSON_TYPE, ...init });
    expect(await response.json()).toMatchObject({ status, detail: expect.stringContaining(detail) });
  }
});

test("a class of 40 behind one address gets through, until the arena is full", async () => {
  const { anyone } = await startArena({ args: ["--allow-bots", "127.0.0.1", "--max-bots", "45"] });
  const { url } = await startBot();
  const submit = (at) => anyone.submit({ name: `pupil ${at}`, url: `${url}/${at}` });
  expect(await Promise.all(Array.from({ length: 40 }, (_, at) => submit(at)))).toHaveLength(40);
  await expect(submit(40)).rejects.toMatchObject({ status: 403, message: expect.stringContaining("full") });
  const first = await anyone.bots({ limit: 30 });
  expect([first.bots.length, await anyone.bots({ cursor: first.next })]).toMatchObject([
    30,
    { bots: { length: 15 }, next: null },
  ]);
});

test.each([
  [[], 429],
  [["--trust-proxy"], 401],
])("with %j, a new forwarded address after the rate limit gets %i", async (args, afterwards) => {
  const { url } = await startArena({ args });
  const post = (from) =>
    fetch(`${url}/api/v1/tournaments`, {
      method: "POST",
      headers: { ...JSON_TYPE, "x-forwarded-for": from },
      body: '{"bots":[]}',
    });
  for (let sent = 0; sent < ARENA_LIMITS.perClient.tournamentsPerHour; sent++)
    expect((await (await post(`1.1.1.1:${1024 + sent}`)).json()).status).toBe(401);
  const refused = await post("1.1.1.1");
  expect([refused.status, Number(refused.headers.get("retry-after")) > 0]).toEqual([429, true]);
  expect((await post("2.2.2.2:1024")).status).toBe(afterwards);
});

test("event streams are limited, and a closed one frees its place", async () => {
  const { anyone, url } = await startArena();
  const leave = new AbortController();
  const open = () => fetch(`${url}/api/v1/events`, { signal: AbortSignal.any([leave.signal]) });
  const streams = await Promise.all(Array.from({ length: CLIENT_MIB * 4 }, open));
  await expect(anyone.events()).rejects.toMatchObject({ status: 429 });
  expect(streams.every((stream) => stream.ok)).toBe(true);
  leave.abort();
  await eventually(async () =>
    expect(await (await fetch(`${url}/metrics`)).text()).toContain("c4arena_event_streams 0"),
  );
  expect((await fetch(`${url}/api/v1/events`, { method: "HEAD" })).status).toBe(200);
});

test("malformed input never gets a 5xx from any route, and every refusal is a problem document", async () => {
  const { url, admin, output } = await startArena();
  const bot = await startBot();
  await admin.submit({ name: "alpha", url: bot.url });
  const { id } = await admin.startTournament({ bots: ["greedy", "random"], games: 2 });
  const { paths } = await (await fetch(`${url}/openapi.json`)).json();
  const routes = Object.entries(paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, about]) => ({ path, method, about })),
  );

  const word = fc.oneof(
    fc.constantFrom(
      "alpha",
      "alpha@99999999999",
      "7x6",
      "0x0",
      "64x26x16",
      "connect1",
      "__proto__",
      "constructor",
      "\u0000",
      "-1",
      "1e99",
      "'",
      id,
    ),
    fc.string({ unit: "binary", maxLength: 8 }),
  );
  const odd = fc.oneof(
    word,
    fc.constantFrom(0, 2, -2, 1e300, 0.5, null, true, [0, 1e308], [{ rules: "7x6", moves: [{ column: 99, row: 0 }] }]),
    fc.array(word, { maxLength: 3 }),
    fc.jsonValue({ maxDepth: 2 }),
  );
  const request = fc.constantFrom(...routes).chain(({ path, method, about }) => {
    const fields = Object.keys(about.requestBody?.content["application/json"].schema.properties ?? {});
    // The only URL that is ever sent is this test's own bot.
    const valid = Object.fromEntries(
      Object.entries({ name: "beta", url: bot.url, bots: ["greedy", "random"], games: 2 }).filter(([key]) =>
        fields.includes(key),
      ),
    );
    const changed = fields.length > 0 && fc.tuple(fc.constantFrom(...fields.filter((key) => key !== "url")), odd);
    const names = (about.parameters ?? [])
      .filter((parameter) => parameter.in === "query")
      .map((parameter) => parameter.name);
    return fc.record({
      path: fc
        .oneof(word.map(encodeURIComponent), fc.constant("%E0%A4%A"))
        .map((text) => path.replace(/\{\w+\}/, `${text.replace(/^\.*$/, "x")}`)),
      query: fc.dictionary(fc.constantFrom("other", ...names), word, { maxKeys: 2 }),
      method: fc.constant(method.toUpperCase()),
      body: changed
        ? fc.oneof(
            word,
            odd.map((value) => JSON.stringify(value)),
            { weight: 6, arbitrary: changed.map(([key, value]) => JSON.stringify({ ...valid, [key]: value })) },
          )
        : fc.constant(undefined),
      authorization: fc.constantFrom(...Array(6).fill(`Bearer ${ADMIN_TOKEN}`), "Bearer x", "Basic eDp5", "Bearer"),
    });
  });
  await fc.assert(
    fc.asyncProperty(request, async ({ path, query, method, body, authorization }) => {
      const response = await fetch(`${url}${path}?${new URLSearchParams(query)}`, {
        method,
        body,
        headers: { ...JSON_TYPE, authorization },
      });
      expect(response.status, output.stderr).toBeLessThan(500);
      if (response.ok) await response.body.cancel();
      else expect(problemSchema.parse(await response.json()).status).toBe(response.status);
    }),
    { numRuns: Number(process.env.FUZZ_RUNS ?? 600) },
  );
});

test("requests that were queued on a socket that died give their places back", async () => {
  const { url, anyone } = await startArena();
  const socket = connect(new URL(url).port, "127.0.0.1");
  const paths = ["events", ...Array(CLIENT_MIB).fill("transcripts")];
  socket.write(paths.map((path) => `GET /api/v1/${path} HTTP/1.1\r\nHost: arena\r\n\r\n`).join(""));
  await once(socket, "data");
  await eventually(() => expect(anyone.transcripts()).rejects.toMatchObject({ status: 429 }));
  socket.destroy();
  await eventually(() => anyone.transcripts());
});
