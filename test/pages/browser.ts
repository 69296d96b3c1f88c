import { existsSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import axe from "axe-core";
import { chromium } from "playwright-core";
import { afterAll, expect, onTestFinished } from "vitest";

const NAMES = ["chromium", "chromium-browser", "google-chrome"];
const onPath = (process.env.PATH ?? "").split(delimiter).flatMap((folder) => NAMES.map((name) => join(folder, name)));

export const CHROMIUM = process.env.C4ARENA_CHROMIUM || onPath.find((path) => existsSync(path));

/** The browser talks to loopback and to nothing else. `arena.test` stands for an arena on a network without TLS. */
const FLAGS = [
  "--disable-gpu",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  "--no-proxy-server",
  "--host-resolver-rules=MAP arena.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
];

/** What a tab logs if its arena stops while it is still asking for something, if only for an icon. */
export const ARENA_GONE = /net::ERR_(CONNECTION|INCOMPLETE|EMPTY|SOCKET|CONTENT_LENGTH)/;

let launched;
afterAll(async () => (await launched)?.close());

/**
 * A tab with cookies of its own. Any error in its console fails the test, which covers breaches of the
 * Content-Security-Policy; only the statuses in `refusals`, and what `logged` matches, may be logged.
 */
export async function openTab(baseURL, { refusals = [], logged = [], ...options } = {}) {
  launched ??= chromium.launch({ executablePath: CHROMIUM, args: FLAGS });
  const context = await (await launched).newContext({ baseURL, viewport: { width: 1440, height: 900 }, ...options });
  context.setDefaultTimeout(60_000);
  const errors = [];
  context.on("weberror", (thrown) => errors.push(String(thrown.error())));
  context.on(
    "console",
    (message) =>
      message.type() === "error" &&
      !logged.some((pattern) => pattern.test(message.text())) &&
      errors.push(message.text()),
  );
  onTestFinished(async () => {
    await context.close();
    expect(errors.filter((text) => !refusals.some((status) => text.includes(`status of ${status}`)))).toEqual([]);
  });
  return context.newPage();
}

/** Does something that leads to another page, and waits until that page has loaded. */
export async function leave(page, act) {
  // Otherwise the load of this page could be taken for that of the next.
  await page.waitForLoadState();
  await Promise.all([page.waitForEvent("load"), act()]);
}

/** Sends a form by its button. */
export const press = (page, name) => leave(page, () => page.getByRole("button", { name, exact: true }).click());

export async function signIn(page, token) {
  await page.goto("/sign-in");
  await page.getByLabel("Token").fill(token);
  await leave(page, () => page.keyboard.press("Enter"));
  await page.getByRole("button", { name: "Sign out" }).waitFor();
}

/** The text of the file that a click downloads. */
export async function downloaded(page, locator) {
  await page.waitForLoadState();
  const [download] = await Promise.all([page.waitForEvent("download"), locator.click()]);
  return readFileSync(await download.path(), "utf8");
}

/** Holds the page to axe, wide in light and narrow in dark, and to its window's width. */
export async function expectAccessible(page, [narrow, wide] = [375, 1440]) {
  await page.waitForLoadState();
  await page.evaluate(axe.source);
  for (const [colorScheme, width] of [
    ["dark", narrow],
    ["light", wide],
  ]) {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 900 });
    const found = await page.evaluate(async () => {
      const { violations } = await globalThis.axe.run({ preload: false, resultTypes: ["violations"] });
      const faults = violations.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`);
      return document.documentElement.scrollWidth > innerWidth ? [...faults, "wider than its window"] : faults;
    });
    expect(found, `${page.url()} in ${colorScheme}`).toEqual([]);
  }
}
