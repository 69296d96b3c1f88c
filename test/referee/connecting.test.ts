import { expect, onTestFinished, test } from "vitest";
import { guardedConnector } from "../../src/players/http/address-guard.js";
import { Connection } from "../../src/players/http/connection.js";
import { ConnectionPool } from "../../src/players/http/connection-pool.js";
import { HttpPlayer } from "../../src/players/http/http-player.js";
import { Players } from "../../src/players/players.js";
import { Game } from "../../src/referee/game.js";
import { firstLegal, startBot } from "../support/bots.js";

const connect = guardedConnector((address) => address === "127.0.0.1");
const slowly = (ms, onConnecting) => (options, callback) =>
  void setTimeout(() => {
    onConnecting?.();
    connect(options, callback);
  }, ms);

test("a position is published only once the bot to move has been connected to", async () => {
  const { url } = await startBot((request, response) => {
    response.setHeader("Connection", "close");
    return firstLegal(request);
  });
  const steps = [];
  const pool = new ConnectionPool(slowly(20, () => steps.push("connect")));
  onTestFinished(() => pool.close());
  const [red, yellow] = [1, 2].map(() => new HttpPlayer(pool, { url: new URL(url), dialect: "native" }));
  const onStone = (_, { stones }) => steps.push(stones);
  await new Game(
    { rules: "2x2,connect2", clock: { moveMs: 5000, bankMs: 0 }, opening: [], onStone },
    red,
    yellow,
  ).play();
  expect(steps).toEqual(["connect", 0, "connect", 1, "connect", 2, 3]);
});

test("slow connecting is free until the game's allowance is spent, and then runs the clock", async () => {
  const { url } = await startBot(() => ({}));
  async function post(connecting) {
    const connection = new Connection(url, slowly(2000));
    onTestFinished(() => connection.close());
    return (await connection.post("/", {}, "{}", connecting.freeMs > 0 ? 5000 : 100, connecting)).problem;
  }
  const [fresh, spent] = [{ freeMs: 10_000 }, { freeMs: 0 }];
  expect(await Promise.all([post(fresh), post(spent)])).toEqual([undefined, "timeout"]);
  expect(fresh.freeMs).toBeLessThan(9900);
});

test("house bots do not lose on time when their thread is crowded", async () => {
  const players = new Players();
  onTestFinished(() => players.close());
  const setup = { rules: "16x8x16", clock: { moveMs: 1, bankMs: 0 }, opening: [] };
  const play = () => new Game(setup, players.open("house:greedy"), players.open("house:random")).play();
  const games = await Promise.all(Array.from({ length: 8 }, play));
  expect(games.flatMap(({ evidence }) => evidence ?? [])).toEqual([]);
});
