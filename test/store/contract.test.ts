import { sql } from "kysely";
import { describe, expect, onTestFinished, test } from "vitest";
import { FILE_FORMATS } from "../../protocol/limits.js";
import { resultOf } from "../../src/game/types.js";
import { formatGames, readGames } from "../../src/notation/index.js";
import { timeOrderedId } from "../../src/referee/ids.js";
import * as results from "../../src/results/queries-thread.js";
import { analyseGame } from "../../src/solver/index.js";
import { filledSlots } from "../../src/store/competitions.js";
import { MIGRATIONS, migrate } from "../../src/store/migrate.js";
import { openPostgres } from "../../src/store/postgres/open.js";
import { LANES } from "../../src/store/queries.js";
import { openSqlite } from "../../src/store/sqlite.js";
import { scratch } from "../support/cli.js";
import { randomPosition } from "../support/games.js";
import { usePostgres } from "../support/postgres.js";
import { POSTGRES_BIN } from "../support/postgres-server.js";

const postgres = usePostgres();
const OPENERS = {
  sqlite: () => openSqlite(scratch(), "owner"),
  postgres: async () => openPostgres({ url: await postgres.newDatabase(), role: "owner" }),
};

const CLOCK = { moveMs: 1000, bankMs: 2000 };
const AWKWARD = "nul \0, half \ud83d, 'quotes' \\ é";
const EVIDENCE = { termination: "timeout", code: "timeout", cause: AWKWARD, fix: "", request: "{}", elapsedMs: 3000.5 };

/** A random game in a slot. The same seed gives the same stones. */
function gameOf({ id: competition }, red, yellow, pair, changes = {}, seed = pair) {
  const { moves, outcome } = randomPosition("7x6", seed);
  const ending = { result: resultOf(outcome.winner), termination: outcome.termination, endedAt: 1_900_000_000_123 };
  const sides = { red: red.versionId, yellow: yellow.versionId, redBot: red.id, yellowBot: yellow.id };
  const stones = { cells: moves, opening: 0, timesMs: moves.map(() => 1.25), notes: [] };
  return { id: timeOrderedId(), competition, pair, rules: "7x6", ...ending, ...sides, ...stones, ...changes };
}

async function pageOf(store, format, cursor) {
  const { bytes, next } = await store.downloadPiece({}, format, 2 ** 21, cursor);
  return { text: bytes.toString(), next };
}

describe.for(Object.keys(OPENERS))("on %s", (engine) => {
  const it = test.skipIf(engine === "postgres" && !POSTGRES_BIN);

  /** Three bots and their tournament, with every query bound to the database. */
  async function arena() {
    const { db, write, close } = await OPENERS[engine]();
    onTestFinished(close);
    const store = {};
    for (const [lane, queries] of Object.entries({ ...LANES, results })) {
      for (const [name, query] of Object.entries(queries))
        store[name] = (...args) => (lane === "write" ? write((on) => query(on, ...args)) : query(db, ...args));
    }
    const bots = [];
    for (const name of ["Älpha", "beta", "gamma"]) bots.push(await store.addBot(name, { url: "http://bot.example/" }));
    const entrants = bots.map((bot) => bot.versionId);
    const plan = {
      entrants,
      withdrawn: [],
      gamesPerPairing: 10,
      format: "round-robin",
      openings: "none",
      seed: AWKWARD,
    };
    const tournament = await store.addTournament({ rules: "7x6", clock: CLOCK, plan, creator: null, rated: true });
    const tables = async () => (await db.introspection.getTables()).map(({ name }) => name).sort();
    const dump = async () =>
      Promise.all((await tables()).map(async (name) => (await sql`select * from ${sql.table(name)}`.execute(db)).rows));
    return { db, store, bots, tournament, tables, dump };
  }

  it("a migration that fails leaves nothing behind, and a later release's tables are refused", async () => {
    const { db, tables, dump } = await arena();
    const before = await dump();
    const add = (on) => on.schema.createTable("extra").addColumn("id", "integer").execute();
    const broken = async (on) => {
      await add(on);
      await sql`delete from competitions`.execute(on);
      await sql`select 1 from nowhere`.execute(on);
    };
    await expect(migrate(db, engine, { ...MIGRATIONS, "999-next": broken })).rejects.toThrow(/nowhere/);
    expect(await dump()).toEqual(before);
    await migrate(db, engine, { ...MIGRATIONS, "999-next": add });
    expect(await tables()).toContain("extra");
    await expect(migrate(db, engine)).rejects.toThrow(/later version/);
  });

  it("downloads are the same as the records, also after migrating from the first tables", async () => {
    const { db, store, bots, tournament } = await arena();
    const notes = [{ stone: 1, comment: AWKWARD, offerDraw: true }];
    await store.addGames([1, 2, 3, 4].map((pair) => gameOf(tournament, bots[0], bots[1], pair, { notes })));
    const accuracy = [0, 0].map((kept) => ({ kept, critical: 0 }));
    const analysed = (await store.unanalysedGames(3)).map((game) => analyseGame(game, { nodes: 200_000 }));
    await store.addAnalyses(analysed.map((record) => ({ record, accuracy })));
    const records = (await store.findGames({}, { limit: 9 })).games.reverse();
    const downloads = async () => {
      for (const format of FILE_FORMATS) expect((await pageOf(store, format)).text).toBe(formatGames(records, format));
    };
    expect(formatGames(records, "centre")).toContain("? {better: ");
    await downloads();

    await sql`alter table competitions drop column rated`.execute(db);
    await sql`delete from kysely_migration where name <> '001-arena'`.execute(db);
    // The later migrations change nothing that a download reads.
    await migrate(db, engine, Object.fromEntries(Object.entries(MIGRATIONS).slice(0, 4)));
    await downloads();
  });

  it("settings and bots come back as they were given", async () => {
    const { store, bots } = await arena();
    expect(await store.getSetting("purpose")).toBeUndefined();
    for (const value of ["tournament", "arena"]) await store.setSetting("purpose", value);
    expect(await store.getSetting("purpose")).toBe("arena");

    const changes = { trusted: true, rules: ["7x6", "5x4"], gamesPerDay: 1e9, secret: "whsec_AAAA", state: "paused" };
    const changed = await store.changeBot(bots[0].id, changes, true);
    expect(changed).toEqual({ ...bots[0], ...changes, version: 2, versionId: 4 });
    expect(await store.changeBot(bots[0].id, { secret: null })).toEqual({ ...changed, secret: null });
    await expect(store.addBot("äLPHA", { url: "http://other.example/" })).rejects.toThrow(/unique/i);
    expect((await store.listBots()).map(({ id, createdAt }) => [id, typeof createdAt])).toEqual(
      [1, 2, 3].map((id) => [id, "number"]),
    );
    expect(await store.versionNames([4, 2])).toEqual(["Älpha", "beta"]);
  });

  it("competitions are found, changed and paged", async () => {
    const { store, bots, tournament } = await arena();
    const ladder = await store.openLadder("7x6", CLOCK);
    expect(await store.openLadder("7x6", CLOCK)).toEqual(ladder);
    expect((await store.openLadder("7x6", { ...CLOCK, bankMs: 0 })).id).not.toBe(ladder.id);
    const empty = await store.addTournament({ ...tournament, creator: bots[0].id });
    const down = [{ name: "beta", cause: AWKWARD }];
    await store.changeTournament(tournament.id, { status: "incomplete", down });
    expect(await store.findTournaments({ status: "incomplete" })).toEqual([
      { ...tournament, status: "incomplete", down },
    ]);
    expect(await store.findTournaments({ limit: 1 })).toMatchObject([
      { id: empty.id, games: 0, plan: { seed: AWKWARD } },
    ]);
    expect(await store.findTournaments({ before: empty.id })).toMatchObject([{ id: tournament.id }]);
    await store.addGames([gameOf(tournament, bots[0], bots[1], 1), gameOf(ladder, bots[0], bots[1], 2 ** 40)]);
    await store.dropEmptyTournaments();
    expect(await store.findTournaments()).toMatchObject([{ id: tournament.id, games: 1 }]);
    expect(await store.openLadder("7x6", CLOCK)).toMatchObject({ games: 1, lastPair: 2 ** 40 });
  });

  it("storing a game twice, or another in its slot, changes nothing", async () => {
    const { db, store, bots, tournament, dump } = await arena();
    const [alpha, beta] = bots;
    const games = [
      gameOf(tournament, alpha, beta, 1),
      gameOf(tournament, alpha, beta, 4, {}, 1),
      gameOf(tournament, beta, alpha, 1, { result: "0-1", termination: "timeout", evidence: EVIDENCE }),
      gameOf(tournament, alpha, beta, 1, {}, 9),
    ];
    expect(await store.addGames(games)).toEqual(["new", "repeat", "new", "dropped"]);
    const before = await dump();
    expect(await store.addGames(games)).toEqual(games.map(() => "dropped"));
    expect(await dump()).toEqual(before);
    expect((await filledSlots(db, tournament.id, 0)).toSorted((one, other) => one.red - other.red)).toEqual([
      { red: 1, yellow: 2, lastPair: 4, holes: [2, 3] },
      { red: 2, yellow: 1, lastPair: 1, holes: [] },
    ]);
    expect(await store.pairGames(tournament)).toContainEqual({ pair: 1, points: 1, repeat: false });
    const forfeit = { game: games[2].id, evidence: EVIDENCE };
    expect(await store.findForfeits(beta.id, 10)).toMatchObject([forfeit]);
    expect(await store.forfeitGroups(tournament.id)).toEqual([{ name: "beta", count: 1, ...forfeit }]);
  });

  it("a write that fails stores none of its games", async () => {
    const { store, bots, tournament, dump } = await arena();
    const before = await dump();
    const games = [1, 2].map((pair) => gameOf(tournament, bots[0], bots[1], pair));
    await expect(store.addGames([games[0], { ...games[1], evidence: { code: null } }])).rejects.toThrow(/null/i);
    expect(await dump()).toEqual(before);
  });

  it("games are filtered, paged and downloaded in the order of their storing", async () => {
    const { store, bots, tournament } = await arena();
    const notes = [{ stone: 0, comment: AWKWARD }];
    const games = Array.from({ length: 1100 }, (_, at) => gameOf(tournament, bots[at % 3], bots[(at + 1) % 3], at + 1));
    games[0].notes = notes;
    await store.addGames(games);
    const idsOf = (list) => list.map(({ id }) => id);

    const filter = { bot: { id: 1, version: 1 }, opponent: { id: 2 }, rules: "7x6", competition: tournament.id };
    const first = await store.findGames(filter, { limit: 200 });
    const rest = await store.findGames(filter, { limit: 200, before: first.next });
    expect(idsOf([...first.games, ...rest.games])).toEqual(idsOf(games.filter(({ red }) => red === 1)).reverse());
    expect(rest.next).toBeUndefined();
    const [record] = (await store.findGames({ id: games[0].id }, { limit: 1, before: 10 ** 15 - 1 })).games;
    expect(record).toMatchObject({ red: "Älpha", pair: 1, clock: CLOCK, date: "2030-03-17T17:46:40.123Z" });
    expect(record.moves[0]).toMatchObject({ ms: 1.25, comment: AWKWARD });
    expect(await store.recentForm(bots[1], "7x6")).toMatchObject({ sampled: 60, replies: { medianMs: 1.25 } });

    let page = await pageOf(store, "centre");
    let { text } = page;
    await store.addGames([gameOf(tournament, bots[0], bots[1], 5000)]);
    while (page.next) {
      page = await pageOf(store, "centre", page.next);
      text += page.text;
    }
    expect(idsOf(readGames(text))).toEqual(idsOf(games));
  });

  it("standings are summed as numbers, and only rated games reach the leaderboard", async () => {
    const { store, bots, tournament } = await arena();
    const [alpha, beta, gamma] = bots;
    const ladder = await store.openLadder("7x6", CLOCK);
    const unrated = await store.addTournament({ ...tournament, creator: alpha.id, rated: false });
    const wins = (competition, loser, count) =>
      Array.from({ length: count }, (_, at) => gameOf(competition, alpha, loser, at + 1, { result: "1-0" }));
    await store.addGames([...wins(tournament, beta, 3), ...wins(ladder, beta, 2), ...wins(unrated, gamma, 7)]);
    await store.addGames([gameOf(tournament, alpha, beta, 4, { result: "1/2-1/2" })]);

    expect(await store.tournamentReport(tournament.publicId)).toMatchObject({ games: 4, unplayed: 26 });
    expect((await store.leaderboard("7x6", CLOCK, [1, 2, 3])).standings).toMatchObject([
      { name: "Älpha", games: 6, wins: 5, draws: 1, points: 5.5, replyMs: 1.25 },
      { name: "beta", games: 6, losses: 5 },
    ]);
    expect(await store.headToHead(2, "7x6", CLOCK)).toEqual([
      { opponent: "Älpha", version: 1, wins: 0, draws: 1, losses: 5 },
    ]);
    expect(await store.ratedRules()).toEqual(["7x6"]);
    expect(await store.gamesToday()).toContainEqual({ bot: alpha.id, kind: "tournament", games: 11 });
    const points = [9, 3].map((games) => ({
      version: 1,
      rules: "7x6",
      games,
      at: Date.now(),
      rating: 1,
      low: -2,
      high: 3,
    }));
    for (const _ of [1, 2]) await store.addRatingPoints(points);
    expect(await store.ratingHistory([1], "7x6")).toEqual(points.toReversed());
  });

  it("each game waits in one share for its analysis, which counts once", async () => {
    const { store, bots, tournament } = await arena();
    await store.addGames([1, 2, 3, 4, 5].map((pair) => gameOf(tournament, bots[0], bots[1], pair)));
    const waiting = async (...args) => (await store.unanalysedGames(...args)).map(({ pair }) => pair);
    expect(await waiting(9, { part: 0, parts: 2 })).toEqual([4, 2]);
    expect(await waiting(9, { part: 1, parts: 2 })).toEqual([5, 3, 1]);

    const accuracy = [3, 1].map((kept) => ({ kept, critical: 4 }));
    const analysed = (await store.unanalysedGames(2)).map((game) => ({
      record: { ...game, analysis: "complete", moves: game.moves.map((move) => ({ ...move, value: -1 })) },
      accuracy,
    }));
    await store.addAnalyses(analysed.slice(0, 1));
    await store.addAnalyses([...analysed, ...analysed]);
    expect([await store.countUnanalysed(), await waiting(9)]).toEqual([3, [3, 2, 1]]);
    expect((await store.findGames({}, { limit: 1 })).games).toMatchObject([analysed[0].record]);
    const { standings } = await store.tournamentReport(tournament.publicId);
    expect(standings.find(({ name }) => name === "Älpha")).toMatchObject({ accuracy: 0.75, accuracyGames: 2 });
    expect(await store.gamesToday()).toContainEqual({ bot: 1, kind: "tournament", games: 5 });
  });

  it("a leaderboard's accuracy leaves out the games against a disqualified bot", async () => {
    const { db, store, bots, tournament } = await arena();
    const [one, other, cheat] = bots;
    const pairings = [
      [one, other],
      [one, cheat],
      [cheat, one],
    ];
    await store.addGames(pairings.map(([red, yellow]) => gameOf(tournament, red, yellow, 1)));
    const analysed = (await store.unanalysedGames(3)).map((game) => ({
      record: { ...game, analysis: "complete" },
      accuracy: [game.yellow === other.name ? 1 : 4, 3].map((kept) => ({ kept, critical: 4 })),
    }));
    await store.addAnalyses(analysed);
    const row = async () => (await store.leaderboard("7x6", CLOCK, [one.versionId])).standings[0];
    expect(await row()).toMatchObject({ games: 3, accuracyGames: 3, accuracy: 0.6667 });
    await store.changeBot(cheat.id, { disqualifiedAt: 1 });
    expect(await row()).toMatchObject({ games: 1, accuracyGames: 1, accuracy: 0.25 });

    // The migration counts the games again.
    for (const name of ["analysedGames", "redKept", "redCritical", "yellowKept", "yellowCritical"])
      await sql`alter table tallies drop column ${sql.ref(name)}`.execute(db);
    await MIGRATIONS["011-accuracy"](db, engine);
    expect(await row()).toMatchObject({ accuracyGames: 1 });
  });
});
