import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { seededRandom } from "../../src/game/random.js";
import { startArena } from "../support/arena.js";
import { firstLegal, inGames, startBot } from "../support/bots.js";
import { cli, scratch } from "../support/cli.js";
import { tournament } from "../support/tournament.js";

function askToWait(response, seconds, status = 429) {
  response.writeHead(status, { "retry-after": String(seconds) }).end();
}

const timeLeft = ({ time }) => time.moveMs + time.bankMs;
const inPlay = ({ seen }) => seen.requests.filter(({ practice }) => !practice);

test("a bot that meets a rate limit on 5% of moves, and picks a full column on 5%, forfeits none of 20 games", async () => {
  const slips = { limited: 0, illegal: 0 };
  const tries = new Map();
  const bot = await startBot(
    inGames((request, response) => {
      const key = `${request.gameId} ${request.moves.length}`;
      tries.set(key, (tries.get(key) ?? 0) + 1);
      const luck = seededRandom(`${JSON.stringify(request.moves)} ${tries.get(key)}`)();
      if (luck < 0.05) return askToWait(response, 1, ++slips.limited % 2 ? 429 : 503);
      const full = request.board.at(-1).findIndex(Boolean);
      if (luck >= 0.1) return firstLegal(request);
      slips.illegal++;
      return { column: full };
    }),
  );
  const other = await startBot(({ legalMoves, moves }) => legalMoves[moves.length % 3 ? 0 : legalMoves.length - 1]);
  const terms = "--games 20 --retries 3 --bank 60s --concurrency 10 --seed 1 --analysis-time 0 --json".split(" ");
  const { stdout } = await cli(["tournament", `mock=${bot.url}`, `other=${other.url}`, ...terms, "--out", scratch()]);
  const { standings, forfeits } = JSON.parse(stdout);
  expect(forfeits).toEqual([]);
  expect(standings.find(({ name }) => name === "mock")).toMatchObject({ games: 20, retries: slips.illegal });
  expect(Math.min(slips.limited, slips.illegal)).toBeGreaterThan(1);
});

test("waiting buys no thinking time: it is charged, and the next request says what is left", async () => {
  const asked = new Set();
  const bot = await startBot(
    inGames((request, response) =>
      asked.has(request.gameId) ? undefined : asked.add(request.gameId) && askToWait(response, 1),
    ),
  );
  const { forfeits } = await tournament([`slow=${bot.url}`, "random"], { moveMs: 500, bankMs: 2000, concurrency: 2 });
  expect(forfeits).toMatchObject([{ name: "slow", count: 2, evidence: { code: "timeout" } }]);
  expect(forfeits[0].evidence.elapsedMs).toBeGreaterThanOrEqual(2499);
  const [first, second] = inPlay(bot).filter(({ gameId }) => gameId === forfeits[0].game);
  expect([timeLeft(first), second.time.moveMs, second.rejected]).toEqual([2500, 0, undefined]);
  expect(timeLeft(second)).toBeLessThanOrEqual(1500);
  expect(Number(/in (\d+) ms/.exec(forfeits[0].evidence.cause)[1])).toBeLessThanOrEqual(1500);
});

test("a wait that the clock does not allow forfeits at once, even with retries", async () => {
  const bot = await startBot(inGames((_, response) => askToWait(response, 3600)));
  const { forfeits } = await tournament([`busy=${bot.url}`, "random"], { retries: 3 });
  expect(forfeits[0].evidence).toMatchObject({ code: "rate-limited", cause: expect.stringContaining("Retry-After") });
  expect(inPlay(bot)).toHaveLength(2);
});

test("retries run on one clock, end after N, and are counted although the game is lost", async () => {
  const bot = await startBot(inGames(() => sleep(50, "four")));
  const { row } = await tournament([`wrong=${bot.url}`, "random"], { retries: 2, moveMs: 0, bankMs: 60_000 });
  expect(row("wrong")).toMatchObject({ forfeits: 2, retries: 4 });
  const requests = inPlay(bot).slice(0, 3);
  const rejected = { cause: "The reply is a string, not an object." };
  expect(requests.map((request) => request.rejected)).toEqual([undefined, rejected, rejected]);
  expect(timeLeft(requests[2])).toBeLessThan(timeLeft(requests[1]));
  expect(timeLeft(requests[1])).toBeLessThan(60_000);
});

test("a folder is resumed only with the same retries", async () => {
  const { out } = await tournament(["greedy", "random"], { retries: 2 });
  await expect(tournament(["greedy", "random"], { out, games: 4 })).rejects.toThrow("--retries 2");
});

test("an arena never rates a tournament with retries, and finds a bot's games by their result", async () => {
  const { admin, anyone } = await startArena();
  // It resigns as Red, and forfeits as Yellow.
  const bot = await startBot(inGames(({ you }) => (you === 1 ? { resign: true } : { column: 99 })));
  await admin.submit({ name: "mine", url: bot.url });
  const { id } = await admin.startTournament({ bots: ["mine", "random"], games: 4, retries: 1 });
  await admin.waitForTournament(id);
  expect((await anyone.leaderboard()).standings).toEqual([]);

  const found = (name) =>
    Promise.all(
      ["win", "draw", "loss", "forfeit"].map(
        async (result) => (await anyone.games({ bot: name, result })).games.length,
      ),
    );
  expect([await found("mine"), await found("random")]).toEqual([
    [0, 0, 4, 2],
    [4, 0, 0, 0],
  ]);
  let text = "";
  for await (const piece of await anyone.transcripts({ bot: "mine", result: "forfeit" })) text += piece;
  expect(text.match(/\[Yellow "\w+"\]/g)).toEqual(Array(2).fill('[Yellow "mine"]'));
  await expect(anyone.games({ result: "win" })).rejects.toMatchObject({ status: 400 });
});
