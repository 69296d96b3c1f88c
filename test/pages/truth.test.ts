import { expect, test } from "vitest";
import { ARENA_LIMITS } from "../../protocol/arena-limits.js";
import { readGames } from "../../src/notation/index.js";
import { eventually, startArena } from "../support/arena.js";
import { anyLegal, inGames, startBot } from "../support/bots.js";
import { CHROMIUM, downloaded, openTab, press, signIn } from "./browser.js";
import { played, visit } from "./support.js";

const browserTest = test.skipIf(!CHROMIUM);
const button = (page, name) => page.getByRole("button", { name, exact: true });
const shows = (page, stones) =>
  eventually(async () => expect(await page.locator(".board .stone").count()).toBe(stones));

async function download(page, format) {
  await page.locator("summary", { hasText: "Download" }).click();
  return downloaded(page, page.getByRole("link", { name: format }));
}

async function paste(page, text) {
  await page.getByLabel("Transcript").fill(text);
  await press(page, "Replay and analyse");
}

browserTest("an analysed or pasted game has an address that shows others the same", async () => {
  const arena = await startArena();
  const [game] = await played(arena, { bots: ["greedy", "random"], rules: "5x4" });
  const [page, other] = [await openTab(arena.url), await openTab(arena.url)];
  await page.goto(`/games/${game.id}?move=1`);
  expect(await page.locator(".commentary").innerText()).toContain("The opening puts a red stone");
  await button(page, "Analyse it now").click();
  await page.getByText("Who wins with best play").waitFor();
  await other.goto(await page.getByLabel("Link to this position").inputValue());
  await other.getByText("Who wins with best play").waitFor();
  expect(JSON.parse(await download(other, "JSON records")).analysis).toBe("complete");

  const noise = (length) => Buffer.from(crypto.getRandomValues(new Uint8Array(length))).toString("hex");
  const tagged = (comment) =>
    `[Rules "5x4"]\n[Notation "simple"]\n\n1. 3 3 {hello} 2. 3 3 3. 2 2 4. 4 4 5. 1 {${comment}}\n\n`;
  const pastes = [tagged("short"), tagged("a") + tagged(noise(5000)), tagged("z".repeat(5000)), tagged(noise(5000))];
  for (const text of pastes) {
    await page.goto("/analysis");
    await paste(page, text);
    await other.goto(page.url());
    await other.locator(".move.blunder").waitFor();
    expect(await other.locator(".remark q").first().textContent()).toBe("hello");
    expect(readGames(await download(other, "Simple notation"))[0].moves[5].mark).toBe("?");
  }
  expect(await download(other, "CSV")).toMatch(/id,date/);
  expect((await visit(arena, "/analysis?packed=AAAA")).text).toContain("cut short");

  await paste(page, "11\n222");
  await page.getByLabel(/Which of/).selectOption("2");
  await paste(page, "11\n222");
  await shows(page, 3);
  await paste(page, "4444\n55555");
  await shows(page, 4);

  await page.getByLabel("Transcript").fill("4".repeat(ARENA_LIMITS.bodyBytes));
  await button(page, "Replay and analyse").click();
  expect(await page.getByLabel("Transcript").evaluate((area) => area.validationMessage)).toMatch(/holds 256 KiB/);
});

browserTest("the arrow keys step after Copy and after choosing a notation, and Down moves in four-sides", async () => {
  const arena = await startArena();
  const page = await openTab(arena.url);
  await page.goto("/analysis?text=1212121");
  await page.getByText("Who wins with best play").waitFor();
  await button(page, "Copy").click();
  await page.keyboard.press("ArrowLeft");
  await shows(page, 6);
  await page.getByLabel("Notation", { exact: true }).focus();
  await page.getByLabel("Notation", { exact: true }).selectOption("long");
  await page.keyboard.press("ArrowLeft");
  await shows(page, 5);
  expect(await page.getByLabel("Notation", { exact: true }).inputValue()).toBe("long");

  await page.goto("/play?rules=four-sides");
  const focused = () => page.locator(".targets :focus").boundingBox();
  await page.locator(".targets [role=button]").first().focus();
  const start = await focused();
  await page.keyboard.press("ArrowUp");
  expect((await focused()).y).toBeLessThan(start.y);
  await page.keyboard.press("ArrowDown");
  expect(await focused()).toEqual(start);
  await shows(page, 0);
});

browserTest("/play names its rules, takes the list's choice, and says when no move comes", async () => {
  const arena = await startArena();
  const page = await openTab(arena.url, { refusals: [400] });
  for (const leftover of ["8x7,anti", "nonsense"]) {
    await page.goto(`/play?otherRules=${leftover}`);
    await page.getByLabel("Rules", { exact: true }).selectOption("4x4x4");
    await button(page, "New game").click();
    await page.locator(".rules-note").getByText("4x4x4").waitFor();
  }
  await page.waitForLoadState();
  await page.route("**/play/move", () => {});
  await page.evaluate(() => {
    const { timeout } = AbortSignal;
    AbortSignal.timeout = () => timeout.call(AbortSignal, 100);
  });
  await page.locator(".targets [role=button]").first().click();
  await page.getByText("The arena did not answer within").waitFor();
  await button(page, "Ask again").waitFor();
});

browserTest("the home card says when the arena is out of reach", async () => {
  const arena = await startArena();
  const page = await openTab(arena.url, { refusals: [502] });
  await page.route("**/api/v1/events*", (route) => route.fulfill({ status: 502 }));
  await page.goto("/");
  await page.getByText("The arena cannot be reached").waitFor();
  expect(await page.getByText("No game yet").count()).toBe(0);
});

browserTest("a bot's pages blame the right side, link what they count, and outlast its retirement", async () => {
  const arena = await startArena();
  const name = `alpha-${"m".repeat(30)}`;
  const { token } = await arena.admin.submit({ name, url: (await startBot(inGames(() => ({ column: 99 })))).url });
  const [game] = await played(arena, { bots: [name, "greedy"] });
  await played(arena, { bots: [name, "greedy"], moveMs: 4321 });
  const page = await openTab(arena.url, { viewport: { width: 1100, height: 800 } });
  await page.goto(`/games/${game.id}`);
  expect(await page.locator(".outcome").innerText()).toBe(`greedy won: ${name} made an illegal move`);
  await page.goto("/games?bot=random");
  await page.getByText("No game matches this filter").waitFor();
  expect(
    await page.getByLabel("Opponent").evaluate(({ list }) => [...list.options].map(({ value }) => value)),
  ).toContain(name);

  await page.goto("/");
  expect(await page.locator("#leaderboard .scroller").evaluate((one) => one.scrollWidth - one.clientWidth)).toBe(0);
  await signIn(page, token);
  await page.getByLabel("Results against each opponent").getByRole("link", { name: "0 – 0 – 2" }).click();
  await page.getByLabel("Rated only").waitFor();
  await page.waitForLoadState();
  expect(await page.locator(".result-link").count()).toBe(2);
  await page.goto(`/bots/${name}/manage`);
  expect(await page.locator(".forfeit summary").first().innerText()).toContain("Illegal move against greedy");
  await arena.admin.retire(name);
  await page.goto(`/bots/${name}`);
  expect(await page.locator(".headline").innerText()).toContain("0 – 0 – 2");
});

test("a bot's row is found on any page of the leaderboard, and its hardest opponents come first", async () => {
  const arena = await startArena();
  const rules = "3x3,connect3";
  const { url } = await startBot();
  const names = Array.from({ length: 52 }, (_, at) => `bot-${at}`);
  const tokens = {};
  for (const name of names) tokens[name] = (await arena.admin.submit({ name, url, concurrency: 8 })).token;
  await played(arena, { bots: names, rules, gauntlet: true });
  const last = (await arena.anyone.leaderboard(rules)).standings.at(-1).name;
  const home = await visit(arena, `/?rules=${rules}`, { token: tokens[last] });
  const [, link] = /Yours on another page: <a href="([^"#]*)/.exec(home.text);
  expect((await visit(arena, link.replaceAll("&amp;", "&"))).text).toMatch(
    new RegExp(`<tr class="own"[^]{0,300}>${last}<`),
  );
  const { text } = await visit(arena, `/bots/bot-0?rules=${rules}`);
  const scores = [...text.matchAll(/<\/svg><span>(\d+)%/g)].map(([, score]) => Number(score));
  expect([scores.length, scores]).toEqual([10, scores.toSorted((one, other) => one - other)]);
});

test("a bot's page offers its games only if it has some, under whichever rules", async () => {
  const arena = await startArena();
  const offers = async () => (await visit(arena, "/bots/greedy")).text.includes("Download its games");
  expect(await offers()).toBe(false);
  await played(arena, { bots: ["greedy", "random"], rules: "5x4" });
  expect(await offers()).toBe(true);
});

test("a bot that has won only by walkover has a rank on the tournament's page, and the loser has none", async () => {
  const arena = await startArena();
  let isAway = false;
  const { url } = await startBot((request) => (isAway ? { column: 99 } : anyLegal(request)));
  await arena.admin.submit({ name: "away", url });
  isAway = true;
  const { id } = await arena.admin.startTournament({ bots: ["greedy", "away"], format: "knockout", onDown: "skip" });
  await arena.admin.waitForTournament(id);
  expect((await visit(arena, `/tournaments/${id}`)).text.match(/class="place-\d"/g)).toEqual(['class="place-1"']);
});
