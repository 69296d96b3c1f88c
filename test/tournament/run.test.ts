import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { DatabaseSync } from "@photostructure/sqlite";
import { expect, test } from "vitest";
import { tournamentSchema } from "../../protocol/results.js";
import { loadHouseBot, Position, readGames, runTournament } from "../../src/index.js";
import { anyLegal, firstLegal, startBot } from "../support/bots.js";
import { scratch } from "../support/cli.js";
import { VARIANTS } from "../support/games.js";
import { expectAgreement, query, tournament } from "../support/tournament.js";

const field = (count) => Array.from({ length: count }, (_, at) => ({ name: `b${at + 1}`, play: anyLegal }));
const openingOf = ({ rules, moves, opening }) => Position.after(rules, moves.slice(0, opening)).moves.join();

test("every pairing plays the same openings, each once with either colour", async () => {
  const result = await tournament(field(3), { games: 6, seed: 7 });
  expect(tournamentSchema.parse(result)).toMatchObject({
    status: "finished",
    games: 18,
    seed: "7",
    rankedBy: "points",
  });
  const records = expectAgreement(result.out, 18);
  expect(new Set(records.map((game) => `${game.pair} ${openingOf(game)}`)).size).toBe(3);
  expect(new Set(records.map(openingOf)).size).toBe(3);
  const scored = result.crosstable.map((row) => row.reduce((sum, cell) => sum + cell.points, 0));
  expect(scored).toEqual(result.standings.map((row) => row.points));
});

test.each([...VARIANTS, "5x5x5,connect5", "12x6,anti,double", "5x4,double,four-sides,threes", "1x1,unbounded"])(
  "a bot that only picks from legalMoves finishes a tournament of %s",
  async (rules) => {
    const bot = await startBot();
    const result = await tournament([bot.url, "random"], { rules, games: 4 });
    expect(result).toMatchObject({ status: "finished", forfeits: [] });
    expectAgreement(result.out, 4);
  },
);

test("adding a bot to a finished 30-bot tournament plays only that bot's games", async () => {
  const before = await tournament(field(30));
  const after = await tournament(field(31).reverse(), { out: before.out });
  const added = expectAgreement(after.out, 930).slice(870);
  expect(after.records.slice(0, 870)).toEqual(before.records);
  expect(added.every(({ red, yellow }) => red === "b31" || yellow === "b31")).toBe(true);
});

test("a resumed run may grow, move a bot and drop one, and no stored game is lost", async () => {
  const [old, moved] = await Promise.all([startBot(), startBot()]);
  const { out, seed } = await tournament([`alpha=${old.url}`, ...field(2)], { games: 4 });
  const notices = [];
  const onProgress = (progress) => progress.type === "notice" && notices.push(progress.message);
  const grown = await tournament([`ALPHA=${moved.url}`, ...field(1)], { out, games: 6, onProgress });
  expect(grown).toMatchObject({ status: "finished", games: 14, unplayed: 0, seed, rankedBy: "rating" });
  expect(notices.join(" ")).toMatch(/alpha has a new URL.*b2 is not in this run/);
  expect(await tournament([`alpha=${moved.url}`, ...field(2)], { out, games: 2 })).toMatchObject({
    games: 18,
    rankedBy: "points",
  });
  expectAgreement(out, 18);
});

test.each([{ rules: "8x7" }, { moveMs: 500 }, { bankMs: 0 }, { seed: "other" }, { openings: "none" }])(
  "resuming with %j is refused",
  async (change) => {
    const { out } = await tournament(field(2));
    await expect(tournament(field(2), { out, ...change })).rejects.toThrow("Give the same to resume it");
    expectAgreement(out, 2);
  },
);

test("aborting keeps the finished games, and progress counts only stored ones", async () => {
  const stop = new AbortController();
  const out = scratch();
  const onProgress = ({ tournament: shown }) => {
    if (!shown) return;
    expect(query(out, "select count(*) as games from games")[0].games).toBeGreaterThanOrEqual(shown.games);
    if (shown.games > 0) stop.abort();
  };
  const result = await tournament(field(2), { out, games: 1_000_000, signal: stop.signal, onProgress });
  expect(result).toMatchObject({ status: "incomplete", forfeits: [], unplayed: 1_000_000 - result.games });
  expectAgreement(out, result.games);
});

test("a second writer on one folder is refused", async () => {
  const stop = new AbortController();
  const out = scratch();
  let first;
  await new Promise((onProgress) => {
    first = tournament(field(2), { out, games: 1_000_000, signal: stop.signal, onProgress });
  });
  await expect(tournament(field(2), { out })).rejects.toThrow(`Another c4arena process is using ${out}`);
  stop.abort();
  await first;
});

test("a file that is no database, or is from a later version, is refused and left alone", async () => {
  const [junk, later] = [scratch(), (await tournament(field(2))).out];
  writeFileSync(join(junk, "c4arena.db"), "these are somebody's notes, and not a database");
  await expect(tournament(field(2), { out: junk })).rejects.toThrow("is not a c4arena database");
  const database = new DatabaseSync(join(later, "c4arena.db"));
  database.exec("insert into kysely_migration values ('999-later', '2999-01-01')");
  database.close();
  await expect(tournament(field(2), { out: later })).rejects.toThrow("written by a later version");
});

test("listed openings are played in order", async () => {
  const { records } = await tournament(field(2), { games: 4, openings: readGames("44\n123\n") });
  expect(records.map(openingOf)).toEqual(["3,10", "3,10", "0,1,2", "0,1,2"]);
  await expect(tournament(field(2), { openings: readGames("1212121") })).rejects.toThrow(
    "Opening 1 is a finished game",
  );
});

test("repeats are counted and narrow no interval", async () => {
  const twins = [{ play: firstLegal }, { play: firstLegal }];
  const [few, many] = await Promise.all([2, 200].map((games) => tournament(twins, { games, openings: "none" })));
  expect([few.repeats, many.repeats]).toEqual([0, 198]);
  expect(many.match).toEqual(few.match);
  expect(many.standings[0].high - many.standings[0].low).toBeGreaterThanOrEqual(
    few.standings[0].high - few.standings[0].low,
  );
});

test("an SPRT stops by itself, resumes, and keeps its verdict", async () => {
  const bots = [{ name: "new", play: await loadHouseBot("greedy") }, ...field(1)];
  const cut = await tournament(bots, { sprt: [0, 20], games: 4 });
  expect(cut).toMatchObject({ status: "finished", games: 4, sprt: { verdict: "undecided" } });
  const whole = await tournament(bots, { sprt: [0, 20], games: undefined, out: cut.out });
  expect(whole).toMatchObject({ status: "finished", unplayed: 0, sprt: { verdict: "passed" }, match: { bot: "new" } });
  expect(await tournament(bots, { sprt: [0, 20], games: undefined, out: cut.out })).toMatchObject({
    games: whole.games,
    sprt: whole.sprt,
  });
  expect((await tournament(bots.toReversed(), { sprt: [0, 20], games: undefined })).sprt.verdict).toBe("rejected");
});

test("an SPRT of bots that only repeat themselves ends undecided", async () => {
  const result = await tournament([{ play: firstLegal }, { play: firstLegal }], {
    sprt: [0, 20],
    games: undefined,
    openings: "none",
  });
  expect(result).toMatchObject({ status: "finished", sprt: { verdict: "undecided" } });
});

test("games are analysed at the end, and a later run catches up", async () => {
  const options = { rules: "5x4", games: 6, moveMs: 10_000 };
  const bots = ["perfect", ...field(1)];
  const { out, unanalysed } = await tournament(bots, options);
  const analysed = await tournament(bots, { ...options, out, analysisMs: 50_000 });
  expect([unanalysed, analysed.unanalysed]).toEqual([6, 0]);
  expect(analysed.records.every((game) => game.analysis === "complete")).toBe(true);
  expect(analysed.records.some((game) => game.moves.some((move) => move.mark === "#"))).toBe(true);
  expect(analysed.row("perfect")).toMatchObject({ accuracy: 1, accuracyGames: 6 });
  expect(analysed.row("b1").accuracy).toBeLessThan(1);
});

test("every problem with the bots is listed at once, and no URL is repeated", async () => {
  const run = runTournament({
    bots: ["a=http://user:hunter2@127.0.0.1:1", "A=random", "=x", "localhost:8000/hunter2"],
    out: scratch(),
  });
  const { message } = await run.catch((error) => error);
  expect(message).toMatch(
    /Bot 2 \(A\): another bot has this name[\s\S]*Bot 3: its name must be[\s\S]*Bot 4: give a URL/,
  );
  expect(message).not.toContain("hunter2");
});
