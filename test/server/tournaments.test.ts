import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { gamePageSchema } from "../../protocol/api.js";
import { arenaEventSchema } from "../../protocol/events.js";
import { FILE_FORMATS } from "../../protocol/limits.js";
import { leaderboardSchema, tournamentSchema } from "../../protocol/results.js";
import { readGames } from "../../src/notation/index.js";
import { eventually, startArena, textOf } from "../support/arena.js";
import { anyLegal, inGames, startBot } from "../support/bots.js";

const LOOPBACK = ["--allow-bots", "127.0.0.1/32"];
const statusOf = (promise) =>
  promise.then(
    () => "accepted",
    (error) => error.status,
  );
const finish = async (client, request) => client.waitForTournament((await client.startTournament(request)).id);

test("a tournament's games are listed, paged, streamed as events and downloaded in every format", async () => {
  const { anyone, admin } = await startArena();
  const events = await anyone.events({ rules: "3d" });
  const small = await finish(admin, { bots: ["random", "greedy"], rules: "3d", games: 2 });
  const seen = [];
  for await (const event of events) if (seen.push(arenaEventSchema.parse(event)) && event.type === "tournament") break;
  expect(new Set(seen.map((event) => event.type))).toEqual(new Set(["move", "result", "standings", "tournament"]));
  expect(seen.filter((event) => event.type === "result").map((event) => event.tournament)).toEqual([
    small.id,
    small.id,
  ]);

  const { id } = tournamentSchema.parse(await finish(admin, { bots: ["random", "greedy"], games: 250 }));
  const paged = [];
  for (let cursor; cursor !== null; ) {
    const page = gamePageSchema.parse(
      await anyone.games({ bot: "greedy", opponent: "random", rules: "classic", limit: 100, cursor }),
    );
    paged.unshift(...page.games.reverse());
    cursor = page.next;
  }
  expect(paged).toHaveLength(250);
  expect(await anyone.game(paged[0].id)).toEqual(paged[0]);
  for (const format of FILE_FORMATS) {
    const text = await textOf(anyone.transcripts({ tournament: id, format }));
    const ids =
      format === "csv"
        ? text
            .trim()
            .split("\n")
            .slice(1)
            .map((line) => line.slice(0, 36))
        : readGames(text).map((game) => game.id);
    expect(ids, format).toEqual(paged.map((game) => game.id));
  }
  expect(readGames(await textOf(anyone.transcripts({ game: paged[3].id })))).toHaveLength(1);
  const missing = [
    anyone.game("x"),
    anyone.tournament("x"),
    anyone.transcripts({ bot: "nobody" }),
    anyone.games({ bot: "random@2" }),
  ];
  expect(await Promise.all(missing.map(statusOf))).toEqual([404, 404, 404, 404]);
});

test("the leaderboard counts only the admin's tournaments at the ladder's clock", async () => {
  const { anyone, admin, as } = await startArena({ args: LOOPBACK });
  const owner = as((await anyone.submit({ name: "alpha", url: (await startBot()).url })).token);
  const bots = ["alpha", "random"];
  await finish(owner, { bots });
  await finish(admin, { bots, moveMs: 900 });
  expect((await anyone.leaderboard()).standings).toEqual([]);
  await finish(admin, { bots, games: 4 });
  expect(leaderboardSchema.parse(await anyone.leaderboard()).standings.map((row) => row.games)).toEqual([4, 4]);
});

test("owners' tournaments are limited, and are cancelled and resumed by their creator", async () => {
  const { anyone, as } = await startArena({ args: LOOPBACK });
  let pauseMs = 20;
  const bot = await startBot((request) => sleep(pauseMs, anyLegal(request)));
  const [owner, stranger] = await Promise.all(
    ["alpha", "beta"].map(async (name) => as((await anyone.submit({ name, url: `${bot.url}/${name}` })).token)),
  );
  const bots = ["alpha", "random"];
  const refused = [
    anyone.startTournament({ bots }),
    stranger.startTournament({ bots }),
    ...[{ games: 2002 }, { games: 3 }, { moveMs: 10_001 }, { bots: ["alpha", "ALPHA"] }].map((change) =>
      owner.startTournament({ bots, ...change }),
    ),
  ];
  expect(await Promise.all(refused.map(statusOf))).toEqual([401, 403, 400, 400, 400, 400]);

  const [{ id }, second] = await Promise.all([1, 2].map(() => owner.startTournament({ bots, games: 40 })));
  expect(await statusOf(owner.startTournament({ bots }))).toBe(429);
  for (const running of [id, second.id])
    await eventually(async () => expect((await anyone.tournament(running)).games).toBeGreaterThan(0));
  expect(await statusOf(stranger.cancelTournament(id))).toBe(403);
  await owner.cancelTournament(id);
  expect(await anyone.tournament(id)).toMatchObject({ status: "cancelled" });
  pauseMs = 0;
  await owner.resumeTournament(id);
  expect(await anyone.waitForTournament(id)).toMatchObject({ status: "finished", games: 40, unplayed: 0 });
  // Two practice requests at the submissions may overlap; games of one bot never do.
  expect(bot.seen.mostOpen).toBeLessThanOrEqual(2);
});

test("a field of hanging bots starves nobody else", async () => {
  const { admin } = await startArena();
  const hanging = await startBot(inGames(() => undefined));
  const names = Array.from({ length: 12 }, (_, at) => `hang${at}`);
  for (const name of names) await admin.submit({ name, url: `${hanging.url}/${name}`, concurrency: 64 });
  const stuck = await admin.startTournament({ bots: ["random", ...names], games: 200, moveMs: 600_000 });
  await eventually(() => expect(hanging.seen.open).toBeGreaterThan(200));
  expect(await finish(admin, { bots: ["random", "greedy"], games: 20 })).toMatchObject({
    status: "finished",
    games: 20,
  });
  expect(await admin.tournament(stuck.id)).toMatchObject({ status: "running", games: 0 });
});

test("competitions take turns at a bot that both want, whatever else is playing", async () => {
  const { admin } = await startArena();
  const bot = await startBot((request) => sleep(2, anyLegal(request)));
  for (const name of "abcde") await admin.submit({ name, url: `${bot.url}/${name}` });
  const start = async (bots) => (await admin.startTournament({ bots: [...bots], games: 10_000 })).id;
  const [, first] = [await start("de"), await start("ab")];
  expect(await finish(admin, { bots: ["a", "c"], games: 10 })).toMatchObject({ games: 10 });
  expect((await admin.tournament(first)).games).toBeLessThan(300);
});

test("a practice request that is given up on costs its bot no game elsewhere", async () => {
  const { admin } = await startArena();
  let queue = Promise.resolve();
  const bot = await startBot((request) => {
    queue = queue.then(() => sleep(request.rules.name === "8x7" ? 2000 : 2));
    return queue.then(() => anyLegal(request));
  });
  await admin.submit({ name: "alpha", url: bot.url });
  const bots = ["alpha", "random"];
  const { id } = await admin.startTournament({ bots, games: 60, moveMs: 800, bankMs: 0 });
  await eventually(async () => expect((await admin.tournament(id)).games).toBeGreaterThan(0));
  expect(await finish(admin, { bots, rules: "8x7", wakeMs: 1 })).toMatchObject({ status: "incomplete" });
  expect((await admin.waitForTournament(id)).standings.map((row) => row.forfeits)).toEqual([0, 0]);
});

test("a tournament gets two bots that other tournaments never leave free at the same moment", async () => {
  const { admin } = await startArena();
  for (const [name, thinkMs] of Object.entries({ alpha: 7, beta: 11 }))
    await admin.submit({ name, url: (await startBot((request) => sleep(thinkMs, anyLegal(request)))).url });
  const rivals = [];
  for (const name of ["alpha", "beta"])
    rivals.push(await admin.startTournament({ bots: [name, "random"], games: 10_000 }));
  await eventually(async () => expect((await admin.tournament(rivals[1].id)).games).toBeGreaterThan(0));
  expect(await finish(admin, { bots: ["alpha", "beta"], games: 2 })).toMatchObject({ status: "finished", games: 2 });
  for (const { id } of rivals) {
    const { games } = await admin.tournament(id);
    await eventually(async () => expect((await admin.tournament(id)).games).toBeGreaterThan(games));
  }
});
