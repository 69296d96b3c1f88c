import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { botSchema } from "../../protocol/api.js";
import { eventually, folderTest, startArena, textOf } from "../support/arena.js";
import { anyLegal, inGames, startBot } from "../support/bots.js";
import { cli } from "../support/cli.js";
import { query } from "../support/tournament.js";

const LOOPBACK = ["--allow-bots", "127.0.0.1/32"];
const refusal = (promise) =>
  promise.then(
    () => expect.unreachable("it was accepted"),
    (error) => error.problem,
  );

test("a submission is tried, and refused with the cause", async () => {
  const { anyone, admin } = await startArena({ args: LOOPBACK });
  const [good, bad] = await Promise.all([
    startBot(),
    startBot((_, response) => void response.writeHead(500).end("internal secret")),
  ]);
  const { bot } = await anyone.submit({ name: " Zoë 2.0 ", url: good.url, rules: ["classic", "Anti, 8x7"] });
  expect(botSchema.parse(bot)).toMatchObject({
    name: "Zoë 2.0",
    version: 1,
    status: "online",
    rules: ["7x6", "8x7,anti"],
  });
  expect(good.seen.requests.map(({ practice, rules }) => [practice, rules.name])).toEqual([
    [true, "7x6"],
    [true, "8x7,anti"],
  ]);

  const other = `${good.url}/other`;
  for (const [submission, status, detail] of [
    [{ name: "ZOË 2.0", url: other }, 409, "is taken"],
    [{ name: "Minimax", url: other }, 409, "is taken"],
    [{ name: "beta", url: `${good.url.toUpperCase()}/#x` }, 409, "Another bot has that URL"],
    [{ name: "<b>", url: other }, 400, "name: must be 1 to 40"],
    [{ name: "beta", url: "house:perfect" }, 400, "url: must be"],
    [{ name: "beta", url: other, rules: ["anit"] }, 400, "did you mean anti"],
    [{ name: "beta", url: `kaggle+${other}`, rules: ["3d"] }, 400, "Kaggle agent"],
    [{ name: "beta", url: other, concurrency: 17 }, 400, "at most 16"],
    [{ name: "beta", url: other, secret: "plain" }, 400, "whsec_"],
  ]) {
    expect(await refusal(anyone.submit(submission))).toMatchObject({ status, detail: expect.stringContaining(detail) });
  }
  const [seen, seenByAdmin] = await Promise.all(
    [anyone, admin].map((client) => refusal(client.submit({ name: "beta", url: bad.url }))),
  );
  expect(seen).toMatchObject({ status: 422, evidence: { status: 500, code: "bad-status" } });
  expect(JSON.stringify(seen)).not.toContain("internal secret");
  expect(seenByAdmin.evidence.body).toBe("internal secret");
  expect((await admin.submit({ name: "twin", url: good.url })).bot.name).toBe("twin");

  const race = await Promise.allSettled(
    [1, 2, 3].map((at) => anyone.submit({ name: "racer", url: `${good.url}/${at}` })),
  );
  expect(race.map((outcome) => outcome.reason?.status ?? 201).sort()).toEqual([201, 409, 409]);
});

test("only the admin can enter a non-public URL, and an owner cannot move it to another", async () => {
  const { anyone, admin, as } = await startArena();
  const [allowed, other] = await Promise.all([startBot(), startBot()]);
  expect(await refusal(anyone.submit({ name: "alpha", url: allowed.url }))).toMatchObject({
    status: 422,
    evidence: { code: "address-refused" },
  });
  const owner = as((await admin.submit({ name: "alpha", url: allowed.url })).token);
  for (const url of [other.url, `${allowed.url}/elsewhere`]) {
    expect((await refusal(owner.changeBot("alpha", { url }))).evidence.code).toBe("address-refused");
  }
  expect([other.seen.connections, allowed.seen.paths]).toEqual([0, ["/"]]);
  expect(await owner.changeBot("alpha", { url: allowed.url, rules: ["3d"] })).toMatchObject({ rules: ["4x4x4"] });
});

folderTest("an owner changes, pauses, re-versions and retires a bot, and nobody else can", async () => {
  const { anyone, admin, as, data } = await startArena({ args: LOOPBACK });
  const bot = await startBot();
  const { token } = await anyone.submit({ name: "alpha", url: bot.url });
  const stranger = as((await anyone.submit({ name: "beta", url: `${bot.url}/beta` })).token);
  for (const [client, status] of [
    [anyone, 401],
    [stranger, 403],
    [as("c4admin_guess"), 401],
  ]) {
    const attempts = [
      client.changeBot("alpha", { paused: true }),
      client.retire("alpha"),
      client.rotateToken("alpha"),
      client.forfeits("alpha"),
    ];
    expect((await Promise.all(attempts.map(refusal))).map((problem) => problem.status)).toEqual(Array(4).fill(status));
  }
  const rotated = (await as(token).rotateToken("ALPHA")).token;
  expect((await refusal(as(token).bot("alpha"))).status).toBe(401);
  expect(JSON.stringify(query(data, "select * from bots"))).not.toContain(rotated);
  const owner = as(rotated);

  const play = async (games) =>
    admin.waitForTournament((await admin.startTournament({ bots: ["alpha", "random"], games })).id);
  await play(4);
  expect(await owner.changeBot("alpha", { paused: true, gamesPerDay: 5 })).toMatchObject({
    status: "paused",
    gamesPerDay: 5,
  });
  expect((await refusal(play(2))).detail).toContain("is paused");
  expect(await owner.changeBot("alpha", { paused: false, newVersion: true })).toMatchObject({
    status: "online",
    version: 2,
  });
  await play(2);
  const rowOfAlpha = async () => (await anyone.leaderboard()).standings.find(({ name }) => name === "alpha");
  expect(await rowOfAlpha()).toMatchObject({ version: 2, games: 2, provisional: true });
  expect((await owner.retire("alpha")).status).toBe("retired");
  expect(await rowOfAlpha()).toBeUndefined();
  const counts = await Promise.all(
    ["alpha", "alpha@1", "alpha@2"].map(async (name) => (await anyone.games({ bot: name })).games.length),
  );
  expect(counts).toEqual([6, 4, 2]);
});

folderTest("the admin closes submissions behind a code, and issues tokens to a running arena", async () => {
  const { anyone, as, data } = await startArena({ args: LOOPBACK });
  const { url } = await startBot();
  const admin = as((await cli(["admin-token", "--data", data])).stdout);
  expect((await refusal(anyone.changeArena({ invitation: "x" }))).status).toBe(401);
  expect(await admin.changeArena({ invitation: "class of 27" })).toMatchObject({ invitationRequired: true });
  for (const invitation of [undefined, "guess"])
    expect((await refusal(anyone.submit({ name: "alpha", url, invitation }))).status).toBe(403);
  expect((await anyone.submit({ name: "alpha", url, invitation: "class of 27" })).bot.name).toBe("alpha");
  await cli(["admin-token", "--data", data]);
  expect((await refusal(admin.changeArena({ invitation: null }))).status).toBe(401);
});

test("a bot's URL, secret and replies reach its owner, and no public answer, event, metric or log", async () => {
  const arena = await startArena({ args: [...LOOPBACK, "--wake-time", "1s", "--log-level", "debug"], ladder: true });
  const { anyone } = arena;
  let play = inGames((_, response) => void response.end("hidden-body"));
  const bot = await startBot((request, response) =>
    request.type === "move" ? play(request, response) : anyLegal(request),
  );
  const secret = `whsec_${btoa("hidden-secret")}`;
  const events = await anyone.events();
  const owner = arena.as((await anyone.submit({ name: "alpha", url: `${bot.url}/hidden-path`, secret })).token);
  await eventually(async () => expect((await owner.bot("alpha")).forfeits[0].evidence.body).toBe("hidden-body"));
  play = (_, response) => void response.writeHead(500).end("hidden-body");
  const down = await owner.waitForTournament((await owner.startTournament({ bots: ["alpha", "random"] })).id);
  expect(down).toMatchObject({ status: "incomplete", down: [{ name: "alpha" }] });
  await eventually(async () =>
    expect(await owner.bot("alpha")).toMatchObject({ secret, outage: { body: "hidden-body" } }),
  );

  const seen = [down, await textOf(anyone.transcripts({ format: "jsonl" }))];
  for (const path of ["bots", "bots/alpha", "games?bot=alpha", "leaderboard", "tournaments", "../../metrics"]) {
    seen.push(await (await fetch(`${arena.url}/api/v1/${path}`)).text());
  }
  for await (const event of events) if (seen.push(event) && event.type === "tournament") break;
  expect(JSON.stringify([seen, arena.output])).not.toMatch(
    new RegExp(`hidden-|${secret.slice(6, 20)}|:${bot.port}\\b`),
  );
});

test("a submitter who leaves during the practice request does not lose the name", async () => {
  const { url, anyone } = await startArena({ args: LOOPBACK });
  const leave = new AbortController();
  const bot = await startBot((request) => sleep(300, anyLegal(request), leave.abort()));
  const submission = { name: "alpha", url: bot.url };
  const init = {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify(submission),
    signal: leave.signal,
  };
  await expect(fetch(`${url}/api/v1/bots`, init)).rejects.toThrow("aborted");
  expect((await anyone.submit(submission)).bot.name).toBe("alpha");
});

test("a leaderboard that no bot has entered any more is not listed", async () => {
  const { anyone, as } = await startArena({ args: LOOPBACK, ladder: true });
  const owner = as((await anyone.submit({ name: "alpha", url: (await startBot()).url, rules: ["4x4"] })).token);
  await eventually(async () => expect((await anyone.leaderboard("4x4")).standings).not.toEqual([]));
  await owner.changeBot("alpha", { rules: ["5x4"] });
  expect((await anyone.arena()).rules).toEqual(["7x6", "5x4"]);
  expect((await anyone.leaderboard("4x4")).standings).not.toEqual([]);
});
