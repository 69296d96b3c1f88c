import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { CHROMIUM, expectAccessible, openTab, signIn } from "../pages/browser.js";
import { visit } from "../pages/support.js";
import { ADMIN_TOKEN, startArena } from "../support/arena.js";
import { cli, scratch } from "../support/cli.js";

/** Which of the codes get past the invitation check. The name is taken, so no bot is ever called. */
async function accepted({ anyone }) {
  const codes = ["none", "old", "new", "newer"];
  const tries = codes.map((invitation) =>
    anyone.submit({ name: "random", url: "http://127.0.0.1:1", invitation }).catch(({ status }) => status),
  );
  const statuses = await Promise.all(tries);
  return codes.filter((_, at) => statuses[at] === 409);
}

test("the admin's change outlasts the same --invitation, and gives way to a new one", async () => {
  let arena = await startArena({ args: ["--invitation", "old"] });
  const restart = async (...args) => {
    arena.child.kill();
    await arena.done;
    arena = await startArena({ data: arena.data, args });
    return accepted(arena);
  };
  expect(await accepted(arena)).toEqual(["old"]);
  await arena.admin.changeArena({ invitation: "new" });
  expect(await restart("--invitation", "old")).toEqual(["new"]);
  await arena.waitFor(/that change stands/);
  expect(await restart()).toEqual(["new"]);
  expect(await restart("--invitation", "newer")).toEqual(["newer"]);
  await arena.admin.changeArena({ invitation: null });
  expect(await restart("--invitation", "newer")).toHaveLength(4);
});

test.each([
  [{ C4ARENA_ADMIN_TOKEN: "a" }, [], /C4ARENA_ADMIN_TOKEN.*16 characters.*openssl rand/],
  [{ C4ARENA_ADMIN_TOKEN: "a".repeat(40) }, [], /easy to guess/],
  [{ C4ARENA_ADMIN_TOKEN: `password${" ".repeat(20)}` }, [], /easy to guess/],
  [{}, ["--invitation", ""], /Give a code/],
])("serve refuses %j %j before it makes anything", async (env, args, cause) => {
  const data = join(scratch(), "data");
  const { code, stderr } = await cli(["serve", "--port", "0", "--data", data, ...args], { env });
  expect([code, stderr, existsSync(data)]).toEqual([2, expect.stringMatching(cause), false]);
});

test("no Save opens the arena, and only the admin can open it", async () => {
  const arena = await startArena({ args: ["--invitation", "old"] });
  for (const form of [{}, { invitation: "" }, { invitation: "  " }]) {
    const saved = await visit(arena, "/admin", { token: ADMIN_TOKEN, form });
    expect(saved).toMatchObject({ status: 400, text: expect.stringContaining("Nothing has changed") });
  }
  for (const path of ["/admin", "/admin/open"]) {
    expect((await visit(arena, path, { form: { invitation: "new" } })).headers.location).toMatch(
      /^\/sign-in\?next=%2Fadmin/,
    );
  }
  expect(await accepted(arena)).toEqual(["old"]);
});

test.skipIf(!CHROMIUM)("in a browser, opening the arena is its own act, and asks first", async () => {
  const arena = await startArena();
  const page = await openTab(arena.url);
  await signIn(page, ADMIN_TOKEN);
  await page.goto("/admin");
  await page.getByLabel("Invitation code").fill("new");
  await page.keyboard.press("Enter");
  await page.getByText("The code is saved").waitFor();
  await expectAccessible(page);
  await page.getByRole("button", { name: "Save", exact: true }).click();
  page.once("dialog", (dialog) => dialog.dismiss());
  await page.getByRole("button", { name: "Open to all" }).click();
  expect(await accepted(arena)).toEqual(["new"]);
  page.once("dialog", (dialog) => dialog.accept());
  await page.getByRole("button", { name: "Open to all" }).click();
  await page.getByText("Anyone can submit a bot now").waitFor();
  expect((await arena.anyone.arena()).invitationRequired).toBe(false);
});
