import { once } from "node:events";
import { readdirSync, statSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { connect } from "node:net";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, onTestFinished, test } from "vitest";
import { ADMIN_TOKEN, eventually, startArena } from "../support/arena.js";
import { anyLegal, deadUrl, inGames, startBot } from "../support/bots.js";
import { cli, scratch, startCli } from "../support/cli.js";
import { testNamesAt } from "../support/names.js";
import { untilStatus } from "../support/socket-bots.js";

const userOf = ({ url }) => ({ env: { XDG_CONFIG_HOME: scratch(), C4ARENA_SERVER: url } });

test("connect submits, shows results and the rating, ends its games on Ctrl-C, and works again with no token", async () => {
  const arena = await startArena({ ladder: true });
  const user = userOf(arena);
  let asked = 0;
  const bot = await startBot((request) => sleep(asked++ && 10, { ...anyLegal(request), comment: "hello" }));
  const first = startCli(["connect", "mine", bot.url, "--rules", "5x4"], user);
  await first.waitFor(/5x4 {2}(won against|lost to|drew with) \w+ as (Red|Yellow)/);
  await first.waitFor(/5x4 {2}rating \d+ .* rank \d/);
  const before = asked;
  await eventually(() => expect(asked).toBeGreaterThan(before));
  first.child.kill("SIGINT");
  expect(await first.done).toMatchObject({ code: 0, stderr: expect.not.stringContaining("c4bot_") });
  await untilStatus(arena, "mine", "offline");
  expect(JSON.stringify(await arena.anyone.games({ bot: "mine" }))).toContain('"hello"');

  const folder = join(user.env.XDG_CONFIG_HOME, "c4arena/tokens");
  expect([folder, join(folder, readdirSync(folder)[0])].map((path) => statSync(path).mode & 0o777)).toEqual([
    0o700, 0o600,
  ]);
  const second = startCli(["connect", "MINE", "greedy", "--new-version"], user);
  await untilStatus(arena, "mine", "online");
  expect(await arena.admin.bot("mine")).toMatchObject({ version: 2, rules: ["5x4"], forfeits: [] });

  expect(await cli(["connect", "mine", "random"], userOf(arena))).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("is taken"),
  });
  startCli(["connect", "mine", "random"], user);
  expect(await second.done).toMatchObject({ code: 1, stderr: expect.stringContaining("replaced this one") });
});

test("a bot that fails at home takes no name, and one that fails in a game gets the evidence", async () => {
  const arena = await startArena();
  const user = userOf(arena);
  expect(await cli(["connect", "mine", await deadUrl()], user)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("failed a practice request"),
  });
  await expect(arena.anyone.bot("mine")).rejects.toMatchObject({ status: 404 });

  const running = startCli(["connect", "mine", (await startBot(inGames(() => ({ column: 99 })))).url], user);
  await running.waitFor(/is online/);
  await arena.admin.startTournament({ bots: ["mine", "random"], games: 2 });
  await running.waitFor(/lost to random .*illegal-move/);
  expect((await arena.admin.bot("mine")).forfeits[0].evidence.body).toContain("Column 99 is off the board.");
});

test("connect warns of a bot that is too slow for the arena's clock", async () => {
  const arena = await startArena({ args: ["--move-time", "50ms", "--bank", "0"] });
  const bot = await startBot((request) => sleep(500, anyLegal(request)));
  const running = startCli(["connect", "mine", bot.url], userOf(arena));
  await running.waitFor(/is online/);
  expect(running.output.stderr).toMatch(/Warning: .* gives 50 ms a move .* every game at its first move/);
});

test.runIf(process.platform === "linux")("connect holds a program to --memory", async () => {
  const file = join(scratch(), "bot.mjs");
  writeFileSync(file, "const held = Buffer.alloc(200 << 20, 1); setInterval(() => held, 1000);");
  expect(await cli(["connect", "mine", file, "--memory", "64MiB"], userOf(await startArena()))).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("over 64 MiB"),
  });
});

test("submit and an arena's tournament point to connect when they are given a program", async () => {
  const server = ["--server", await deadUrl()];
  for (const words of [
    ["submit", "mine", "./bot.py"],
    ["tournament", "greedy", "mine=run:./engine"],
  ])
    expect(await cli([...words, ...server])).toMatchObject({
      code: 2,
      stderr: expect.stringContaining("c4arena connect"),
    });
});

test("a program plays through connect, and after a crash it is started afresh and its error is shown", async () => {
  const arena = await startArena();
  const file = join(scratch(), "bot.mjs");
  writeFileSync(
    file,
    `import { existsSync, writeFileSync } from "node:fs";
    import { createInterface } from "node:readline";
    const crashed = ${JSON.stringify(`${file}.crashed`)};
    for await (const line of createInterface({ input: process.stdin })) {
      const { practice, legalMoves } = JSON.parse(line);
      if (!practice && !existsSync(crashed)) throw (writeFileSync(crashed, ""), "the first game is too hard");
      console.log(JSON.stringify(legalMoves[0]));
    }`,
  );
  const running = startCli(["connect", "mine", file], userOf(arena));
  await running.waitFor(/is online/);
  const { id } = await arena.admin.startTournament({ bots: ["mine", "random"], games: 4 });
  expect(await arena.admin.waitForTournament(id)).toMatchObject({ status: "finished", games: 4 });
  const error = expect.stringContaining("the first game is too hard");
  expect((await arena.admin.bot("mine")).forfeits).toMatchObject([
    { evidence: { termination: "unreachable", body: error } },
  ]);
  running.child.kill("SIGTERM");
  expect(await running.done).toMatchObject({ code: 0, stderr: error });
});

test("submit updates a bot that the user owns, and no other", async () => {
  const arena = await startArena({ args: ["--allow-bots", "127.0.0.1"] });
  const [user, { url }] = [userOf(arena), await startBot()];
  const first = await cli(["submit", "mine", url, "--rules", "5x4"], user);
  expect(await cli(["submit", "mine", `${url}/2`, "--new-version"], user)).toMatchObject({
    code: 0,
    stdout: first.stdout,
  });
  expect(await arena.admin.bot("mine")).toMatchObject({ url: `${url}/2`, version: 2, rules: ["5x4"] });

  const stranger = userOf(arena);
  expect((await cli(["submit", "mine", `${url}/3`, "--token", ADMIN_TOKEN], stranger)).stderr).toContain("is taken");
  expect((await cli(["submit", "mine", `${url}/3`, "--token", first.stdout.trim()], stranger)).code).toBe(0);
});

test("connect goes through HTTP_PROXY, and comes back after a cut with no forfeit", async () => {
  const arena = await startArena();
  const { port } = new URL(arena.url);
  const tunnels = [];
  const proxy = createServer(async ({ url, method, headers }, response) => {
    const body = method === "GET" ? undefined : response.req;
    const reply = await fetch(arena.url + new URL(url).pathname, {
      method,
      body,
      duplex: "half",
      headers: { "content-type": headers["content-type"] },
    });
    response.writeHead(reply.status, { "content-type": reply.headers.get("content-type") }).end(await reply.text());
  }).on("connect", (_, socket) => {
    const onward = connect(port, "127.0.0.1").on("error", () => {});
    tunnels.push(socket.on("error", () => {}).on("close", () => onward.destroy()));
    socket.write("HTTP/1.1 200 OK\r\n\r\n");
    socket.pipe(onward).pipe(socket);
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => proxy.close().closeAllConnections());
  const bot = await startBot(
    inGames((request) =>
      tunnels.length === 1 && tunnels[0].destroy() ? sleep(50, anyLegal(request)) : anyLegal(request),
    ),
  );
  const http_proxy = `http://127.0.0.1:${proxy.address().port}`;
  const env = {
    ...userOf({ url: `http://arena.test:${port}` }).env,
    ...testNamesAt("127.0.0.1"),
    http_proxy,
    no_proxy: "",
    NO_PROXY: "",
  };
  await startCli(["connect", "mine", bot.url], { env }).waitFor(/is online/);

  const { id } = await arena.admin.startTournament({ bots: ["mine", "random"], games: 2, bankMs: 10_000 });
  expect(await arena.admin.waitForTournament(id)).toMatchObject({
    status: "finished",
    games: 2,
    standings: Array(2).fill({ forfeits: 0 }),
  });
  expect(tunnels).toHaveLength(2);
  // The request that came twice was put to the bot once.
  expect(new Set(bot.seen.bodies).size).toBe(bot.seen.bodies.length);
});

test("connect names a replaced version with its number", async () => {
  const arena = await startArena();
  const { token } = await arena.admin.submit({ name: "alpha", url: (await startBot()).url });
  const run = startCli(["connect", "alpha", "greedy", "--new-version", "--token", token], userOf(arena));
  await run.waitFor(/alpha is online/);
  await arena.admin.startTournament({ bots: ["alpha", "alpha@1"], games: 2 });
  expect(await run.waitFor(/7x6 {2}\w+ \w+ (\S+) as Red/)).toBe("alpha@1");
  expect(await run.waitFor(/7x6 {2}alpha@1 \w+ \w+ (\S+) as Red/)).toBe("alpha");
});
