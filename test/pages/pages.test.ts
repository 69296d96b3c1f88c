import { expect, test } from "vitest";
import { ARENA_LIMITS } from "../../protocol/arena-limits.js";
import { Position } from "../../src/game/index.js";
import { ADMIN_TOKEN, eventually, startArena } from "../support/arena.js";
import { inGames, startBot } from "../support/bots.js";
import { VARIANTS } from "../support/games.js";
import { MARKUP, played, visit } from "./support.js";

test("every page has a strict policy, nothing inline, and little script, which is cached and compressed", async () => {
  const arena = await startArena();
  const [game] = await played(arena, { bots: ["random", "greedy"] });
  const paths = [
    "/",
    "/games",
    `/games/${game.id}`,
    `/tournaments/${game.tournament}`,
    "/tournaments/new",
    "/bots/random",
    "/bots/random/manage",
    "/submit",
    "/play",
    "/analysis?text=4453",
    "/write-a-bot?language=Go",
    "/reference",
  ];
  for (const path of paths) {
    const { status, headers, text } = await visit(arena, path, { token: ADMIN_TOKEN });
    expect([status, headers["content-encoding"]], path).toEqual([200, "gzip"]);
    expect(headers["content-security-policy"]).toMatch(/^default-src 'none'; script-src 'self'; style-src 'self';/);
    expect(text).not.toMatch(/<style|<script(?![^>]* src="\/assets\/)|<[^>]* (style|on[a-z]+)=/i);
    let scriptBytes = 0;
    for (const [source] of text.matchAll(/\/assets\/[^"]+\.js/g)) {
      const script = await visit(arena, source, { headers: { "accept-encoding": "br" } });
      expect(script.headers).toMatchObject({
        "content-encoding": "br",
        "cache-control": expect.stringContaining("immutable"),
      });
      scriptBytes += script.text.length;
    }
    expect(scriptBytes).toBeGreaterThan(0);
    expect(scriptBytes).toBeLessThan(100_000);
  }
  const reference = (await visit(arena, "/reference")).text;
  for (const route of Object.keys((await (await fetch(`${arena.url}/openapi.json`)).json()).paths))
    expect(reference).toContain(`<code>${route}</code>`);
});

test("a wrong address is told so in a page, or to a program in a problem document", async () => {
  const arena = await startArena();
  const wrong = encodeURIComponent(MARKUP);
  for (const [path, status] of [
    ["/nowhere", 404],
    [`/bots/${wrong}`, 404],
    [`/games/${wrong}`, 404],
    [`/tournaments/${wrong}`, 404],
    [`/games?bot=${wrong}&tournament=${wrong}`, 404],
    ["/assets/..%2f..%2fpackage.json", 404],
    [`/?rules=${wrong}`, 400],
    [`/play?rules=${wrong}`, 400],
    [`/analysis?text=${wrong}`, 400],
    ["/games?cursor=x", 400],
    [`/bots?page=-3&name=${wrong}`, 200],
    ["/?page=1e99&rules=9x9", 200],
    ["/analysis?text=4453&move=0.5&game=x&notation=x", 200],
  ]) {
    const answer = await visit(arena, path);
    expect([answer.status, answer.headers["content-type"]], path).toEqual([
      status,
      expect.stringContaining("text/html"),
    ]);
    expect(answer.text).not.toContain("<img src=x");
  }
  for (const answer of [
    await visit(arena, "/api/v1/nowhere"),
    await visit(arena, "/api/v2", { form: {}, headers: { origin: "" } }),
    await visit(arena, "/nowhere", { headers: { accept: "*/*" } }),
  ]) {
    expect([answer.status, answer.headers["content-type"]]).toEqual([404, "application/problem+json"]);
  }
});

test("a paste's faults are named, its games can be chosen, and its size is bounded", async () => {
  const arena = await startArena();
  const paste = (form) => visit(arena, "/analysis", { form });
  expect((await paste({ text: "\n\n1. 0 0\n2. +9" })).text).toContain("Line 4: move 2 (Red)");
  expect((await paste({ text: "1. 1 2" })).text).toContain("use “From the centre” below");
  for (const text of ["3 3 2 0", "1. 0 0,+1"]) expect((await paste({ text })).text).not.toMatch(/--from|--rules/);
  expect((await paste({ text: "3 3 2 0" })).text).toContain("use “From zero at the left” below");
  expect((await paste({ text: "3 3 2 0", from: "zero" })).text).toContain("Board with 4 stones");
  expect((await paste({ text: "1. 1 2", from: "simple" })).status).toBe(200);
  expect((await paste({ text: " " })).text).toContain("holds no game");
  const many = await paste({ text: `4453\n112233\n${"444\n".repeat(20_000)}`, game: "2" });
  expect(many.text).toContain("Board with 6 stones");
  expect(many.text).toContain(`the first ${ARENA_LIMITS.pastedGames} games`);
  expect((await paste({ text: "4".repeat(ARENA_LIMITS.bodyBytes) })).status).toBe(413);
});

test("house bots answer visitors in every variant, and analyses beyond the limit are refused", async () => {
  const arena = await startArena();
  const ask = (path, json) => visit(arena, path, { json });
  for (const rules of VARIANTS) {
    const move = JSON.parse((await ask("/play/move", { bot: "greedy", rules, moves: [] })).text);
    expect(new Position(rules).find(move)).toBeGreaterThanOrEqual(0);
  }
  const corner = { column: 0, row: 0 };
  for (const json of [
    { bot: "alpha", rules: "7x6", moves: [] },
    { bot: "random", rules: "1x1", moves: [corner] },
    { bot: "random", rules: "7x6", moves: [{ column: 9, row: 0 }] },
    { bot: "random", rules: "99x99", moves: [] },
  ]) {
    expect((await ask("/play/move", json)).status).toBe(400);
  }
  // No search settles this board, so the first of these are still at work when the last arrive.
  const asked = Array.from({ length: ARENA_LIMITS.requestMemoryBytes / 2 ** 20 }, () =>
    ask("/analysis/verdicts", { rules: "20x20", moves: [corner] }).catch(() => ({})),
  );
  expect((await Promise.race(asked)).status).toBe(429);
  expect((await visit(arena, "/")).status).toBe(200);
});

test("a large tournament is paged, its standings follow its games, and it can be cancelled and resumed", async () => {
  const arena = await startArena();
  const { url } = await startBot();
  const names = Array.from({ length: 26 }, (_, at) => `bot-${at}`);
  for (const name of names) await arena.admin.submit({ name, url, concurrency: 8 });
  let release;
  const held = new Promise((resolve) => {
    release = resolve;
  });
  await arena.admin.submit({
    name: "alpha",
    url: (await startBot(inGames((request) => held.then(() => request.legalMoves[0])))).url,
  });
  const post = (path, form = {}) => visit(arena, path, { token: ADMIN_TOKEN, form });
  const fields = Object.entries({ gauntlet: "alpha", otherRules: "3x3,connect3", games: "2", moveMs: "60000" });
  expect((await post("/tournaments/new", fields)).text).toContain("takes from 2 to");
  const path = (await post("/tournaments/new", [...fields, ...names.map((name) => ["bots", name])])).headers.location;
  expect((await visit(arena, path)).text).not.toContain(`${path}/cancel`);
  await post(`${path}/cancel`);
  await eventually(async () => expect((await visit(arena, path)).text).toContain("Cancelled"));
  release();
  await post(`${path}/resume`);
  await eventually(async () => expect((await visit(arena, path)).text).toMatch(/Finished.*52 of 52 games/));
  await eventually(async () => {
    const { text } = await visit(arena, `${path}?page=2&columns=2`);
    expect(text).toMatch(/Gauntlet on 3x3,connect3.*Bots 25–27 of 27.*Opponents 25–27 of 27/);
    expect(text).not.toContain("data-pending");
  });
});
