import { once } from "node:events";
import { connect, createServer } from "node:net";
import { expect, onTestFinished } from "vitest";
import { eventually } from "../support/arena.js";
import { anyLegal, startBot } from "../support/bots.js";
import { startCli } from "../support/cli.js";
import { testNamesAt } from "../support/names.js";
import { postgresTest as test, usePostgres } from "../support/postgres.js";
import { SMALL, startShared, untilWorkers } from "./support.js";

const postgres = usePostgres();
const DIRECT = "127.0.0.1";
const RELAYED = "127.0.0.2";
const MISSED = /cannot reach a bot/g;

/** One worker's way to a bot. It can hang up on everything, or go silent as a firewall does. */
async function startRelay(port) {
  const sockets = new Set();
  let isCut = false;
  const server = createServer((near) => {
    if (isCut) return near.resetAndDestroy();
    const far = connect(port, DIRECT);
    for (const socket of [near, far]) sockets.add(socket.on("error", () => {}));
    near.pipe(far).pipe(near);
  });
  await once(server.listen(port, RELAYED), "listening");
  const cut = () => {
    isCut = true;
    for (const socket of sockets) socket.destroy();
  };
  const silence = () => {
    server.close();
    for (const socket of sockets) socket.unpipe();
  };
  onTestFinished(() => {
    server.close();
    cut();
  });
  return { cut, silence };
}

/** An arena with the bot alpha, and a worker for each address at which that bot's name is found. */
async function startCluster(addresses, play) {
  const database = await postgres.newDatabase();
  const arena = await startShared(database, { env: testNamesAt(DIRECT) });
  const workers = [];
  for (const address of addresses) {
    workers.push(startCli(["worker", "--database", database], { env: testNamesAt(address) }));
    await workers.at(-1).waitFor(/has joined/);
  }
  await untilWorkers(arena, addresses.length);
  const bot = await startBot(play);
  const relay = await startRelay(bot.port);
  const submit = () =>
    arena.admin.submit({ name: "alpha", url: `http://bot.test:${bot.port}`, concurrency: 4, rules: [SMALL.rules] });
  const playMatch = async (settings) => {
    const { id } = await arena.admin.startTournament({ bots: ["alpha", "random"], ...SMALL, ...settings });
    return arena.anyone.waitForTournament(id);
  };
  const misses = () => workers.map(({ output }) => (output.stdout + output.stderr).match(MISSED)?.length ?? 0);
  return { arena, bot, relay, submit, playMatch, misses };
}

const NO_FORFEITS = { status: "finished", down: [], standings: [{ forfeits: 0 }, { forfeits: 0 }] };

test("a worker that cannot reach a bot costs it no game, and is then kept from it", async () => {
  const { arena, relay, submit, playMatch, misses } = await startCluster([RELAYED, DIRECT]);
  await submit();
  relay.cut();
  expect(await playMatch({ games: 60 })).toMatchObject({ ...NO_FORFEITS, games: 60 });
  const [cutOff, other] = misses();
  expect(cutOff).toBeGreaterThan(0);
  expect(other).toBe(0);
  expect(await playMatch({ games: 60 })).toMatchObject({ ...NO_FORFEITS, games: 60 });
  expect(misses()).toEqual([cutOff, 0]);
  expect((await arena.anyone.bot("alpha")).status).toBe("online");
});

test("the leader wakes and plays a bot that its only worker cannot reach", async () => {
  const { relay, submit, playMatch, misses } = await startCluster([RELAYED]);
  relay.cut();
  await submit();
  expect(await playMatch({ games: 10 })).toMatchObject({ ...NO_FORFEITS, games: 10 });
  expect(misses()).toEqual([1]);
});

test.each(["cut", "silence"])("after a %s in mid-game, the game goes on from the same position", async (failure) => {
  let interrupted;
  const { arena, bot, relay, submit, playMatch } = await startCluster([RELAYED], (request) => {
    // The failure comes in a later game, when the worker's batch is partly stored.
    const games = new Set(bot.seen.requests.map(({ gameId, practice }) => practice || gameId)).size - 1;
    if (interrupted || games < 12 || request.time.lastMs === null) return { ...anyLegal(request), comment: "nul \0" };
    interrupted = request;
    relay[failure]();
  });
  await submit();
  expect(await playMatch({ games: 40, moveMs: 1000, bankMs: 0 })).toMatchObject({ ...NO_FORFEITS, games: 40 });
  const { gameId, moves, time } = interrupted;
  const [resumed] = bot.seen.requests.filter(
    (request) =>
      request.gameId !== gameId &&
      request.time.lastMs === time.lastMs &&
      request.you === interrupted.you &&
      JSON.stringify(request.moves) === JSON.stringify(moves),
  );
  expect((await arena.anyone.game(resumed.gameId)).moves.slice(0, moves.length)).toMatchObject(moves);
});

test("a bot that hangs up in its games loses every one of them", async () => {
  const { submit, playMatch } = await startCluster([DIRECT, DIRECT], (request, response) =>
    request.practice ? anyLegal(request) : void response.socket.destroy(),
  );
  await submit();
  const { standings } = await playMatch({ games: 6, openings: "none" });
  expect(standings.find(({ name }) => name === "alpha")).toMatchObject({ games: 6, losses: 6, forfeits: 6 });
});

test("a bot that nobody can reach forfeits and is down, and no worker is kept from it afterwards", async () => {
  let isUp = true;
  const { submit, playMatch, misses } = await startCluster([DIRECT], (request, response) =>
    isUp ? anyLegal(request) : void response.socket.destroy(),
  );
  await submit();
  isUp = false;
  const result = await playMatch({ games: 20, wakeMs: 300, onDown: "forfeit", openings: "none" });
  expect(result).toMatchObject({ status: "finished", games: 20 });
  expect(result.standings.find(({ name }) => name === "alpha")).toMatchObject({ losses: 20, forfeits: 20 });

  const [before] = misses();
  expect(await playMatch({ games: 2, wakeMs: 300 })).toMatchObject({ games: 0, down: [{ name: "alpha" }] });
  await eventually(() => expect(misses()).toEqual([before + 1]));
});
