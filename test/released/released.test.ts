// Data that release 0.1.0 wrote must open whole, and answer as that release did. See make.ts.
// Answers may gain fields and transcripts tags, but nothing may go or change.
import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { Webhook } from "standardwebhooks";
import { describe, expect, test, vi } from "vitest";
import { startBot } from "../support/bots.js";
import { cli, scratch, startCli } from "../support/cli.js";
import { postgresTest, usePostgres } from "../support/postgres.js";
import { querySqlite } from "../support/sqlite.js";

const released = (path) => readFileSync(join(import.meta.dirname, path));
const { tokens, secret, invitation, answers, history, incomplete, running, results } = JSON.parse(
  gunzipSync(released("answers.json.gz")),
);
/** The id of greedy's version. */
const GREEDY = 2;
const postgres = usePostgres();

function unpack(name) {
  const folder = scratch();
  cpSync(join(import.meta.dirname, name), folder, { recursive: true });
  writeFileSync(join(folder, "c4arena.db"), gunzipSync(released(`${name}/c4arena.db.gz`)));
  rmSync(join(folder, "c4arena.db.gz"));
  return folder;
}

const inFolder = async (name) => ["--data", unpack(name)];

async function inPostgres(name) {
  const flags = ["--database", await postgres.newDatabase()];
  expect(await cli(["copy", "--data", unpack(name), ...flags])).toMatchObject({ code: 0 });
  return flags;
}

async function serve(place) {
  const flags = ["--port", "0", "--no-ladder", "--no-analysis", "--allow-bots", "127.0.0.1/32"];
  const url = await startCli(["serve", ...flags, ...place]).waitFor(/open at (http:\S+)/);
  const send = (method, path, body, token = tokens.admin) =>
    fetch(`${url}/api/v1${path}`, {
      method,
      headers: { "Content-Type": "application/json", ...(token && { Authorization: `Bearer ${token}` }) },
      body: JSON.stringify(body),
    });
  async function get(path, token) {
    const response = await send("GET", path, undefined, token);
    expect(response.status, path).toBe(200);
    return path.startsWith("/transcripts") ? response.text() : response.json();
  }
  const finished = (id) =>
    vi.waitFor(
      async () => {
        const tournament = await get(`/tournaments/${id}`);
        expect(tournament).toMatchObject({ status: "finished", unplayed: 0 });
        return tournament;
      },
      { timeout: 90_000, interval: 100 },
    );
  return { url, send, get, finished };
}

/** The lines of transcripts, without the tags that the release did not write. */
function linesAsIn(old, text) {
  const tagOf = (line) => /^\[(\w+) /.exec(line)?.[1];
  const known = new Set(old.split("\n").map(tagOf));
  return text.split("\n").filter((line) => known.has(tagOf(line)));
}

/** The scale is now pinned to greedy, where it has played, and a paused bot has no rank. Nothing else may change. */
function expectSameLeaderboard({ standings }, old) {
  expect(standings).toHaveLength(old.standings.length);
  const greedy = old.standings.find(({ name }) => name === "greedy");
  for (const { rank, rating, low, high, ...record } of old.standings) {
    const now = standings.find((row) => row.name === record.name);
    expect(now).toMatchObject(greedy ? record : { ...record, rating, low, high });
    expect(Math.abs(now.rating - (rating + 1500 - (greedy?.rating ?? 1500))), record.name).toBeLessThanOrEqual(1);
  }
  const ranked = standings.filter(({ status }) => status !== "paused");
  expect(standings.map(({ rank }) => rank)).toEqual(standings.map((row) => ranked.indexOf(row) + 1 || null));
}

/** The rating history in a folder's database. */
const pointsIn = (folder) =>
  querySqlite(join(folder, "c4arena.db"), "select * from ratings order by rules, at, version");

/** A cause is worded when it is asked for, and is not stored data. */
const withoutWording = ({ down, ...tournament }) => ({ ...tournament, down: down.map(({ name }) => ({ name })) });

function expectSame(path, now, old) {
  if (path.startsWith("/transcripts")) expect(linesAsIn(old, now), path).toEqual(old.split("\n"));
  else if (path.startsWith("/leaderboard")) expectSameLeaderboard(now, old);
  // After a restart the release, too, lists the rules of the tournament that it was stopped in.
  else if (path === "/arena") expect(now).toMatchObject({ ...old, rules: expect.arrayContaining(old.rules) });
  else expect(now, path).toMatchObject(path.startsWith("/tournaments/") ? withoutWording(old) : old);
}

describe.for([
  ["on SQLite", test, inFolder],
  ["after a copy to PostgreSQL", postgresTest, inPostgres],
])("%s", ([, test, placeOf]) => {
  test("the arena has every bot, game, analysis, forfeit, standing and rating history", async () => {
    const { url, get } = await serve(await placeOf("arena"));
    for (const [path, old] of Object.entries(answers)) expectSame(path, await get(path), old);
    for (const game of answers["/games?rules=7x6"].games) expect(await get(`/games/${game.id}`)).toMatchObject(game);
    const page = await (await fetch(`${url}/bots/alpha`)).text();
    expect(history.length).toBeGreaterThan(1);
    for (const point of history) expect(page).toContain(point.replace(/^\d+/, ""));
    // Greedy has a point from the same fit as the first of these, which says how far that one moves.
    const points = pointsIn(unpack("arena"));
    const first = points.find(({ rating }) => history[0].startsWith(`${rating} `));
    const greedy = points.find(({ at, version }) => at === first.at && version === GREEDY);
    expect(page).toContain(`Version 2: ${history[0].replace(/^\d+/, first.rating + 1500 - greedy.rating)}`);
  });

  test("the arena's tokens, invitation and signing secret still hold", async () => {
    const { get, send } = await serve(await placeOf("arena"));
    expect(await get("/bots/alpha", tokens.alpha)).toMatchObject({ secret });
    expect((await send("PATCH", "/bots/alpha", { concurrency: 2 }, tokens.beta)).status).toBe(403);

    const { url, seen } = await startBot();
    expect((await send("PATCH", "/bots/alpha", { url }, tokens.alpha)).status).toBe(200);
    expect(new Webhook(secret).verify(seen.bodies[0], seen.headers[0])).toMatchObject({ practice: true });

    const newcomer = { name: "delta", url: (await startBot()).url };
    expect((await send("POST", "/bots", { ...newcomer, invitation: "wrong" }, null)).status).toBe(403);
    expect((await send("POST", "/bots", { ...newcomer, invitation }, null)).status).toBe(201);
  });

  test("the arena's unfinished tournaments play only their missing games", async () => {
    const { get, send, finished } = await serve(await placeOf("arena"));
    expect(running.games.length).toBeLessThan(12);
    expect(await finished(running.id)).toMatchObject({ games: 12 });
    const { games } = await get(`/games?tournament=${running.id}`);
    expect(games.slice(-running.games.length)).toMatchObject(running.games);

    const { url, seen } = await startBot();
    expect((await send("PATCH", "/bots/beta", { url, paused: false })).status).toBe(200);
    expect((await send("POST", `/tournaments/${incomplete}/resume`)).ok).toBe(true);
    expect(await finished(incomplete)).toMatchObject({ games: 6 });
    const played = new Set(seen.requests.filter(({ practice }) => !practice).map(({ gameId }) => gameId));
    expect(played.size).toBe(answers[`/tournaments/${incomplete}`].unplayed);
  });

  test("the results folder is served with its transcripts and standings", async () => {
    const { get } = await serve(await placeOf("results"));
    const { id, standings, crosstable, games, unplayed } = results.report;
    expect(await get(`/tournaments/${id}`, null)).toMatchObject({ standings, crosstable, games, unplayed });
    expectSame("/transcripts", await get("/transcripts", null), String(released("results/games.c4n")));
  });
});

test("every point of the rating history is kept, and moves with the others of its fit", async () => {
  const folder = unpack("arena");
  const old = pointsIn(folder);
  await serve(["--data", folder]);
  const keyOf = ({ version, rules, games, at }) => `${version} ${rules} ${games} ${at}`;
  const now = new Map(pointsIn(folder).map((point) => [keyOf(point), point]));
  const shiftOf = (point) => now.get(keyOf(point)).rating - point.rating;
  for (const point of old) {
    const fit = old.filter(({ rules, at }) => rules === point.rules && at === point.at);
    const greedy = fit.find(({ version }) => version === GREEDY);
    if (point.rules !== "7x6") expect(now.get(keyOf(point))).toEqual(point);
    else expect(shiftOf(point)).toBe(greedy ? 1500 - greedy.rating : shiftOf(fit[0]));
  }
});

test("the accuracy of each pairing is counted from the stored analyses, and adds up to each bot's", async () => {
  const folder = unpack("arena");
  await serve(["--data", folder]);
  const query = (sql) => querySqlite(join(folder, "c4arena.db"), `${sql} order by competition, version`);
  const totals = query("select competition, version, analysedGames, keptMoves, criticalMoves from totals");
  const sides = ["red", "yellow"].map(
    (side) =>
      `select competition, ${side} version, analysedGames, ${side}Kept kept, ${side}Critical critical from tallies`,
  );
  expect(totals.some(({ criticalMoves }) => criticalMoves > 0)).toBe(true);
  expect(
    query(`select competition, version, sum(analysedGames) analysedGames, sum(kept) keptMoves, sum(critical) criticalMoves
      from (${sides.join(" union all ")}) group by competition, version`),
  ).toEqual(totals);
});

test("the results folder resumes, and each pair of games keeps its opening", async () => {
  const out = unpack("results");
  const { url } = await startBot();
  const flags = results.flags.map((flag) => (flag === "results" ? out : flag));
  const { code, stdout, stderr } = await cli(["tournament", `mine=${url}`, ...flags, "--json"]);
  expect(code, stderr).toBe(0);
  const { id, seed } = results.report;
  expect(JSON.parse(stdout)).toMatchObject({ id, seed, status: "finished", games: 12 });

  const old = String(released("results/games.c4n")).trimEnd();
  const lines = linesAsIn(old, readFileSync(join(out, "games.c4n"), "utf8"));
  expect(lines.slice(0, old.split("\n").length)).toEqual(old.split("\n"));
  const { get } = await serve(["--data", out]);
  const { games } = await get("/games", null);
  const cells = ({ moves, opening }) => moves.slice(0, opening).map(({ column }) => column);
  expect(new Set(games.map((game) => `${game.pair}: ${cells(game)}`)).size).toBe(2);
});
