import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, test } from "vitest";
import { Position } from "../../src/game/index.js";
import { readGames, turnTokens } from "../../src/notation/index.js";
import { ADMIN_TOKEN, eventually, startArena } from "../support/arena.js";
import { anyLegal, firstLegal, inGames, startBot, startRawBot } from "../support/bots.js";
import { VARIANTS } from "../support/games.js";
import { CHROMIUM, downloaded, expectAccessible, openTab, signIn } from "./browser.js";
import { ALLOW_LOOPBACK, MARKUP, played } from "./support.js";

const MISSING = "Chromium is not on PATH, and C4ARENA_CHROMIUM does not name it";
if (!CHROMIUM) process.stderr.write(`Skipped the browser tests: ${MISSING}.\n`);
test.runIf(process.env.CI)("CI has a browser", () => expect(CHROMIUM, MISSING).toBeTruthy());

const stonesOn = (page) => page.locator(".board .stone").count();
const shows = (page, stones) => eventually(async () => expect(await stonesOn(page)).toBe(stones));
const button = (page, name) => page.getByRole("button", { name, exact: true });

describe.skipIf(!CHROMIUM)("in Chromium", () => {
  test("a bot is mended from the evidence, submitted, and ranked on a page that is not reloaded", async () => {
    const arena = await startArena({ ladder: true, args: ALLOW_LOOPBACK });
    // One cheap opponent is enough, and leaves the processor to the browser.
    const others = ["perfect", "mcts", "minimax", "greedy"];
    await Promise.all(others.map((name) => arena.admin.changeBot(name, { paused: true })));
    let mended = false;
    const bot = await startBot((request) => (mended ? anyLegal(request) : { column: 99 }));
    const home = await openTab(arena.url);
    await home.goto("/");
    await home.evaluate(() => Object.assign(globalThis, { neverReloaded: true }));

    const page = await openTab(arena.url, { refusals: [422] });
    await page.goto("/submit");
    await page.getByLabel("Name", { exact: true }).fill("alpha");
    await page.getByLabel("URL").fill(bot.url);
    await page.keyboard.press("Enter");
    expect(await page.getByRole("alert").innerText()).toMatch(/Column 99.*Likely fix.*legalMoves/s);
    await expectAccessible(page);
    mended = true;
    await button(page, "Test and submit").click();
    const token = await page.locator("#token").innerText();
    expect((await arena.as(token).bot("alpha")).url).toContain(bot.url);
    await expectAccessible(page);

    await home.getByRole("rowheader", { name: "alpha" }).waitFor();
    expect(await home.evaluate(() => globalThis.neverReloaded)).toBe(true);
    await home.locator("#live").getByRole("link", { name: "Open this game" }).waitFor();
    await arena.admin.changeBot("alpha", { paused: true });
    await expectAccessible(home);
  });

  test("a tournament is started, watched live, read in the crosstable and downloaded", async () => {
    const arena = await startArena();
    let delayMs = 300;
    const bot = await startBot(inGames((request) => sleep(delayMs).then(() => anyLegal(request))));
    const { token } = await arena.admin.submit({ name: "alpha", url: bot.url });
    const twin = await startBot(inGames((request) => sleep(delayMs).then(() => anyLegal(request))));
    await arena.admin.submit({ name: "beta", url: twin.url });
    // Without TLS or localhost, a browser sends no Sec-Fetch-Site.
    const page = await openTab(arena.url.replace("127.0.0.1", "arena.test"));
    await page.goto("/tournaments");
    await page.getByRole("link", { name: "New tournament" }).click();
    await page.getByLabel("Token").fill(token);
    await page.keyboard.press("Enter");
    await page.getByLabel("beta").check();
    await page.getByLabel("Games per pairing").fill("6");
    await page.getByLabel("Openings", { exact: true }).selectOption("random");
    await expectAccessible(page);
    await button(page, "Start the tournament").click();

    await page.getByRole("heading", { name: "Live" }).waitFor();
    // The menu stays open while the page brings itself up to date.
    await page.getByText("Download all").click();
    delayMs = 0;
    await page.getByText("6 of 6 games").waitFor();
    await page.locator(".progress").getByText("Finished").waitFor();
    await expectAccessible(page);
    const games = readGames(await downloaded(page, page.getByRole("link", { name: "Long notation" })));
    expect(games).toHaveLength(6);

    await page.locator(".crosstable td a").first().click();
    await page.waitForURL(/\/games\?/);
    await eventually(async () => expect(await page.locator(".result-link").count()).toBe(6));
    await expectAccessible(page);
    await page.locator(".result-link").first().click();
    await shows(page, games.at(-1).moves.length);
  });

  test("a game of every variant is replayed and downloaded", async () => {
    const arena = await startArena();
    const page = await openTab(arena.url);
    for (const rules of VARIANTS) {
      const [game] = await played(arena, { bots: ["greedy", "random"], rules });
      const end = Position.after(rules, game.moves);
      await page.goto(`/games/${game.id}`);
      await shows(page, end.stones);
      expect(await page.locator(".slice").count()).toBe(end.rules.depth);
      expect(await page.locator(".deciding").count()).toBe(end.decidingCells().length);
      const listed = await page
        .locator(".turn")
        .evaluateAll((turns) =>
          turns.map((turn) =>
            [...turn.querySelectorAll(".stone-text, .ending")].map((part) => part.textContent).join(""),
          ),
        );
      expect(listed).toEqual(turnTokens(game).map((turn) => turn.text));
      if (rules === "threes")
        expect(await page.locator(".score").innerText()).toBe(`${end.linesOf(1)} : ${end.linesOf(2)}`);

      for (const key of ["Home", "ArrowRight", "ArrowRight", "ArrowRight", "ArrowLeft", "ArrowRight"])
        await page.keyboard.press(key);
      await shows(page, 3);
      expect(await page.locator(".falling").count()).toBe(1);
      await page.locator("summary", { hasText: "Download" }).click();
      const [copy] = readGames(await downloaded(page, page.getByRole("link", { name: "Centre notation" })));
      expect(Position.after(copy.rules, copy.moves).moves).toEqual(end.moves);
      if (rules === "3d") await expectAccessible(page);
    }
  });

  test("a pasted game is analysed, stepped through in every way, and linked to; its markup stays text", async () => {
    const arena = await startArena();
    const page = await openTab(arena.url);
    await page.goto("/analysis");
    await expectAccessible(page);
    // Yellow's third move lets Red make an open three, on a board small enough to solve at once.
    const text = `[Red "${MARKUP}"]\n[Rules "5x4"]\n[Notation "simple"]\n\n1. 3 3 {${MARKUP}} 2. 3 3 3. 2 2 4. 4 4 5. 1`;
    await page
      .getByLabel("Or open a file")
      .setInputFiles({ name: "a.c4n", mimeType: "text/plain", buffer: Buffer.from(text) });
    await expect.poll(() => page.getByLabel("Transcript").inputValue()).toBe(text);
    await button(page, "Replay and analyse").click();
    await page.locator(".move.blunder").waitFor();
    expect(await page.locator(".player.red").innerText()).toBe(MARKUP);
    expect(await page.locator(".remark q").textContent()).toBe(MARKUP);
    expect(await page.locator("main img, main script").count()).toBe(0);
    expect(await page.locator(".bars b").allTextContents()).toEqual(["?", "#"]);

    await page.locator(".move.blunder").click();
    await shows(page, 6);
    expect(await page.locator(".commentary").innerText()).toContain("a draw became a loss. Better:");
    expect(await page.locator(".better").count()).toBeGreaterThan(0);
    await expectAccessible(page);
    await page.keyboard.press("ArrowRight");
    await eventually(async () => expect(await page.locator(".move:focus").innerText()).toContain("+1#"));
    await page.getByLabel("Notation", { exact: true }).selectOption("long");
    await page.getByRole("button", { name: "4a#" }).waitFor();
    await button(page, "Autoplay").click();
    await shows(page, 9);
    await page.getByLabel("Stones played").fill("2");
    await button(page, "Next move").click();
    await shows(page, 3);
    await page.locator("summary", { hasText: "Download" }).click();
    const [copy] = readGames(await downloaded(page, page.getByRole("link", { name: "Long notation" })));
    expect([copy.red, copy.moves[1].comment, copy.moves[5].mark]).toEqual([MARKUP, MARKUP, "?"]);

    await page.goto(await page.getByLabel("Link to this position").inputValue());
    await shows(page, 3);
  });

  test("a house bot is played by keyboard, to the end", async () => {
    const arena = await startArena();
    const page = await openTab(arena.url);
    await page.goto("/play?bot=greedy&rules=4x3,connect3");
    await page.keyboard.press("ArrowRight");
    await page.keyboard.press("Enter");
    await shows(page, 2);
    await expectAccessible(page);
    await page.reload();
    await shows(page, 2);
    await button(page, "Take back").click();
    await shows(page, 0);
    await page.keyboard.press("ArrowRight");
    while (await page.getByText(/Your move/).isVisible()) {
      const stones = await stonesOn(page);
      await page.keyboard.press("Enter");
      await eventually(async () => expect(await stonesOn(page)).toBeGreaterThan(stones));
      await page
        .locator(".commentary")
        .getByText(/Your move|won|Drawn/)
        .waitFor();
    }
    const stones = await stonesOn(page);
    await page.getByRole("link", { name: "Analyse this game" }).click();
    await page.getByText("Who wins with best play").waitFor();
    await shows(page, stones);
  });

  test("an owner reads forfeits as text and manages the bot, and another site cannot do it for them", async () => {
    const arena = await startArena({ analysis: true });
    const faulty = inGames((request, response) =>
      request.moves.length > 5 && request.you === 1
        ? void response.end(MARKUP)
        : { ...firstLegal(request), comment: MARKUP },
    );
    const { token } = await arena.admin.submit({ name: "alpha", url: (await startBot(faulty)).url, rules: ["5x4"] });
    await played(arena, { bots: ["alpha", "greedy"], rules: "5x4", games: 8 });
    await played(arena, { bots: ["alpha", "random"], rules: "5x4", games: 4 });
    const page = await openTab(arena.url.replace("127.0.0.1", "arena.test"), { refusals: [403] });
    await signIn(page, token);
    await eventually(async () => {
      await page.reload();
      expect(await page.locator(".blunders a").count()).toBeGreaterThan(0);
    });
    await expectAccessible(page);
    await page.locator(".blunders a").first().click();
    await page.waitForURL(/\/games\//);
    expect(await page.locator(".commentary").innerText()).toMatch(/^alpha plays .* Blunder/);

    await page.goto("/bots/alpha/manage");
    expect(await page.locator(".forfeit[open] pre").first().innerText()).toBe(MARKUP);
    await expectAccessible(page);
    await button(page, "Pause").click();
    await button(page, "Resume").waitFor();

    // Another port of the same host is the same site, so the browser does send it the cookie.
    const form = `<link rel=icon href="data:,"><form method=post action="${new URL(page.url()).origin}/bots/alpha/manage/retire"><button>Go</button></form>`;
    const other = await startRawBot((socket) =>
      socket.once("data", () => socket.end(`HTTP/1.0 200 OK\r\nContent-Type: text/html\r\n\r\n${form}`)),
    );
    await page.goto(`http://arena.test:${other.port}/`);
    await button(page, "Go").click();
    await page.getByText("not sent from the arena's own pages").waitFor();
    expect((await arena.anyone.bot("alpha")).status).toBe("paused");
  });

  test("the other pages pass axe, and the Tab key reaches their content", async () => {
    const arena = await startArena();
    const page = await openTab(arena.url, { refusals: [404] });
    await page.goto("/sign-in");
    await expectAccessible(page);
    await signIn(page, ADMIN_TOKEN);
    for (const path of [
      "/",
      "/bots",
      "/bots/mcts",
      "/tournaments",
      "/admin",
      "/write-a-bot",
      "/reference",
      "/nowhere",
    ]) {
      await page.goto(path);
      await expectAccessible(page);
    }
    await page.reload();
    for (const key of ["Tab", "Enter", "Tab", "Enter"]) await page.keyboard.press(key);
    await page.getByRole("heading", { name: "Leaderboard" }).waitFor();
  });
});
