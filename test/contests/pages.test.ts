import { describe, expect, test } from "vitest";
import { zonedTime } from "../../src/support/zoned-time.js";
import { ARENA_GONE, CHROMIUM, downloaded, expectAccessible, openTab, press, signIn } from "../pages/browser.js";
import { MARKUP, visit } from "../pages/support.js";
import { ADMIN_TOKEN, eventually, startArena } from "../support/arena.js";
import { anyLegal, firstLegal, startBot } from "../support/bots.js";
import { freePort } from "../support/ports.js";
import { ARGS, arenaWith, gameRequests, inAnHour, restarted } from "./support.js";

const ZONE = "Asia/Kathmandu";
/** What the clocks of that zone show, to the second. */
const wallTimeAt = (ms) => new Date(ms + (5 * 60 + 45) * 60_000).toISOString().slice(0, 19);

/** The words of a page, without its markup. */
const wordsOf = async (arena, path, options = {}) =>
  (await visit(arena, path, options)).text.replace(/<[^>]+>/g, "").replaceAll("&#39;", "'");

test.each([
  ["2030-06-01T18:00", "Europe/Berlin", "2030-06-01T16:00:00.000Z"],
  ["2030-03-31T01:30", "Europe/Berlin", "2030-03-31T00:30:00.000Z"],
  ["2030-03-10T03:30", "America/New_York", "2030-03-10T07:30:00.000Z"],
  ["2030-01-01T00:00:30", ZONE, "2029-12-31T18:15:30.000Z"],
  ["2030-01-01T00:00", "UTC", "2030-01-01T00:00:00.000Z"],
])("%s in %s is %s", (wallTime, zone, expected) => {
  expect(zonedTime(wallTime, zone)).toBe(expected);
});

test("a time that the clocks skip, and a zone that does not exist, are refused", () => {
  expect(() => zonedTime("2030-03-31T02:30", "Europe/Berlin")).toThrow("skip that time");
  expect(() => zonedTime("2030-03-31T02:30", "Europe/Atlantis")).toThrow("no time zone");
});

test("a tournament's page says who won, whether it is rated, its seed, and who is down", async () => {
  const arena = await arenaWith("beta");
  const { admin, beta } = arena;
  const request = { bots: ["random", "greedy"], games: 100, seed: "s33d" };
  const rated = await admin.waitForTournament((await admin.startTournament(request)).id);
  const words = await wordsOf(arena, `/tournaments/${rated.id}`);
  for (const part of ["greedy won.", "Rated:", "the seed s33d", "Download the standings"])
    expect(words).toContain(part);
  expect(words).toMatch(/greedy leads random by \d+ ± \d+ Elo, and is almost certainly the stronger/);
  expect(words).not.toContain("grades");
  expect(await arena.anyone.table(rated.id, "standings")).toMatch(/^rank,name,.*\n1,greedy,100,/);

  const id = await arena.underWay({ bots: ["beta", "random"], moveMs: 900 });
  await beta.owner.changeBot("beta", { paused: true });
  await admin.waitForTournament(id);
  expect(await wordsOf(arena, `/tournaments/${id}`)).toMatch(/Not rated:.*beta is paused\./s);
  await visit(arena, `/tournaments/${id}/forfeit`, { token: ADMIN_TOKEN, form: {} });
  expect(await admin.waitForTournament(id)).toMatchObject({ status: "finished" });
});

test("the form puts the bot under test first in an SPRT, and the admin's save of a bot repoints nothing", async () => {
  const arena = await arenaWith("a");
  const post = (path, form) => visit(arena, path, { token: ADMIN_TOKEN, form });
  const { headers } = await post("/tournaments/new", { bots: "random", gauntlet: "greedy", sprt: "0,200" });
  const sprt = await arena.admin.waitForTournament(headers.location.split("/").at(-1));
  expect(sprt).toMatchObject({ format: "sprt", sprt: { verdict: "passed" }, match: { bot: "greedy" } });

  const id = await arena.underWay({ bots: ["a", "random"] });
  const { url } = await arena.a.owner.changeBot("a", { url: (await startBot()).url });
  expect((await post("/bots/a/manage", { url, concurrency: "2" })).status).toBe(303);
  expect((await arena.admin.tournament(id)).entries).toEqual([{ name: "a" }, { name: "random" }]);
  await post(`/tournaments/${id}/repoint`, { bot: "a" });
  expect(await wordsOf(arena, `/tournaments/${id}`)).toContain("The admin gave a another URL");
});

test("what the host and the authors write stays text", async () => {
  const arena = await startArena({ args: ["--title", MARKUP, "--welcome", MARKUP] });
  const [{ code }] = (await arena.admin.invite({ labels: [MARKUP] })).invitations;
  await arena.anyone.submit({ name: "a", author: MARKUP, description: MARKUP, invitation: code });
  const { id } = await arena.admin.startTournament({ name: MARKUP, open: true, startAt: inAnHour() });
  expect((await visit(arena, `/tournaments/${id}/show`)).status).toBe(200);
  for (const path of ["/", "/admin", "/bots/a", "/bots/a/manage", "/tournaments", `/tournaments/${id}`]) {
    const { status, text } = await visit(arena, path, { token: ADMIN_TOKEN });
    expect([status, text.includes("<img src=x"), text.includes("&lt;img src=x")], path).toEqual([200, false, true]);
  }
});

describe.skipIf(!CHROMIUM)("in a browser", () => {
  test("a text of several lines can be saved twice, and a long title fits a phone", async () => {
    const { url, anyone, admin } = await startArena({ args: ["--title", "W".repeat(100), "--welcome", "Two\nlines"] });
    await admin.submit({ name: "a", description: "Two\nlines" });
    const page = await openTab(url);
    await page.goto("/");
    await expectAccessible(page);
    await signIn(page, ADMIN_TOKEN);
    for (const [path, label, button] of [
      ["/admin", "Welcome", "Save the words"],
      ["/bots/a/manage", "Description", "Save"],
    ]) {
      await page.goto(path);
      for (const text of ["Now\nthree\nlines", "And\ntwo"]) {
        await page.getByLabel(label, { exact: true }).fill(text);
        await press(page, button);
      }
    }
    expect([(await anyone.arena()).welcome, (await anyone.bot("a")).description]).toEqual(["And\ntwo", "And\ntwo"]);
  });

  test("Enter in the form starts nothing, and an offline bot is marked", async () => {
    const { url, admin } = await startArena();
    for (const name of "abcdefghij") await admin.submit({ name });
    const page = await openTab(url);
    await signIn(page, ADMIN_TOKEN);
    await page.goto("/tournaments/new");
    for (const name of ["random", "greedy"]) await page.getByLabel(name, { exact: true }).check();
    await page.keyboard.press("Enter");
    for (const label of ["Name", "Filter the bots"]) await page.getByLabel(label, { exact: true }).press("Enter");
    await page.getByLabel("a Offline", { exact: true }).waitFor();
    await expectAccessible(page);
    expect([new URL(page.url()).pathname, (await admin.tournaments()).tournaments]).toEqual(["/tournaments/new", []]);
  });

  test("a host invites a class to a contest, which starts by itself after a restart", {
    timeout: 300_000,
  }, async () => {
    const args = [...ARGS, "--port", String(await freePort())];
    const first = await startArena({ args });
    // The pages go on asking while the arena is away.
    const open = (options = {}) => openTab(first.url, { refusals: [503], logged: [ARENA_GONE], ...options });
    const host = await open({ timezoneId: ZONE });
    await signIn(host, ADMIN_TOKEN);
    await host.goto("/admin");
    const list = "Name;Seat\nAda Lovelace;1\nAlan Turing;2\nGrace Hopper;3\nEmmy Noether;4\n";
    await host
      .getByLabel("Or choose a file")
      .setInputFiles({ name: "class.csv", mimeType: "text/csv", buffer: Buffer.from(list) });
    await expect.poll(() => host.getByLabel("Class list").inputValue()).toBe(list);
    await press(host, "Make the codes");
    await expectAccessible(host);
    const codes = (await downloaded(host, host.getByText("Download the codes"))).match(/(\w{4}-){3}\w{4}/g);

    let play = anyLegal;
    const students = [];
    for (const name of ["ada", "alan", "grace"]) {
      const [page, bot] = [await open(), await startBot((request) => play(request))];
      await page.goto("/submit");
      await page.getByLabel("Name", { exact: true }).fill(name);
      await page.getByLabel("URL", { exact: true }).fill(bot.url);
      await page.getByLabel("Invitation code").fill(codes[students.length]);
      await press(page, "Test and submit");
      students.push({ name, page, token: await page.locator("#token").innerText() });
    }

    await host.goto("/tournaments/new");
    await host.getByLabel("Name", { exact: true }).fill("The final");
    await host.getByLabel("Format").selectOption("swiss");
    await host.getByLabel("Bots in a playoff").fill("8");
    await host.getByLabel("Games per pairing").fill("2");
    await host.getByLabel("Time a move (ms)").fill("60000");
    await host.getByLabel(/^Open:/).check();
    // The field takes whole minutes.
    const startAt = Math.ceil((Date.now() + 75_000) / 60_000) * 60_000;
    await host.getByLabel("Start time").fill(wallTimeAt(startAt).slice(0, 16));
    await press(host, "Start the tournament");
    const id = new URL(host.url()).pathname.split("/").at(-1);
    expect(await first.anyone.tournament(id)).toMatchObject({ startAt: new Date(startAt).toISOString() });
    const shown = await host.locator("local-time").evaluate((element) => element.shadowRoot.textContent);
    expect(shown).toContain(wallTimeAt(startAt).slice(11, 16));

    for (const { name, page } of students) {
      await page.goto("/");
      await page.getByRole("link", { name: "The final" }).click();
      await press(page, `Enter ${name}`);
    }
    await press(students[0].page, "Withdraw ada");
    await press(students[0].page, "Enter ada");
    await expectAccessible(students[0].page);
    for (const { page } of students) await page.close();

    const arena = await restarted(first, args);
    let release;
    const held = new Promise((resolve) => {
      release = resolve;
    });
    play = (request) => (request.practice ? firstLegal(request) : held.then(() => anyLegal(request)));
    await eventually(async () => expect((await arena.anyone.tournament(id)).status).toBe("running"), 180_000);
    expect(Date.now()).toBeGreaterThanOrEqual(startAt);

    const [ada, alan] = students.map(({ token }) => arena.as(token));
    const ringer = await startBot();
    await ada.changeBot("ada", { url: ringer.url, newVersion: true });
    await alan.retire("alan");
    release();
    await host.getByText(/^(ada|grace) won\.$/).waitFor();
    await host.getByText("alan is retired.").waitFor();
    expect(gameRequests(ringer)).toBe(0);
    await expectAccessible(host);
    const grades = await downloaded(host, host.getByText("Download the grades"));
    expect(grades).toMatch(
      /^\ufeff?Name,Seat,.*\nAda Lovelace,1,ada,[12],.*\nAlan Turing,2,alan,3,.*\nGrace.*\nEmmy Noether,4,/,
    );
  });
});
