import { expect, onTestFinished, test, vi } from "vitest";
import { functionEndpoint } from "../../src/players/endpoints/function.js";
import { parseEndpoint, readEndpoint } from "../../src/players/endpoints/index.js";
import { Players } from "../../src/players/players.js";
import { practiceQuestion } from "../../src/referee/wake.js";
import { Runner } from "../../src/scheduler/runner.js";
import { firstLegal, startBot } from "../support/bots.js";
import { terms } from "../support/scheduling.js";

const question = () => practiceQuestion("7x6", { moveMs: 20_000, bankMs: 0 }, 20_000);

function newPlayers(options = {}) {
  const players = new Players(options);
  onTestFinished(() => players.close());
  return players;
}

/** An endpoint that counts how often its players are opened and closed. */
function counted(address, move = async ({ position }) => ({ choice: position.legalCells()[0], elapsedMs: 0 })) {
  const seen = { opened: 0, closed: 0 };
  const open = () => {
    seen.opened++;
    return { move, close: async () => void seen.closed++ };
  };
  return { address, seen, open };
}

test.each([
  ["http://bot.test/move?a=1", { kind: "url", dialect: "native", runsIn: "any-process" }],
  ["kaggle+https://me:secret@bot.test/", { kind: "url", dialect: "kaggle", runsIn: "any-process" }],
  ["house:greedy", { kind: "house", name: "greedy", runsIn: "any-process" }],
  ["function:mine", { kind: "function", runsIn: "this-process" }],
])("the stored address %s keeps its form", (address, fields) => {
  expect(parseEndpoint(address)).toMatchObject({ address, ...fields });
});

test.each(["", "greedy", "house:nobody", "kaggle+house:greedy", "ftp://bot.test/", "http://"])(
  "%j is no stored address",
  (address) => expect(parseEndpoint(address)).toBeUndefined(),
);

test.each([
  [" KAGGLE+HTTP://Bot.Test:80#top ", "kaggle+http://bot.test/", "kaggle+http://bot.test/"],
  [" Greedy ", undefined, "house:greedy"],
  ["house:greedy", undefined, undefined],
  ["function:mine", undefined, undefined],
])("anyone who writes %j gets %s, and the host gets %s", (text, anyone, host) => {
  expect([readEndpoint(text, "anyone")?.address, readEndpoint(text, "host")?.address]).toEqual([anyone, host]);
});

test("only a Kaggle agent refuses rules", () => {
  const refusal = (address, rules) => parseEndpoint(address).refuses?.(rules);
  expect(refusal("kaggle+http://bot.test/", "3d")).toMatch(/^a Kaggle agent knows only/);
  expect(refusal("kaggle+http://bot.test/", "8x7")).toBeUndefined();
  expect(refusal("http://bot.test/", "3d")).toBeUndefined();
});

test("a function's address plays only where the function was given", async () => {
  const players = newPlayers({ endpoints: [functionEndpoint("mine", firstLegal)] });
  expect(await players.open("function:mine").move(question())).toMatchObject({ choice: 0 });
  expect(() => players.open("function:other")).toThrow("other is a function");
  expect(() => players.open("pigeon:1")).toThrow("of no kind");
});

test("a player is closed once, by its user or with all the others, and then gives no move", async () => {
  const players = newPlayers();
  const endpoint = counted("a");
  const [first, second] = [players.open(endpoint), players.open(endpoint)];
  await Promise.all([first.close(), first.close()]);
  expect(endpoint.seen.closed).toBe(1);
  await expect(first.move(question())).rejects.toThrow("closed");
  expect(await second.move(question())).toMatchObject({ choice: 0 });
  await players.close();
  expect(endpoint.seen).toEqual({ opened: 2, closed: 2 });
  expect(() => players.open(endpoint)).toThrow("The referee has stopped.");
});

test("a connection outlives its player, and closes with its client", async () => {
  const bot = await startBot();
  const players = newPlayers();
  const http = players.newHttpClient();
  for (let games = 0; games < 2; games++) {
    const player = players.open(bot.url, { trusted: true }, http);
    await player.move(question()).finally(player.close);
  }
  expect(bot.seen.connections).toBe(1);
  await http.close();
  await vi.waitFor(() => expect(bot.sockets.size).toBe(0), 10_000);
});

test("closing all players ends the requests in flight with no forfeit", async () => {
  const bot = await startBot(() => undefined);
  const players = newPlayers();
  const silent = [bot.url, functionEndpoint("silent", () => new Promise(() => {}))];
  const moves = Promise.allSettled(silent.map((where) => players.open(where, { trusted: true }).move(question())));
  await vi.waitFor(() => expect(bot.seen.requests).toHaveLength(1), 10_000);
  await players.close();
  expect((await moves).map(({ reason }) => reason?.message)).toEqual(Array(2).fill("The referee has stopped."));
});

test("the runner closes each player that it opened, however the work ends", async () => {
  const [good, failing] = [counted("good"), counted("failing", () => Promise.reject(new Error("No sockets.")))];
  const players = newPlayers({ endpoints: [good, failing] });
  const runner = new Runner({ playerOf: ({ url }) => players.open(url), onGame: () => {} });
  const { signal } = new AbortController();
  const games = [{ pair: 1, red: 0, opening: [] }];
  const against = (url) =>
    runner.play({ terms: terms(), bots: [{ url: "good" }, { url }], games }, { signal, shouldStop: () => false });
  await runner.wake({ url: "good" }, terms(), signal);
  expect(await against("good")).toMatchObject({ played: 1 });
  await expect(against("failing")).rejects.toThrow("No sockets.");
  await expect(against("unknown")).rejects.toThrow("of no kind");
  expect(good.seen).toEqual({ opened: 5, closed: 5 });
  expect(failing.seen).toEqual({ opened: 1, closed: 1 });
});
