import { expect, test } from "vitest";
import { startArena } from "../support/arena.js";

test("a wrong method gets 405 with the right ones, and a wrong path 404", async () => {
  const { url } = await startArena();
  for (const [method, path, status, allow] of [
    ["PUT", "/api/v1/bots", 405, "GET, HEAD, POST"],
    ["POST", "/api/v1/bots/random", 405, "GET, HEAD, PATCH, DELETE"],
    ["GET", "/api/v1/bots/random/token", 405, "POST"],
    ["OPTIONS", "/api/v1/events", 405, "GET, HEAD"],
    ["POST", "/healthz", 405, "GET, HEAD"],
    ["DELETE", "/openapi.json", 405, "GET, HEAD"],
    ["POST", "/", 405, "GET, HEAD"],
    ["PUT", "/submit", 405, "GET, HEAD, POST"],
    ["GET", "/sign-out", 405, "POST"],
    ["GET", "/bots/random/manage/retire", 405, "POST"],
    ["POST", "/api/v1/nothing", 404, null],
    ["GET", "/api/v2/bots", 404, null],
    ["POST", "/nothing", 404, null],
    ["GET", "/bots/random/manage/nothing", 404, null],
    ["GET", "/assets/nothing.js", 404, null],
  ]) {
    const response = await fetch(url + path, { method });
    const answer = [response.status, response.headers.get("allow"), (await response.json()).status];
    expect(answer, `${method} ${path}`).toEqual([status, allow, status]);
  }
  expect((await fetch(`${url}/api/v1/bots`, { method: "HEAD" })).status).toBe(200);
  const page = await fetch(`${url}/sign-out`, { headers: { accept: "text/html" } });
  expect([page.status, page.headers.get("allow")]).toEqual([405, "POST"]);
  expect(await page.text()).toContain("<h1>Method Not Allowed</h1>");
});
