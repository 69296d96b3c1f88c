import { dirname } from "node:path";
import { Webhook } from "standardwebhooks";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { MAX_REQUEST_BYTES } from "../../bots/create-bot.js";
import { createBot, listen } from "../../bots/index.js";
import { Position } from "../../src/game/index.js";
import { packagePath } from "../../src/support/package-path.js";
import { startProgram } from "../support/cli.js";
import { requestFor } from "./support.js";

const MOVE = JSON.stringify(requestFor(new Position()));
const SECRET = `whsec_${Buffer.from("twenty-four bytes of key").toString("base64")}`;

async function serve(choose, options = {}) {
  const { url, close } = await listen(createBot(choose, options), { port: 0 });
  onTestFinished(close);
  const post = (body, { path = "", ...init } = {}) =>
    fetch(url + path, { method: "POST", body, duplex: "half", ...init });
  return { url, post };
}

function signed(secret, body, date = new Date()) {
  const headers = {
    "webhook-id": "one",
    "webhook-timestamp": String(Math.floor(date.getTime() / 1000)),
    "webhook-signature": new Webhook(secret).sign("one", date, body),
  };
  return { headers };
}

describe("createBot", () => {
  test.each([
    ["a bare column", () => 0, { column: 0 }],
    ["a legal move", (request) => request.legalMoves[2], { column: 2, row: 0 }],
    ["a promise", async () => ({ resign: true }), { resign: true }],
  ])("replies with %s, on any path", async (_, choose, reply) => {
    const { post } = await serve(choose);
    for (const path of ["", "/deep/path?key=1"]) expect(await (await post(MOVE, { path })).json()).toEqual(reply);
  });

  test("is a fetch handler that needs no server", async () => {
    const response = await createBot(() => 3).fetch(new Request("http://bot.test/", { method: "POST", body: MOVE }));
    expect(await response.json()).toEqual({ column: 3 });
  });

  test("tells a browser what it is", async () => {
    const { url } = await serve(() => 3);
    expect(await (await fetch(url)).text()).toContain("c4arena check");
  });

  test.each(["", "<html>", "null", "[]", '{"type":"move"}'])("refuses the body %j with 400", async (body) => {
    const { post } = await serve(() => 3);
    expect((await post(body)).status).toBe(400);
  });

  test("bounds the body, whether or not its length is stated", async () => {
    const { post } = await serve(() => 3);
    const stream = (text) => new Blob([text]).stream();
    expect((await post(MOVE.padEnd(MAX_REQUEST_BYTES))).status).toBe(200);
    expect((await post(stream(MOVE))).status).toBe(200);
    expect((await post(MOVE.padEnd(MAX_REQUEST_BYTES + 1))).status).toBe(413);
    expect((await post(stream(MOVE.padEnd(MAX_REQUEST_BYTES + 1)))).status).toBe(413);
  });

  test.each([
    ["throws", () => Promise.reject(new Error("private detail")), "private detail"],
    ["throws a string", () => Promise.reject("private detail"), "private detail"],
    ["returns nothing", () => undefined, "returned undefined"],
  ])("answers 500 and logs the cause when the function %s", async (_, choose, cause) => {
    const log = vi.spyOn(console, "error").mockImplementation(() => {});
    onTestFinished(() => log.mockRestore());
    const response = await (await serve(choose)).post(MOVE);
    expect(response.status).toBe(500);
    expect(await response.text()).not.toContain(cause);
    expect(String(log.mock.calls[0][0])).toContain(cause);
  });

  test("asks for the game's end and passes it to onEnd", async () => {
    const onEnd = vi.fn();
    const { post } = await serve(() => 3, { onEnd });
    expect(await (await post(MOVE)).json()).toEqual({ column: 3, notifyEnd: true });
    const end = { type: "end", protocol: 1, gameId: "game", you: 1, result: "1-0", termination: "line", moves: [] };
    expect((await post(JSON.stringify(end))).status).toBe(200);
    expect(onEnd.mock.calls).toEqual([[end]]);
  });

  test("with a secret, plays only requests that are signed with it, unchanged and recent", async () => {
    const choose = vi.fn(() => 3);
    const { post } = await serve(choose, { secret: SECRET });
    expect((await post(MOVE)).status).toBe(401);
    expect((await post(MOVE, signed("whsec_b3RoZXIga2V5", MOVE))).status).toBe(401);
    expect((await post(`${MOVE} `, signed(SECRET, MOVE))).status).toBe(401);
    expect((await post(MOVE, signed(SECRET, MOVE, new Date(Date.now() - 3_600_000)))).status).toBe(401);
    expect(choose).not.toHaveBeenCalled();
    expect((await post(MOVE, signed(SECRET, MOVE))).status).toBe(200);
  });

  test.each(["", "whsec_", "not base64!"])("refuses the secret %j rather than run unprotected", (secret) => {
    expect(() => createBot(() => 3, { secret })).toThrow("whsec_");
  });
});

describe("listen", () => {
  test("keeps idle connections for minutes", async () => {
    const { post } = await serve(() => 3);
    expect((await post(MOVE)).headers.get("keep-alive")).toBe("timeout=600");
  });

  test("stays on loopback when the host is empty", async () => {
    const { url, close } = await listen(
      createBot(() => 3),
      { port: 0, host: "" },
    );
    onTestFinished(close);
    expect(new URL(url).hostname).toBe("127.0.0.1");
  });

  test("rejects when the port is taken", async () => {
    const { url } = await serve(() => 3);
    const port = Number(new URL(url).port);
    await expect(
      listen(
        createBot(() => 3),
        { port },
      ),
    ).rejects.toMatchObject({ code: "EADDRINUSE" });
  });
});

test("importing the kit loads no package but Hono and the signature check, and nothing of Node's", async () => {
  const hook = `import { writeSync } from "node:fs";
    export function resolve(specifier, context, next) {
      if (!specifier.startsWith(".") && context.parentURL.includes("/dist/")) writeSync(1, specifier + "\\n");
      return next(specifier, context);
    }`;
  const script = `import { register } from "node:module";
    register(${JSON.stringify(`data:text/javascript,${encodeURIComponent(hook)}`)});
    await import("c4arena/bot");`;
  const cwd = dirname(packagePath("package.json"));
  const { stdout } = await startProgram(process.execPath, ["--input-type=module", "-e", script], { cwd }).done;
  expect(stdout.trim().split("\n").sort()).toEqual(["hono", "hono/body-limit", "standardwebhooks"]);
});
