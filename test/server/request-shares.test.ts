import { EventEmitter, once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { serve } from "@hono/node-server";
import { Hono } from "hono";
import { expect, onTestFinished, test, vi } from "vitest";
import { RequestShares } from "../../src/server/request-shares.js";

// Waits are noted and not taken, and the clock moves only when the test moves it.
vi.mock("node:timers/promises", () => ({ setTimeout: vi.fn(async () => {}) }));

test("a client's flood of requests is paced only while games are stored, and slows no other client", async () => {
  vi.useFakeTimers({ toFake: ["performance"] });
  onTestFinished(() => void vi.useRealTimers());
  const engine = new EventEmitter();
  const app = new Hono()
    .use((context, next) => {
      context.set("client", context.req.query("client"));
      return next();
    })
    .use(new RequestShares({ caps: undefined, engine }).request)
    .get("/", (context) => context.text("ok"));
  const server = serve({ fetch: app.fetch, hostname: "127.0.0.1", port: 0 });
  onTestFinished(() => void server.close());
  await once(server, "listening");

  async function waitsOf(client, requests) {
    sleep.mockClear();
    const url = `http://127.0.0.1:${server.address().port}/?client=${client}`;
    for (let sent = 0; sent < requests; sent++) expect(await (await fetch(url)).text()).toBe("ok");
    return sleep.mock.calls.map(([ms]) => ms);
  }

  expect(await waitsOf("greedy", 250)).toEqual([]);
  engine.emit("stored");
  // A request counts as 2.4 ms of an eighth of the thread, so the credit of 500 ms is good for 209.
  const waits = await waitsOf("greedy", 250);
  expect(waits).toHaveLength(41);
  expect(waits[40] - waits[39]).toBeCloseTo(2.4);
  expect(await waitsOf("modest", 10)).toEqual([]);
  vi.advanceTimersByTime(3001);
  expect(await waitsOf("greedy", 250)).toEqual([]);
});
