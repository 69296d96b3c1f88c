import { describe, expect, test } from "vitest";
import { startArena } from "../support/arena.js";
import { inGames, startBot } from "../support/bots.js";
import { CHROMIUM, openTab, press } from "./browser.js";
import { FORMS } from "./form-rows.js";
import { startSlowProxy } from "./slow-proxy.js";
import { ALLOW_LOOPBACK } from "./support.js";

const fieldOf = (page, label) => page.getByLabel(label, { exact: true });
const buttonOf = (page, form) => page.getByRole("button", { name: form.button, exact: true });

/** Opens a form's page and fills it in. That page then stays as it is: a refresh could take the button away. */
async function fill(page, { path, fields = {} }) {
  await page.goto(path);
  await page.locator("[data-fresh]").evaluateAll((all) => all.map((region) => region.removeAttribute("data-fresh")));
  await page.locator("main details:not(.menu)").evaluateAll((all) => {
    for (const details of all) details.open = true;
  });
  for (const [label, value] of Object.entries(fields))
    await (value === true ? fieldOf(page, label).check() : fieldOf(page, label).fill(value));
}

async function expectFilled(page, { fields = {} }) {
  for (const [label, value] of Object.entries(fields).filter(([label]) => label !== "Token")) {
    const field = fieldOf(page, label);
    expect(await (value === true ? field.isChecked() : field.inputValue()), label).toBe(value);
  }
}

async function expectDoneOnce(page, form) {
  await page.getByText(form.shows).first().waitFor();
  expect(await page.locator(".refused[role=alert]").allInnerTexts()).toEqual([]);
  expect(await form.times(page)).toBe(1);
}

/** Each begins on the form's page, with the form filled in. */
const HABITS = {
  async "reload, Back and Forward"({ page, form, proxy }) {
    await press(page, form.button);
    await expectDoneOnce(page, form);
    const posted = proxy.posts.length;
    await page.reload();
    await expectDoneOnce(page, form);
    await page.goBack();
    if (page.url().endsWith(form.path) && !form.outdate) await expectFilled(page, form);
    await page.goForward();
    await expectDoneOnce(page, form);
    expect(proxy.posts).toHaveLength(posted);
  },

  async "Stop, when the arena has done it but its reply is slow"({ page, form, proxy }) {
    const devtools = await page.context().newCDPSession(page);
    const button = buttonOf(page, form);
    await Promise.all([proxy.loseNextReply(), button.evaluate((element) => void setTimeout(() => element.click()))]);
    await devtools.send("Page.stopLoading");
    await page.locator("form[aria-busy]").waitFor({ state: "detached" });
    await press(page, form.button);
    await expectDoneOnce(page, form);
  },

  async "a double click"({ page, form, proxy }) {
    const posted = proxy.posts.length;
    const loaded = page.waitForEvent("load");
    // A browser may drop the first of two requests, so this one is sent to its end while the click sends the other.
    await buttonOf(page, form).evaluate((button) => {
      const { action } = button.form;
      const body = new URLSearchParams(new FormData(button.form));
      const request = { method: "POST", body, headers: { accept: "text/html" }, redirect: "manual", keepalive: true };
      // Leaving the page may reject it. The proxy counts whether it came.
      fetch(action, request).catch(() => {});
      setTimeout(() => button.click());
    });
    await loaded;
    await expect.poll(() => proxy.posts.length - posted).toBe(2);
    await expectDoneOnce(page, form);
  },

  async "an ended session"({ page, form }) {
    await page.context().clearCookies();
    await press(page, form.button);
    if (form.token && !form.anyoneMay) {
      await page.getByText("your form is kept").waitFor();
      expect(await form.times(page)).toBe(0);
      await fieldOf(page, "Token").fill(form.token);
      await press(page, "Sign in");
      await page.getByText("You were signed out").waitFor();
      await expectFilled(page, form);
      await press(page, form.button);
    }
    await expectDoneOnce(page, form);
  },

  async "a stale tab"({ page, form }) {
    if (form.outdate) {
      await form.outdate();
      const before = await form.times(page);
      await press(page, form.button);
      await page.locator(".refused[role=alert]").waitFor();
      await page.reload();
      await page.locator(".refused[role=alert]").waitFor();
      await expectFilled(page, form);
      return expect(await form.times(page)).toBe(before);
    }
    // Another tab does the same thing first. Its outcome must stand, whatever this tab is told.
    const other = await page.context().newPage();
    other.on("dialog", (dialog) => dialog.accept());
    await fill(other, form);
    await press(other, form.button);
    await press(page, form.button);
    await expectDoneOnce(other, form);
    await other.close();
  },
};

describe.skipIf(!CHROMIUM)("a form survives a browser's habits", () => {
  test.for(Object.keys(FORMS))("%s", async (title) => {
    const arena = await startArena({ args: ALLOW_LOOPBACK });
    const proxy = await startSlowProxy(arena);
    // It passes its practice requests and then thinks, so tournaments stay running at no cost.
    const bot = await startBot(inGames(() => undefined));
    let paths = 0;
    const url = () => `${bot.url}/${paths++}`;
    const page = await openTab(proxy.url, { refusals: [400, 404, 409] });
    page.on("dialog", (dialog) => dialog.accept());
    for (const [habit, act] of Object.entries(HABITS)) {
      const name = `bot-${paths}`;
      const { token } = await arena.admin.submit({ name, url: url() });
      const form = await FORMS[title]({ arena, name, token, url });
      await page.goto("about:blank");
      await page.context().clearCookies();
      if (form.token) await page.context().addCookies([{ name: "c4arena", value: form.token, url: proxy.url }]);
      await fill(page, form);
      expect(await form.times(page), habit).toBe(0);
      await act({ page, form, proxy }).catch((cause) => {
        throw new Error(`It does not survive ${habit}.`, { cause });
      });
    }
  });
});
