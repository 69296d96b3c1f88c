import { describe, expect, test } from "vitest";
import { inAnHour } from "../contests/support.js";
import { ADMIN_TOKEN, startArena } from "../support/arena.js";
import { CHROMIUM, leave, openTab, signIn } from "./browser.js";

/** The admin's page of a tournament that has not started. Each of its refreshes waits until `letOneThrough` is called. */
async function openHeldPage() {
  const arena = await startArena();
  const { id } = await arena.admin.startTournament({ bots: ["random", "greedy"], open: true, startAt: inAnHour() });
  const page = await openTab(arena.url);
  await signIn(page, ADMIN_TOKEN);
  const held = [];
  await page.route(`**/tournaments/${id}`, (route) =>
    route.request().isNavigationRequest() ? route.continue() : held.push(route),
  );
  await page.goto(`/tournaments/${id}`);
  const untilHeld = () => expect.poll(() => held.length).toBe(1);
  const letOneThrough = () => untilHeld().then(() => held.shift().continue());
  return { arena, id, page, untilHeld, letOneThrough };
}

describe.skipIf(!CHROMIUM)("a page that brings itself up to date", () => {
  test("loses no click to a change between the press and the release", async () => {
    const { arena, id, page, untilHeld, letOneThrough } = await openHeldPage();
    page.on("dialog", (dialog) => dialog.accept());
    await page.getByRole("button", { name: "Start now" }).hover();
    await page.mouse.down();
    // The page of a tournament that has been cancelled has other buttons.
    await arena.admin.cancelTournament(id);
    await letOneThrough();
    // A page asks again only when it has dealt with the last answer.
    await untilHeld();
    await arena.admin.resumeTournament(id);
    await leave(page, () => page.mouse.up());
    expect((await arena.anyone.tournament(id)).startedAt).toBeTruthy();
  });

  test("shows after the release what it held back, and keeps what is being typed", async () => {
    const { arena, id, page, untilHeld, letOneThrough } = await openHeldPage();
    const field = page.getByLabel("Bot", { exact: true });
    await field.hover();
    await page.mouse.down();
    await page.keyboard.type("mini");
    await arena.admin.enter(id, "mcts");
    const entry = page.locator("#tournament").getByText("mcts");
    await letOneThrough();
    await untilHeld();
    expect(await entry.count()).toBe(0);
    await page.mouse.up();
    await letOneThrough();
    await entry.waitFor();
    await page.keyboard.type("max");
    expect(await field.inputValue()).toBe("minimax");
    // A field in a part that is replaced would lose its text.
    expect(await page.locator("[data-fresh] :is(input:not([type=hidden]), select, textarea)").count()).toBe(0);
  });
});
