import { pathToFileURL } from "node:url";
import { describe, expect, test } from "vitest";
import { readGames } from "../../src/index.js";
import { CHROMIUM, downloaded, expectAccessible, openTab } from "../pages/browser.js";
import { stageOf, toScene } from "../show/support.js";
import { eventually } from "../support/arena.js";
import { cli, scratch, USUAL_PRIORITY } from "../support/cli.js";
import { tournament } from "../support/tournament.js";
import { numbered, randomBots, staticHost } from "./support.js";

const stonesOn = (page) => page.locator(".board .stone").count();

describe.skipIf(!CHROMIUM)("an exported site in Chromium", () => {
  test.for([
    ["from its files", (site) => `${pathToFileURL(site)}/`],
    ["under a sub-path", staticHost],
  ])("%s, it replays a game and runs the show, and asks nobody else", async ([, addressOf]) => {
    const options = { name: "Spring cup", format: "swiss", rounds: 3, playoff: 4, games: 24, rules: "5x4", seed: 1 };
    const { out: folder, records, rounds, standings } = await tournament(randomBots(numbered(7)), options);
    const site = scratch();
    const run = await cli(["export", folder, "--out", site, "--analysis-time", "50s"], { env: USUAL_PRIORITY });
    expect(run.code, run.stderr).toBe(0);
    const base = await addressOf(site);
    const page = await openTab(undefined, { reducedMotion: "reduce" });
    const asked = [];
    page.on("request", (request) => asked.push(request.url()));
    page.on("requestfailed", (request) => {
      // Leaving a page aborts what it was still loading.
      if (request.failure().errorText !== "net::ERR_ABORTED")
        asked.push(`${request.failure().errorText} ${request.url()}`);
    });

    await page.goto(`${base}index.html`);
    await expectAccessible(page);
    await page.getByRole("link", { name: standings[0].name, exact: true }).first().click();
    await page.getByRole("heading", { name: "Head to head" }).waitFor();
    await expectAccessible(page);
    await page.getByRole("link", { name: "All its games" }).click();
    await page.getByRole("link", { name: "Older" }).click();
    await page.getByText("Download these games").click();
    const own = records.filter(({ red, yellow }) => [red, yellow].includes(standings[0].name));
    const simple = readGames(await downloaded(page, page.getByRole("link", { name: "Simple notation" })));
    expect(simple.map(({ id, moves }) => [id, moves.length])).toEqual(own.map(({ id, moves }) => [id, moves.length]));

    await page.getByRole("link", { name: "Results" }).click();
    await page.locator(".with-third .berth a").click();
    await page.getByRole("heading", { name: rounds.at(-1).matches[0].bots.join(" v ") }).waitFor();
    await expectAccessible(page);
    await page.locator(".result-link").first().click();
    await page.locator(".board").waitFor();
    const game = records.find(({ id }) => id === new URL(page.url()).searchParams.get("id"));
    expect(await stonesOn(page)).toBe(game.moves.length);
    await page.keyboard.press("Home");
    for (let stone = 0; stone < 3; stone++) await page.keyboard.press("ArrowRight");
    await page.waitForURL(/move=3/);
    await page.reload();
    await eventually(async () => expect(await stonesOn(page)).toBe(3));
    await expectAccessible(page);

    await page.getByRole("link", { name: "The show" }).click();
    await page.getByText("7 bots").waitFor();
    await page.keyboard.press("Space");
    await page.locator(".board .stone").nth(1).waitFor();
    await page.keyboard.press("Space");
    await toScene(page, "turning-point");
    expect(await stageOf(page)).toMatch(/Turning point.*(blunders|force a win)/s);
    await page.keyboard.press("End");
    await page.getByText(`${standings[0].name} wins the tournament.`).waitFor();
    expect(asked.filter((url) => !url.startsWith(base) && !url.startsWith("blob:"))).toEqual([]);
  });
});
