import { describe, expect, test } from "vitest";
import { eventually, startArena } from "../support/arena.js";
import { VARIANTS } from "../support/games.js";
import { CHROMIUM, openTab } from "./browser.js";

const PHONE = { hasTouch: true, isMobile: true, viewport: { width: 360, height: 700 } };
const FINGERTIP = 24;

const stonesOn = (page) => page.locator(".board .stone").count();
const yourMove = (page) => page.getByText(/Your move/).waitFor();

/** What is wrong with the page as a phone shows it. */
const faultsOf = (page) =>
  page.evaluate((fingertip) => {
    const widths = (selector) =>
      [...document.querySelectorAll(selector)].map((one) => one.getBoundingClientRect().width);
    const [column] = widths(".targets rect");
    const status = document.querySelector(".commentary");
    const [inner, outer] = [status, status.closest(".game-panel")].map((one) => one.getBoundingClientRect());
    return [
      column < fingertip && `columns of ${column} px`,
      widths(".targets circle").some((width) => width > column / 2) && "a phantom stone",
      (status.scrollHeight > status.clientHeight || inner.bottom > outer.bottom) && "a status that is cut off",
      document.documentElement.scrollWidth > 360 && "wider than the screen",
    ].filter(Boolean);
  }, FINGERTIP);

describe.skipIf(!CHROMIUM)("on a phone", () => {
  test("every variant is played by touch", async () => {
    const arena = await startArena();
    const page = await openTab(arena.url, PHONE);
    for (const rules of VARIANTS) {
      await page.goto(`/play?bot=random&rules=${rules}`);
      for (const end of ["first", "last"]) {
        await yourMove(page);
        const target = page.locator(".targets [role=button]")[end]();
        const [stones, label] = [await stonesOn(page), await target.getAttribute("aria-label")];
        await target.tap();
        await eventually(async () => expect(await stonesOn(page)).toBeGreaterThan(stones));
        expect(await page.locator(".stone-text").nth(stones).innerText(), rules).toContain(label.replace("Play ", ""));
        await yourMove(page);
        expect(await faultsOf(page), rules).toEqual([]);
      }
    }
  });

  test("a wide board scrolls to the current stone", async () => {
    const arena = await startArena();
    const page = await openTab(arena.url, PHONE);
    await page.goto(`/analysis?${new URLSearchParams({ text: "1. 0 +15 2. -15", rules: "41x20,unbounded" })}`);
    for (const button of ["Previous move", "Next move"]) {
      await page.getByRole("button", { name: button }).tap();
      await eventually(async () => {
        const { x, width } = await page.locator(".latest").boundingBox();
        expect([x > 0, x + width < 360, width > 20]).toEqual([true, true, true]);
      });
    }
  });
});
