import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { Receipts } from "../../src/server/pages/receipts.js";
import { eventually, startArena } from "../support/arena.js";
import { startBot } from "../support/bots.js";
import { ARENA_GONE, CHROMIUM, expectAccessible, openTab, signIn } from "./browser.js";
import { startSlowProxy } from "./slow-proxy.js";
import { ALLOW_LOOPBACK, visit } from "./support.js";

const button = (page, name) => page.getByRole("button", { name, exact: true });

async function submit(page, name) {
  await page.goto("/submit");
  await page.getByLabel("Name", { exact: true }).fill(name);
  await button(page, "Test and submit").click();
  return page.locator("#token").innerText();
}

test("receipts stay within their memory, and no client pushes out another's", () => {
  const SIZE = 100_000;
  const post = fc.tuple(fc.constantFrom("a", "b", "c"), fc.nat(5000), fc.boolean());
  fc.assert(
    fc.property(fc.array(post, { maxLength: 200, size: "max" }), (posts) => {
      const receipts = new Receipts({ bite() {} }, SIZE);
      receipts.put({ id: "first", client: "z", outcome: { fields: "name=z" } });
      for (const [at, [client, length, hasToken]] of posts.entries()) {
        try {
          receipts.makeRoom(client);
          receipts.put({ id: `${at}`, client, outcome: { fields: "x".repeat(length), token: hasToken && "t" } });
        } catch (error) {
          expect(error.status).toBe(429);
        }
      }
      const kept = posts.reduce((sum, _, at) => sum + (receipts.get(`${at}`)?.outcome.fields.length ?? 0), 0);
      expect(2 * kept).toBeLessThan(SIZE + 12_000);
      expect(receipts.get("first")).toBeDefined();
    }),
  );
});

test("a refusal calls each field by its label", async () => {
  const arena = await startArena();
  const refusal = async (path, form, token) =>
    /role="alert"><p><strong>(.*?)<\/strong>/.exec((await visit(arena, path, { form, token })).text)[1];
  expect(await refusal("/submit", { name: "a", concurrency: "300", gamesPerDay: "1.5" })).toBe(
    "“Games at once” must be at most 256. “Most games a day” must be a whole number.",
  );
  expect(await refusal("/submit", { name: "a", concurrency: "17" })).toBe("“Games at once” must be at most 16.");
  expect(await refusal("/submit", {})).toBe("“Name” must be filled in.");
  const { token } = await arena.anyone.submit({ name: "alpha" });
  expect(
    await refusal("/bots/alpha/manage/version", { newUrl: "x", "form-page": "/bots/alpha/manage" }, token),
  ).toMatch(/^“Its own address/);
  for (const moveMs of ["99999", "0.5"]) {
    const form = new URLSearchParams(`bots=alpha&bots=random&moveMs=${moveMs}`);
    expect(await refusal("/tournaments/new", form, token)).toMatch(/^(?!.*(moveMs|\.\.)).*(Time a move|a move)/i);
  }
});

describe.skipIf(!CHROMIUM)("in Chromium", () => {
  test("one browser owns several bots, and only it sees their tokens", async () => {
    const arena = await startArena();
    const page = await openTab(arena.url);
    await submit(page, "alpha");
    const token = await submit(page, "beta");
    const welcome = page.url();
    expect((await visit(arena, welcome.replace(arena.url, ""))).text).not.toContain(token);
    await expectAccessible(page);
    await page.getByText("+1 more of your bots").click();
    await page.getByRole("link", { name: "alpha" }).click();
    await page.getByRole("link", { name: "Manage" }).click();
    await button(page, "Pause").click();
    await page.getByText("The change is made").waitFor();
    await page.goto("/bots/beta/manage");
    await button(page, "Sign out").click();
    await page.getByRole("link", { name: "Sign in" }).waitFor();
    await page.goto(welcome);
    expect(await page.content()).not.toContain(token);
    expect((await arena.anyone.bot("alpha")).status).toBe("paused");
  });

  test("a token whose reply was lost still signs its browser in, and a restart locks nobody out", async () => {
    const arena = await startArena();
    const proxy = await startSlowProxy(arena);
    const page = await openTab(proxy.url, { logged: [ARENA_GONE] });
    page.on("dialog", (dialog) => dialog.accept());
    const other = await page.context().newPage();
    await page.goto("/submit");
    await page.getByLabel("Name", { exact: true }).fill("alpha");
    for (const name of ["Test and submit", "Replace the token"]) {
      await Promise.all([proxy.loseNextReply(), button(page, name).click({ noWaitAfter: true })]);
      await other.goto("/bots/alpha/manage");
      await other.getByRole("heading", { name: "Manage alpha" }).waitFor();
      await page.goto("/bots/alpha/manage");
    }
    await button(page, "Replace the token").click();
    await page.locator("#token").waitFor();
    arena.child.kill();
    await arena.done;
    const restarted = await startArena({ data: arena.data });
    await page.goto(page.url().replace(proxy.url, restarted.url));
    await page.getByRole("link", { name: "replace the token" }).click();
    await page.getByRole("heading", { name: "Manage alpha" }).waitFor();
  });

  test("a save that is stopped during its practice request changes nothing, and the form takes the next", async () => {
    const arena = await startArena({ args: ALLOW_LOOPBACK });
    const held = [];
    const slow = await startBot(
      (request, response) => void held.push(() => response.end(JSON.stringify(request.legalMoves[0]))),
    );
    const { url } = await startBot();
    const { token } = await arena.admin.submit({ name: "alpha", url: `${url}/old`, concurrency: 2 });
    const proxy = await startSlowProxy(arena);
    const page = await openTab(proxy.url);
    const devtools = await page.context().newCDPSession(page);
    await signIn(page, token);
    await page.goto("/bots/alpha/manage");
    await page.getByLabel("URL").fill(slow.url);
    await button(page, "Save").click({ noWaitAfter: true });
    await eventually(() => expect(held).toHaveLength(1));
    await devtools.send("Page.stopLoading");
    await eventually(() => expect(proxy.abandoned).toHaveLength(1));
    // Once the arena has answered this, it has also seen the browser leave.
    expect((await arena.admin.bot("alpha")).url).toBe(`${url}/old`);
    await page.getByLabel("URL").fill(`${url}/new`);
    held[0]();
    await button(page, "Save").click();
    await page.getByText("The change is made").waitFor();
    expect((await arena.admin.bot("alpha")).url).toBe(`${url}/new`);
  });

  test("a link cannot fill in somebody else's form", async () => {
    const arena = await startArena();
    const { token } = await arena.admin.submit({ name: "alpha" });
    const { headers } = await visit(arena, "/bots/alpha/manage", { form: { url: "http://planted.test/" } });
    const page = await openTab(arena.url);
    await signIn(page, token);
    await page.goto(new URL(headers.location, arena.url).searchParams.get("next"));
    expect(await page.getByLabel("URL").inputValue()).toBe("");
  });

  test("an older page does not put the old URL back, and Back keeps what was typed", async () => {
    const arena = await startArena({ args: ALLOW_LOOPBACK });
    const { url } = await startBot();
    const { token } = await arena.admin.submit({ name: "alpha", url: `${url}/old` });
    const page = await openTab(arena.url, { refusals: [400, 409] });
    await signIn(page, token);
    await page.goto("/bots/alpha/manage");
    await arena.admin.changeBot("alpha", { url: `${url}/new` });
    await page.getByText("More settings").click();
    await page.getByLabel("Most games a day").fill("50");
    await button(page, "Save").click();
    await page.getByText("The settings changed after you opened this page").waitFor();
    await expectAccessible(page);
    await button(page, "Save").click();
    await page.getByText("The change is made").waitFor();
    expect(await arena.admin.bot("alpha")).toMatchObject({ url: `${url}/new`, gamesPerDay: 50 });

    await page.goto("/submit");
    await page.getByLabel("Name", { exact: true }).fill("alpha");
    await button(page, "Test and submit").click();
    await page.getByText("is taken").waitFor();
    await page.goBack();
    await expect.poll(() => page.getByLabel("Name", { exact: true }).inputValue()).toBe("alpha");

    await arena.admin.rotateToken("alpha");
    await page.goto("/bots/alpha/manage");
    await page.getByText("has been replaced").waitFor();
  });
});
