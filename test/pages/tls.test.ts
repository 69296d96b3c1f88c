import { once } from "node:events";
import { existsSync } from "node:fs";
import { connect } from "node:net";
import { expect, test } from "vitest";
import { readGames } from "../../src/notation/index.js";
import { eventually, startArena } from "../support/arena.js";
import { anyLegal, inGames, startBot } from "../support/bots.js";
import { scratch, startProgram } from "../support/cli.js";
import { NGINX, prepareNginx } from "../support/nginx.js";
import { freePort } from "../support/ports.js";
import { CHROMIUM, downloaded, openTab, signIn } from "./browser.js";
import { ALLOW_LOOPBACK } from "./support.js";

const hasNginx = existsSync(NGINX);
test.runIf(process.env.CI)("CI has nginx", () => expect(hasNginx).toBe(true));

test.skipIf(!hasNginx || !CHROMIUM)(
  "behind nginx with TLS: an HTTPS bot, signing in, events and a download",
  async () => {
    let release;
    const released = new Promise((resolve) => {
      release = resolve;
    });
    const bot = await startBot(inGames((request) => released.then(() => anyLegal(request))));
    const [arenaPort, frontPort, botPort] = [await freePort(), await freePort(), await freePort()];
    const { certificate, args } = prepareNginx(scratch(), {
      [frontPort]: `http://127.0.0.1:${arenaPort}`,
      [botPort]: bot.url,
    });
    const arena = await startArena({
      args: [...ALLOW_LOOPBACK, "--trust-proxy", "--port", String(arenaPort)],
      env: { NODE_EXTRA_CA_CERTS: certificate },
    });
    startProgram(NGINX, args);
    await eventually(async () => {
      const socket = connect(frontPort, "127.0.0.1");
      await once(socket, "connect").finally(() => socket.destroy());
    });

    const front = `https://127.0.0.1:${frontPort}`;
    const page = await openTab(front, { ignoreHTTPSErrors: true });
    await page.goto("/submit");
    await page.getByLabel("Name", { exact: true }).fill("alpha");
    await page.getByLabel("URL").fill(`https://127.0.0.1:${botPort}/move`);
    await page.keyboard.press("Enter");
    const token = await page.locator("#token").innerText();
    expect(bot.seen.headers[0]["x-forwarded-proto"]).toBe("https");
    await page.getByRole("button", { name: "Sign out" }).click();
    await page.getByRole("link", { name: "Sign in" }).waitFor();
    await signIn(page, token);
    const cookies = await page.context().cookies();
    expect(cookies.map(({ name, secure, httpOnly }) => [name, secure, httpOnly]).sort()).toEqual([
      ["__Host-c4arena", true, true],
      ["__Host-c4arena-browser", true, true],
    ]);

    const { id } = await arena
      .as(token)
      .startTournament({ bots: ["alpha", "random"], games: 4, moveMs: 10_000, bankMs: 60_000 });
    await page.goto(`/tournaments/${id}`);
    await page.evaluate(async () => {
      const events = new EventSource("/api/v1/events");
      globalThis.result = new Promise((resolve) =>
        events.addEventListener("result", ({ data }) => resolve(JSON.parse(data))),
      );
      await new Promise((resolve) => events.addEventListener("open", resolve));
    });
    release();
    expect(await page.evaluate(() => globalThis.result)).toMatchObject({ tournament: id });
    await page.getByText("4 of 4 games").waitFor();
    await page.getByText("Download all").click();
    const games = readGames(await downloaded(page, page.getByRole("link", { name: "Long notation" })));
    expect(games.map(({ termination }) => termination)).toEqual(
      new Array(4).fill(expect.stringMatching(/line|full-board/)),
    );

    // The longest address that a paste gets must fit into nginx's buffer for headers.
    await page.goto("/analysis");
    await page.getByLabel("Transcript").fill(`1. 0 {${"x".repeat(2740)}} 0`);
    await page.getByRole("button", { name: "Replay and analyse" }).click();
    await page.waitForURL(/\?text=/);
    expect(await page.getByLabel("Link to this position").inputValue()).toContain(`${front}/analysis?text=`);
  },
);
