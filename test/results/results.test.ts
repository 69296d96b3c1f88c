import { readFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { expect, onTestFinished, test } from "vitest";
import { runTournament } from "../../src/index.js";
import { botData, botsData, homeData, tournamentData } from "../../src/results/page-data.js";
import { openResults } from "../../src/results/results.js";
import { NotFound } from "../../src/results/source.js";
import { botPage } from "../../src/server/pages/bot.js";
import { botsPage } from "../../src/server/pages/bot-list.js";
import { Form } from "../../src/server/pages/forms.js";
import { gamePage, gamesPage } from "../../src/server/pages/games.js";
import { homePage } from "../../src/server/pages/home.js";
import { tournamentPage, tournamentsPage } from "../../src/server/pages/tournaments.js";
import { openStore } from "../../src/store/open-store.js";
import { scratch } from "../support/cli.js";

/** The results of a tournament's folder, on a store that cannot be written to. */
async function playedFolder() {
  const folder = scratch();
  const settings = { rules: "5x4", moveMs: 1700, games: 6, analysisMs: 0 };
  const played = await runTournament({ bots: ["random", "greedy"], ...settings, out: folder });
  const store = await openStore({ folder, role: "guest" });
  const results = await openResults({ ...store, write: undefined });
  onTestFinished(() => results.close().then(() => store.close()));
  return { folder, played, results };
}

test("results open on a tournament's folder with no arena", async () => {
  const { folder, played, results } = await playedFolder();
  expect(await results.tournaments.get(played.id)).toMatchObject({ games: 6, standings: played.standings });
  const { rules, clock, rows } = await homeData(results);
  expect([rules, clock.moveMs, ...rows.map((row) => row.games)]).toEqual(["5x4", 1700, 6, 6]);
  expect(await text(await results.games.transcripts({ format: "centre" }))).toBe(
    readFileSync(join(folder, "games.c4n"), "utf8"),
  );
  await expect(results.games.list({ bot: "nobody", limit: 1 })).rejects.toThrow(NotFound);
});

test("every link of a read-only page comes from its link builder", async () => {
  const { played, results } = await playedFolder();
  const linkTo = (path) => `export${path}.html`;
  const [form, listed] = [new Form(), await results.games.list({ limit: 5 })];
  const pages = [
    homePage(await homeData(results), linkTo),
    botsPage(botsData(results), linkTo),
    botPage(await botData(results, "greedy"), linkTo),
    gamesPage({ ...listed, form }, linkTo),
    gamePage({ record: listed.games[0], form }, linkTo),
    tournamentsPage(await results.tournaments.list({ limit: 5 }), linkTo),
    tournamentPage(await tournamentData(results, played.id), linkTo),
  ];
  for (const { body } of pages) {
    const starts = [...String(body).matchAll(/ (?:href|action)="([^#"][^/"]*)/g)].map(([, start]) => start);
    expect(new Set(starts)).toEqual(new Set(["export"]));
  }
});

test("a tournament's anchor holds when it is resumed, and one that does not play is refused", async () => {
  const options = { bots: ["random", "greedy"], rules: "5x4", analysisMs: 0, out: scratch() };
  await expect(runTournament({ ...options, anchor: "mcts=0" })).rejects.toThrow("is not in this tournament");
  await runTournament({ ...options, games: 2, anchor: "Random=0" });
  const { standings } = await runTournament({ ...options, games: 4 });
  expect(standings.find(({ pinned }) => pinned)).toMatchObject({ name: "random", games: 4, rating: 0, high: 0 });
});
