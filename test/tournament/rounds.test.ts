import { readFileSync } from "node:fs";
import { parse } from "csv-parse/sync";
import { expect, test } from "vitest";
import { standingsTable } from "../../src/cli/show-results.js";
import { anyLegal, deadUrl, firstLegal, inGames, startBot } from "../support/bots.js";
import { scratch, startCli } from "../support/cli.js";
import { expectAgreement, query, tournament } from "../support/tournament.js";

const named = (names, play = anyLegal) => [...names].map((name) => ({ name, play }));
const rowsIn = (file) => parse(readFileSync(file), { columns: true });
const gamesOf = ({ records }, { firstPair, lastPair }, { bots }) =>
  records.filter(
    ({ red, yellow, pair }) => bots.includes(red) && bots.includes(yellow) && pair >= firstPair && pair <= lastPair,
  );
const pointsOf = (name, games) =>
  games.reduce(
    (sum, { red, result }) => sum + (result === "1/2-1/2" ? 0.5 : Number((result === "1-0") === (red === name))),
    0,
  );

test.each([
  ["swiss", 4, ["Round 1", "Round 2", "Round 3", "Round 4", "Semi-finals", "Final"]],
  ["round-robin", 5, ["Round-robin", "Quarter-finals", "Semi-finals", "Final"]],
  ["knockout", undefined, ["Quarter-finals", "Semi-finals", "Final"]],
])("the rounds of a %s agree with its games, and each has its own openings", async (format, playoff, titles) => {
  const run = await tournament(named("abcde"), { format, playoff, games: 4, name: ' The "Spring" Cup ' });
  expect(run).toMatchObject({ name: 'The "Spring" Cup', format, status: "finished", unplayed: 0, rankedBy: "bracket" });
  expect(run.rounds.map(({ title }) => title)).toEqual(titles);
  expect(new Set(run.records.map(({ tags }) => tags.Event))).toEqual(new Set([run.name]));
  const openings = run.rounds.flatMap((round) => {
    const games = round.matches.flatMap((match) => {
      const played = gamesOf(run, round, match);
      expect(played).toHaveLength(match.games);
      if (match.bots.length === 2) expect(match.points).toEqual(match.bots.map((name) => pointsOf(name, played)));
      return played;
    });
    return [...new Set(games.map(({ moves, opening }) => String(moves.slice(0, opening).map(({ column }) => column))))];
  });
  expect(new Set(openings).size).toBe(openings.length);
  const matches = run.rounds.flatMap((round) => round.matches);
  expect(matches.reduce((sum, { games }) => sum + games, 0)).toBe(run.games);
  for (const { name, points } of run.standings)
    expect(matches.reduce((sum, match) => sum + (match.points[match.bots.indexOf(name)] ?? 0), 0)).toBe(points);
  const [final, third] = run.rounds.at(-1).matches;
  expect([run.row(final.winner).rank, run.row(third.winner).rank, third.thirdPlace]).toEqual([1, 3, true]);
});

test.each(["skip", "forfeit"])("under %s a bot that is down loses its matches", async (onDown) => {
  const dead = [`x=${await deadUrl()}`, `y=${await deadUrl()}`];
  const swiss = await tournament([...dead, ...named("ab")], { format: "swiss", onDown, wakeMs: 200 });
  expect(swiss).toMatchObject({ status: "finished", down: [{}, {}] });
  expect([swiss.row("x").points, swiss.row("y").points, swiss.row("a").points + swiss.row("b").points]).toEqual([
    0, 0, 10,
  ]);
  expect(swiss.games).toBe(onDown === "skip" ? 2 : 12);
  const league = await tournament([dead[0], ...named("ab")], { playoff: 3, onDown, wakeMs: 200 });
  expect(league.status).toBe("finished");
  expect(league.rounds[1].matches[1]).toMatchObject({ seeds: [2, 3], points: [2, 0], decidedBy: "walkover" });
});

test.each(["skip", "forfeit"])("under %s a bot that is down from the start gets no bye", async (onDown) => {
  const bots = [...named("ab"), `x=${await deadUrl()}`];
  const run = await tournament(bots, { format: "swiss", onDown, wakeMs: 200 });
  expect(run).toMatchObject({ status: "finished", down: [{ name: "x" }] });
  expect([run.row("x").points, run.row("x").byes]).toEqual([0, undefined]);
  for (const name of "ab") expect(run.row(name)).toMatchObject({ points: 4, byes: 1, walkovers: 1 });
  expect(standingsTable(run.standings)).toMatch(/Byes +Walkovers/);
  expect(rowsIn(run.files.standings).map(({ byes }) => byes)).toEqual(["1", "1", ""]);
});

test("a knockout does not start while a bot with a bye is down", async () => {
  const run = await tournament([`x=${await deadUrl()}`, ...named("ab")], { format: "knockout", wakeMs: 200 });
  expect(run).toMatchObject({ status: "incomplete", games: 0, down: [{ name: "x" }] });
});

test("a bot that goes down holds up its round, until it is back or left out", async () => {
  const frail = await startBot(inGames(() => void frail.stop()));
  const options = { format: "swiss", games: 4, wakeMs: 200 };
  const others = named("abc");
  const held = await tournament([`x=${frail.url}`, ...others], options);
  expect(held).toMatchObject({ status: "incomplete", rounds: [{ matches: [{ decidedBy: null }, { games: 4 }] }] });
  const without = await tournament(others, { ...options, out: held.out });
  expect(without).toMatchObject({ status: "finished", rounds: [{ matches: [{ winner: "c" }, {}] }, {}, {}] });
  expect(without.row("x")).toMatchObject({ rank: 4, points: 0 });
});

test("a resumed first round goes on without a bot that had its bye", async () => {
  const frail = await startBot(inGames(() => void frail.stop()));
  const options = { format: "knockout", games: 4, wakeMs: 200, onProgress: () => {} };
  const held = await tournament([...named("ab"), `c=${frail.url}`], options);
  expect(held).toMatchObject({ status: "incomplete", rounds: [{ matches: [{ bots: ["a"] }, {}] }] });
  const without = await tournament([...named("b"), `c=${(await startBot()).url}`], { ...options, out: held.out });
  expect([without.status, without.row("a").rank]).toEqual(["finished", 2]);
});

test("what shaped the stored rounds cannot change, but a playoff and a name can be added", async () => {
  const first = await tournament(named("abcd"), { format: "swiss", rounds: 2 });
  const again = (bots, options) => tournament(named(bots), { format: "swiss", out: first.out, ...options });
  await expect(again("abcd", { games: 4 })).rejects.toThrow("has matches of 2 games");
  await expect(again("abcd", { rounds: 3 })).rejects.toThrow("has 2 rounds");
  await expect(again("abcde", {})).rejects.toThrow("paired without e");
  expect(await again("dcba", {})).toMatchObject({ played: 0, rounds: first.rounds, standings: first.standings });
  const longer = await again("abcd", { playoff: 2, name: "Cup" });
  expect(longer.rounds).toMatchObject([...first.rounds, { stage: "playoff", number: 1 }]);
  expect(longer.records[0].tags).toEqual({ Event: "Cup" });
  await expect(again("abcd", { playoff: 4 })).rejects.toThrow("has a playoff of 2");
  expect(await again("abcd", {})).toMatchObject({ name: "Cup", played: 0, rounds: longer.rounds });
});

test("kill -9 between rounds and in a tie-break loses and doubles nothing", async () => {
  // With no openings Red always wins, so every match is tied and the number of each game is known.
  const seen = new Set();
  let killAt = Infinity;
  let running;
  const bot = await startBot(
    inGames((request) => {
      if (seen.add(request.gameId).size !== killAt) return firstLegal(request);
      running.child.kill("SIGKILL");
    }),
  );
  const bots = [..."abcd"].map((name) => `${name}=${bot.url}/${name}`);
  const terms = "--format swiss --rounds 2 --playoff 2 --games 2 --openings none --analysis-time 0 --json".split(" ");
  const run = (out, game) => {
    seen.clear();
    killAt = game;
    running = startCli(["tournament", ...bots, ...terms, "--out", out]);
    return running.done;
  };
  const whole = JSON.parse((await run(scratch(), Infinity)).stdout);
  expect(whole.rounds[2].matches).toMatchObject([{ games: 12, decidedBy: "seed", winner: "a" }]);

  const out = scratch();
  const stored = () => query(out, "select id from games order by seq");
  expect((await run(out, 5)).signal).toBe("SIGKILL");
  const between = stored();
  expect(between).toHaveLength(4);
  expect((await run(out, 10)).signal).toBe("SIGKILL");
  const inTieBreak = stored();
  expect([12, 13]).toContain(inTieBreak.length);
  expect(JSON.parse((await run(out, Infinity)).stdout).rounds).toEqual(whole.rounds);
  expect(expectAgreement(out, 20).slice(0, inTieBreak.length)).toMatchObject(inTieBreak);
  expect(inTieBreak.slice(0, 4)).toEqual(between);
});

test.each(["two\nlines", "\u202eturned around"])("the name %j is refused", (name) =>
  expect(tournament(named("ab"), { name })).rejects.toThrow("name is one line"),
);

test.each([
  ["swiss", { rank: "1", points: "2" }, { walkovers: "1", opponentPoints: "0" }],
  ["knockout", { rank: "1", points: "0" }, { seed: "1" }],
])("a bot that wins a %s without a game has its rank in the files", async (format, grade, standing) => {
  const { files } = await tournament([...named("a"), `x=${await deadUrl()}`], { format, onDown: "skip", wakeMs: 200 });
  expect(rowsIn(files.grades)).toMatchObject([
    { name: "a", ...grade, games: "0", rating: "", cause: "It has had only byes or walkovers." },
    { name: "x", rank: "", points: "" },
  ]);
  expect(rowsIn(files.standings)[0]).toMatchObject(standing);
});
