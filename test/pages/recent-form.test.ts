import { expect, onTestFinished, test } from "vitest";
import { recentForm } from "../../src/results/recent-form.js";
import { LANES } from "../../src/store/queries.js";
import { openSqlite } from "../../src/store/sqlite.js";
import { makeBigArena } from "../bench/big-arena.js";
import { scratch } from "../support/cli.js";

async function arenaOf(size) {
  const folder = scratch();
  await makeBigArena(folder, { ...size, analysedShare: 0 });
  const { db, close } = await openSqlite(folder, "owner");
  onTestFinished(close);
  const [, bot] = await LANES.read.listBots(db);
  const { games } = await LANES.read.findGames(db, { bot: { id: bot.id } }, { limit: 60 });
  return { db, bot, games };
}

test.each([
  { bots: 4, games: 300 },
  { bots: 2, games: 5100 },
])("a bot's form is that of its latest games, among $games", async (size) => {
  const { db, bot, games } = await arenaOf(size);
  const form = await recentForm(db, bot, "7x6");
  const own = games.flatMap(({ red, moves }) => moves.filter((move) => move.player === (red === bot.name ? 1 : 2)));
  const times = own.flatMap((move) => move.ms ?? []);
  expect(form).toMatchObject({ games: games.slice(0, 10), sampled: 60, replies: { slowestMs: Math.max(...times) } });
  expect(form.replies.counts.slice(0, 2)).toEqual([
    times.filter((ms) => ms < 1).length,
    times.filter((ms) => ms >= 1 && ms < 3).length,
  ]);
  expect(await recentForm(db, bot, "4x4x4")).toMatchObject({ games: [], replies: undefined });
});

test("a lost win is the worst blunder, then the one nearest to its game's end; the opponent's do not count", async () => {
  const { db, bot, games } = await arenaOf({ bots: 2, games: 20 });
  const blunder = (record, own, movesFromEnd, value) => {
    const colour = (record.red === bot.name) === own ? 1 : 2;
    const move = record.moves.filter(({ player }) => player === colour).at(-movesFromEnd);
    Object.assign(move, { mark: "?", value });
    record.moves[record.moves.indexOf(move) - 1].value = -1;
    return { record, accuracy: [1, 2].map(() => ({ kept: 0, critical: 0 })) };
  };
  const marked = [
    blunder(games[0], true, 2, 0),
    blunder(games[1], true, 1, 0),
    blunder(games[2], true, 2, -1),
    blunder(games[3], false, 1, -1),
  ];
  await LANES.write.addAnalyses(db, marked);
  const { blunders, analysed } = await recentForm(db, bot, "7x6");
  expect([analysed, ...blunders.map(({ game }) => game.id)]).toEqual([4, games[2].id, games[1].id, games[0].id]);
});
