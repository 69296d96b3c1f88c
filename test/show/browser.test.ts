import { describe, expect, test } from "vitest";
import { CHROMIUM, expectAccessible, openTab } from "../pages/browser.js";
import { played, visit } from "../pages/support.js";
import { eventually, startArena } from "../support/arena.js";
import { anyLegal, inGames, startBot } from "../support/bots.js";
import { sceneOf, stageOf, toScene, untilAnalysed } from "./support.js";

const WIDTHS = [375, 1920];

/** Enters bots that play at random, and returns their names. */
async function enter(arena, count, play = anyLegal) {
  const { url } = await startBot(inGames(play));
  const names = Array.from({ length: count }, (_, at) => `bot ${at + 1}`);
  for (const [at, name] of names.entries()) await arena.admin.submit({ name, url: `${url}/${at}` });
  return names;
}

describe.skipIf(!CHROMIUM)("in Chromium", () => {
  test("brackets of 5, 16 and 64 bots have every match, and are accessible", async () => {
    const arena = await startArena();
    const names = await enter(arena, 64);
    const page = await openTab(arena.url, { reducedMotion: "reduce" });
    for (const [size, berths] of [
      [5, 7],
      [16, 15],
      [64, 63],
    ]) {
      const [{ tournament }] = await played(arena, { bots: names.slice(0, size), format: "knockout", rules: "4x4" });
      const { standings } = await arena.admin.tournament(tournament);
      await page.goto(`/tournaments/${tournament}`);
      await page.locator(".with-third .berth .through", { hasText: standings[0].name }).waitFor();
      expect(await page.locator(".third-place .through bdi").innerText()).toBe(standings[2].name);
      expect(await page.locator(".berth").count()).toBe(berths);
      expect(await page.locator("a.match").count()).toBe(size);
      await expectAccessible(page, WIDTHS);
    }
  });

  test("each scene of the show is accessible and fits the screen, by keys and by touch", async () => {
    const arena = await startArena();
    const request = { bots: await enter(arena, 5), format: "swiss", rounds: 2, playoff: 4, rules: "5x4" };
    const [{ tournament }] = await played(arena, request);
    const path = `/tournaments/${tournament}/show`;
    expect((await visit(arena, path)).text).not.toContain("bot 1");
    expect((await visit(arena, "/tournaments/none/show")).status).toBe(404);

    const page = await openTab(arena.url, { reducedMotion: "reduce", hasTouch: true });
    await page.goto(path);
    await page.getByText("5 bots").waitFor();
    for (const kind of ["title", "versus", "game", "result", "table", "bracket", "end"]) {
      await toScene(page, kind);
      await expectAccessible(page, WIDTHS);
      expect(await page.locator(".show-main").evaluate((main) => main.scrollHeight - main.clientHeight), kind).toBe(0);
    }

    await page.keyboard.press("Home");
    await page.getByRole("button", { name: "Next round" }).tap();
    await page.getByRole("button", { name: "Next round" }).tap();
    await page.getByRole("button", { name: "Next scene" }).tap();
    await page.getByRole("heading", { name: "Round 2 of 2 · Match 1 of 2" }).waitFor();
    await page.locator(".board").waitFor();
    for (const key of [".", ".", ".", ","]) await page.keyboard.press(key);
    await eventually(async () => expect(await page.locator(".board .stone").count()).toBe(2));
    // The arena analyses nothing, so the show has asked its solver.
    await toScene(page, "turning-point", untilAnalysed);
    await expectAccessible(page, WIDTHS);
    await page.keyboard.press("ArrowRight");
    const [result, at] = [await stageOf(page), await page.getByRole("slider").inputValue()];
    await page.waitForURL((url) => url.hash === `#${at}`);
    await page.reload();
    await eventually(async () => expect(await stageOf(page)).toBe(result));
  });

  test("the show waits for a running tournament, and goes on by itself", async () => {
    const arena = await startArena();
    let release;
    const held = new Promise((resolve) => {
      release = resolve;
    });
    const bots = await enter(arena, 2, (request) => held.then(() => anyLegal(request)));
    const request = { bots, games: 2, openings: "none", format: "knockout", rules: "3x3,connect3", moveMs: 100_000 };
    const page = await openTab(arena.url);
    const startAt = new Date(Date.now() + 3_600_000).toISOString();
    await page.goto(`/tournaments/${(await arena.admin.startTournament({ ...request, startAt })).id}/show#1`);
    await page.getByText("The tournament has not started yet.").waitFor();

    const { id } = await arena.admin.startTournament(request);
    await page.goto(`/tournaments/${id}/show`);
    await page.getByText("2 bots").waitFor();
    await page.getByRole("button", { name: "Start the show" }).click();
    await page.getByText("The next match has not ended yet.").waitFor();
    for (let faster = 0; faster < 3; faster++) await page.keyboard.press("+");
    // The game is on the screen for only a moment, so the page itself looks out for it.
    await page.evaluate(
      () =>
        void new MutationObserver(() => {
          globalThis.sawStone ||= document.querySelector(".board .stone") !== null;
        }).observe(document.body, { childList: true, subtree: true }),
    );
    release();
    await page.locator(".podium").waitFor();
    expect(await page.evaluate(() => globalThis.sawStone)).toBe(true);
    expect(await sceneOf(page)).toBe("end");
    expect(await stageOf(page)).toContain(
      `${(await arena.admin.tournament(id)).standings[0].name} wins the tournament.`,
    );
  });
});
