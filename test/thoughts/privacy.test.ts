import { expect, test } from "vitest";
import { FILE_FORMATS } from "../../protocol/limits.js";
import { CHROMIUM, expectAccessible, openTab, signIn } from "../pages/browser.js";
import { ALLOW_LOOPBACK, MARKUP, played, visit } from "../pages/support.js";
import { ADMIN_TOKEN, startArena, textOf } from "../support/arena.js";
import { firstLegal, startBot } from "../support/bots.js";

/** Two owners' bots play each other, and the second forfeits in the end. A third owner looks on. */
async function playedWithLogs() {
  const arena = await startArena({ args: ALLOW_LOOPBACK });
  const tokens = {};
  for (const name of ["one", "two", "three"]) {
    const bot = await startBot((request) => ({
      ...(name === "two" && request.moves.length > 5 ? { column: 99 } : firstLegal(request)),
      info: { value: 0.5, [MARKUP]: 7 },
      log: `secret-of-${name} ${MARKUP}`,
    }));
    tokens[name] = (await arena.anyone.submit({ name, url: bot.url })).token;
  }
  const events = await arena.anyone.events();
  const games = await played(arena, { bots: ["one", "two"], openings: "none" });
  const heard = [];
  for await (const event of events) if (heard.push(event) && event.status === "finished") break;
  return { arena, tokens, heard, game: games.find(({ red }) => red === "one") };
}

const secretsIn = (text) => [...new Set(text.match(/(?<=secret-of-)\w+/g))].sort();

test("a log reaches its owner and the admin, and nobody else by any route, page, download or event", async () => {
  const { arena, tokens, heard, game } = await playedWithLogs();
  const { paths } = await (await fetch(`${arena.url}/openapi.json`)).json();
  const routes = Object.entries(paths).flatMap(([path, { get }]) =>
    !get || /events|socket/.test(path)
      ? []
      : ["one", "two"].map((name) =>
          path.replace("{name}", name).replace("{id}", path.includes("games") ? game.id : game.tournament),
        ),
  );
  const api = [
    ...routes.map((path) => path.replace(/^(\/api\/v1)?/, "/api/v1")),
    ...FILE_FORMATS.map((format) => `/api/v1/transcripts?format=${format}`),
  ];
  const pages = ["/", "/games", `/games/${game.id}`, `/tournaments/${game.tournament}`, "/metrics"];
  for (const name of ["one", "two"]) pages.push(`/bots/${name}`, `/bots/${name}/manage`);

  const readers = [
    [undefined, []],
    [tokens.three, []],
    [tokens.one, ["one"]],
    [tokens.two, ["two"]],
    [ADMIN_TOKEN, ["one", "two"]],
  ];
  for (const [token, allowed] of readers) {
    const headers = token ? { authorization: `Bearer ${token}` } : {};
    const answers = await Promise.all(api.map(async (path) => (await fetch(arena.url + path, { headers })).text()));
    const shown = await Promise.all(pages.map(async (path) => (await visit(arena, path, { token })).text));
    expect([secretsIn(answers.join()), secretsIn(shown.join())]).toEqual([allowed, allowed]);
    expect(shown.join()).not.toContain("<img src=x");
  }
  expect(secretsIn(JSON.stringify(heard))).toEqual([]);
  expect(await textOf(arena.anyone.transcripts())).not.toContain("onerror");
  await expect(arena.anyone.gameLogs(game.id)).rejects.toMatchObject({ status: 401 });
  await expect(arena.as(tokens.three).gameLogs(game.id)).rejects.toMatchObject({ status: 403 });
});

test.skipIf(!CHROMIUM)(
  "a game's page draws the values, and shows each move's info and the owner's log as text",
  async () => {
    const { arena, tokens, game } = await playedWithLogs();
    const page = await openTab(arena.url);
    await signIn(page, tokens.two);
    await page.goto(`/games/${game.id}`);
    await page.getByText("from a reply that placed no stone").waitFor();
    expect(await page.locator(".estimates g").count()).toBe(2);
    await page.getByRole("button", { name: "Analyse it now" }).click();
    await page.getByText("Who wins with best play").waitFor();
    await page.getByRole("button", { name: "Previous move" }).click();
    await page.locator(".said bdi", { hasText: /^two$/ }).waitFor();
    expect(await page.locator(".said dt").allInnerTexts()).toEqual(["value", MARKUP]);
    expect(await page.locator(".thoughts pre").allInnerTexts()).toEqual([`secret-of-two ${MARKUP}`]);
    await expectAccessible(page);
    // With both tokens, a browser gets both logs.
    await signIn(page, tokens.one);
    await page.goto(`/games/${game.id}`);
    expect(secretsIn(await page.content())).toEqual(["one", "two"]);
    await page.goto("/games");
    await page.getByLabel("Bot", { exact: true }).fill("two");
    await page.getByLabel("Its result").selectOption("win");
    await page.getByRole("button", { name: "Filter" }).click();
    await page.waitForURL(/result=win/);
    expect(await page.locator(".result-link").count()).toBe(0);
    await page.goto("/bots/two");
    expect(await page.locator(".info-totals bdi").allInnerTexts()).toEqual(["value", MARKUP]);
    await expectAccessible(page);
  },
);
