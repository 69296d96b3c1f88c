import { expect } from "vitest";

export const sceneOf = (page) => page.locator(".show").getAttribute("data-scene");

/** All that the audience can read. */
export const stageOf = (page) => page.locator(".show").innerText();

/** Steps on until a scene of this kind is drawn. */
export async function toScene(page, kind) {
  for (let steps = 0; steps < 200 && (await sceneOf(page)) !== kind; steps++) {
    if ((await sceneOf(page)) === "game") await page.locator(".board").waitFor();
    await page.keyboard.press("ArrowRight");
  }
  expect(await sceneOf(page)).toBe(kind);
  if (kind === "game" || kind === "turning-point") await page.locator(".board").waitFor();
}
