import fc from "fast-check";
import pino from "pino";
import { expect, onTestFinished, test } from "vitest";
import { localPath } from "../../src/server/pages/session.js";
import { serve } from "../../src/server/serve.js";
import { openStore } from "../../src/store/open-store.js";
import { ADMIN_TOKEN, startArena } from "../support/arena.js";
import { startBot } from "../support/bots.js";
import { scratch } from "../support/cli.js";
import { ALLOW_LOOPBACK, visit } from "./support.js";

const tokenIn = ({ headers }) => /c4arena=([^;]*)/.exec(headers["set-cookie"])[1];

test("no text leads from the sign-in form to another site", () => {
  const tricky = fc.string({ unit: fc.constantFrom("/", "\\", "\t", "\n", " ", "@", ":", ".", "a", "%2f", "é") });
  fc.assert(
    fc.property(tricky, (text) => {
      expect(new URL(localPath(`/${text}`) ?? "/", "http://arena.test").origin).toBe("http://arena.test");
    }),
    { numRuns: 2000 },
  );
  expect(localPath("https://other.test/")).toBeUndefined();
  expect(localPath("/bots/a%20b/manage")).toBe("/bots/a%20b/manage");
});

test("the cookie is hidden from scripts, works only on the pages, and only from the arena's origin", async () => {
  const arena = await startArena();
  const signedIn = await visit(arena, "/sign-in", {
    form: { token: ` ${ADMIN_TOKEN}\n`, next: "//other.test" },
    headers: { "x-forwarded-proto": "https" },
  });
  expect(signedIn.headers).toMatchObject({ location: "/", "cache-control": "no-store" });
  expect(signedIn.headers["set-cookie"]).toMatch(/^c4arena=.*; HttpOnly; SameSite=Lax$/);
  const token = tokenIn(signedIn);
  expect((await visit(arena, "/admin", { token })).headers["cache-control"]).toBe("no-store");
  expect((await visit(arena, "/api/v1/bots/random/forfeits", { token })).status).toBe(401);
  expect((await visit(arena, "/sign-in", { form: { token: "wrong" } })).status).toBe(401);
  expect((await visit(arena, "/", { token: "outdated" })).text).toContain("Sign in");

  for (const headers of [
    { origin: "http://127.0.0.1:1" },
    { origin: "null" },
    { origin: "" },
    { "sec-fetch-site": "same-site" },
  ]) {
    for (const path of [
      "/bots/random/manage/pause",
      "/admin",
      "/sign-in",
      "/sign-out",
      "/submit",
      "/tournaments/new",
    ]) {
      expect((await visit(arena, path, { token, form: { token }, headers })).status).toBe(403);
    }
  }
  expect((await arena.anyone.bot("random")).status).toBe("online");
  expect((await visit(arena, "/sign-out", { token, form: {} })).headers["set-cookie"]).toMatch(/^c4arena=; Max-Age=0/);
});

test("behind a trusted proxy with TLS the cookie is Secure, and the admin's link works once", async () => {
  const store = await openStore({ folder: scratch(), role: "owner" });
  const log = pino({ level: "silent" });
  const serving = await serve(store, {
    port: 0,
    host: "127.0.0.1",
    log,
    ladder: false,
    analysis: false,
    trustProxy: true,
  });
  onTestFinished(() => serving.close().then(() => store.close()));
  const link = `/sign-in?code=${serving.arena.access.issueSignInCode()}`;
  const headers = { "x-forwarded-proto": "https" };
  await fetch(serving.url + link, { method: "HEAD" });
  const first = await visit(serving, link, { headers });
  expect(first.headers["set-cookie"]).toMatch(/^__Host-c4arena=.*; HttpOnly; Secure; SameSite=Lax$/);
  const cookie = first.headers["set-cookie"].split(";")[0];
  expect((await visit(serving, "/admin", { headers: { ...headers, cookie } })).status).toBe(200);
  expect(await visit(serving, link)).toMatchObject({ status: 401, text: expect.stringContaining("has been used") });
});

test("only its owner sees or changes a bot, and each form does what it says", async () => {
  const arena = await startArena({ args: ALLOW_LOOPBACK });
  const url = `${(await startBot()).url}/secret-path`;
  await visit(arena, "/admin", { token: ADMIN_TOKEN, form: { invitation: "sesame" } });
  const form = { name: "ålpha v.2", url, rules: "7x6", otherRules: "3d; anti, 8x7" };
  expect((await visit(arena, "/submit", { form })).status).toBe(403);
  const submitted = await visit(arena, "/submit", { form: { ...form, invitation: "sesame" } });
  expect(submitted).toMatchObject({ status: 303, headers: { "cache-control": "no-store" } });
  const token = tokenIn(submitted);
  const stranger = (await arena.admin.submit({ name: "beta", url: (await startBot()).url })).token;
  const page = `/bots/${encodeURIComponent(form.name)}`;
  const bot = () => arena.admin.bot(form.name);
  expect((await bot()).rules).toEqual(["7x6", "4x4x4", "8x7,anti"]);

  expect((await visit(arena, `${page}/manage`, { token })).text).toContain("secret-path");
  expect((await visit(arena, `${page}/manage`)).headers.location).toMatch(/^\/sign-in\?next=/);
  for (const path of [page, "/bots", `${page}/manage`])
    expect((await visit(arena, path, { token: stranger })).text).not.toContain("secret-path");
  for (const action of ["", "/pause", "/version", "/token", "/retire"]) {
    expect((await visit(arena, `${page}/manage${action}`, { token: stranger, form: { url } })).status).toBe(403);
  }

  const refused = await visit(arena, `${page}/manage`, { token, form: { url, otherRules: "7x99" } });
  expect(refused).toMatchObject({ status: 400, text: expect.stringContaining('value="7x99"') });
  await visit(arena, `${page}/manage`, { token, form: { url, rules: "7x6", concurrency: "3", gamesPerDay: "0" } });
  await visit(arena, `${page}/manage/version`, { token, form: {} });
  expect(await bot()).toMatchObject({ rules: ["7x6"], concurrency: 3, gamesPerDay: 0, version: 2 });
  const renewed = tokenIn(await visit(arena, `${page}/manage/token`, { token, form: {} }));
  expect((await visit(arena, `${page}/manage/retire`, { token, form: {} })).headers.location).toMatch(/^\/sign-in/);
  await visit(arena, `${page}/manage/retire`, { token: renewed, form: {} });
  expect((await bot()).status).toBe("retired");
});
