import { expect } from "vitest";

export const sceneOf = (page) => page.locator(".show").getAttribute("data-scene");

/** All that the audience can read. */
export const stageOf = (page) => page.locator(".show").innerText();

/** Settles when an arena's solver has answered for the game that the show loaded last. */
export const untilAnalysed = (page) =>
  expect
    .poll(async () => {
      const loaded = await page.evaluate(() => performance.getEntriesByType("resource").map(({ name }) => name));
      const game = loaded.findLast((url) => url.includes("/api/v1/games/"));
      return loaded.includes(`${game.replace("/api/v1", "")}/analysis`);
    })
    .toBe(true);

/** Steps on until a scene of this kind is drawn. It awaits `atGame` at each game on the way. */
export async function toScene(page, kind, atGame = async (_page) => {}) {
  for (let steps = 0; steps < 200 && (await sceneOf(page)) !== kind; steps++) {
    if ((await sceneOf(page)) === "game") {
      await page.locator(".board").waitFor();
      await atGame(page);
    }
    await page.keyboard.press("ArrowRight");
  }
  expect(await sceneOf(page)).toBe(kind);
  if (kind === "game" || kind === "turning-point") await page.locator(".board").waitFor();
}
