import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { exportSite, readGames } from "../../src/index.js";
import { played } from "../pages/support.js";
import { startArena } from "../support/arena.js";
import { anyLegal, deadUrl, inGames, startBot } from "../support/bots.js";
import { cli, scratch, USUAL_PRIORITY } from "../support/cli.js";
import { postgresTest, usePostgres } from "../support/postgres.js";
import { tournament } from "../support/tournament.js";
import { brokenLinks, filesOf, numbered, randomBots } from "./support.js";

const postgres = usePostgres();
const PROGRAM = `
import { createInterface } from "node:readline";
for await (const line of createInterface({ input: process.stdin })) {
  const { legalMoves } = JSON.parse(line);
  console.error("PRIVATE-stderr");
  if (legalMoves) console.log(JSON.stringify(legalMoves[0]));
}`;
const exported = (folder, out, options = {}) => exportSite({ folder, out, analysisMs: 0, ...options });

test("a site has every game, a page for each bot and each page of its tables, and no link that leads out", async () => {
  const names = [...numbered(23), "名前", "Ünï", "con"];
  const { out: folder, records } = await tournament(randomBots(names), { name: "<b>Week & 1</b>" });
  const site = join(scratch(), "new", "site");
  expect(await exported(folder, site)).toMatchObject({ games: 650, unanalysed: 325, index: join(site, "index.html") });

  const files = filesOf(site);
  expect(brokenLinks(files)).toEqual([]);
  expect(readGames(files.get("games.c4n"))).toEqual(records);
  expect(files.get("standings.csv")).toBe(readFileSync(join(folder, "standings.csv"), "utf8"));
  const chunks = [...files].filter(([file]) => file.startsWith("data/games-")).flatMap(([, json]) => JSON.parse(json));
  expect(chunks.map(({ id }) => id).sort()).toEqual(records.map(({ id }) => id).sort());
  const titles = [...files].flatMap(([file, html]) => (file.startsWith("bot-") ? /<h1>(.*?)</.exec(html)[1] : []));
  expect(titles.sort()).toEqual(names.toSorted());
  expect([...files.keys()].filter((file) => file.startsWith("standings-")).sort()).toEqual(
    ["1-2", "2-1", "2-2"].map((pages) => `standings-${pages}.html`),
  );
  for (const [file, text] of files)
    if (file.endsWith(".html")) expect(text, file).not.toMatch(/<b>Week|just now|\d \w+ ago|type="module"|<form/);
});

test("nothing private is in any file, and what bots made public is", async () => {
  const folder = scratch();
  const talker = await startBot((request) => ({ ...anyLegal(request), log: "PRIVATE-log", info: { nodes: 4242 } }));
  const breaker = await startBot(inGames(() => "PRIVATE-evidence"));
  const dead = await deadUrl();
  const rows = [
    "name,url,secret,email",
    `talker,${talker.url}/PRIVATE-path,whsec_UFJJVkFURS1zZWNyZXQtUFJJVkFURS1zZWNyZXQ=,PRIVATE-mail@school.example`,
    `breaker,${breaker.url},,`,
    `dead,${dead},,`,
  ];
  writeFileSync(join(folder, "class.csv"), rows.join("\n"));
  writeFileSync(join(folder, "PRIVATE-program.mjs"), PROGRAM);
  const flags = [
    "--games",
    "2",
    "--openings",
    "random",
    "--analysis-time",
    "0",
    "--wake-time",
    "5s",
    "--on-down",
    "skip",
  ];
  const bots = ["--bots", "class.csv", "program=./PRIVATE-program.mjs"];
  const run = await cli(["tournament", ...bots, ...flags, "--out", "PRIVATE-results"], { cwd: folder });
  expect(run.stdout + run.stderr).toMatch(/dead/);
  const { code, stderr } = await cli(["export", "PRIVATE-results", "--out", "site"], { cwd: folder });
  expect([code, stderr]).toEqual([0, expect.stringMatching(/6 games.*Open site.index\.html/s)]);

  const files = filesOf(join(folder, "site"));
  const ports = [talker.port, breaker.port, new URL(dead).port].join("|");
  const secrets = new RegExp(`PRIVATE|whsec|UFJJVkFURS|email|127\\.0\\.0\\.1|:(${ports})\\b|c4arena-test-`);
  for (const [file, text] of files) expect(`${file} ${text}`.match(secrets)?.[0], file).toBeUndefined();
  expect(files.get("data/games-1.js")).toContain("4242");
  expect(files.get("index.html")).toMatch(/dead/);
});

test("a second export replaces the first, and leaves alone whatever no export wrote", async () => {
  const [first, second] = [
    await tournament(randomBots(["ann", "bob", "cy"])),
    await tournament(randomBots(["di", "ed"])),
  ];
  const site = scratch();
  mkdirSync(join(site, ".git"));
  await exported(first.out, site);
  writeFileSync(join(site, "CNAME"), "mine");
  const outside = join(scratch(), "outside.txt");
  writeFileSync(outside, "mine");
  const manifest = JSON.parse(readFileSync(join(site, ".c4arena-site.json"), "utf8"));
  manifest.files.push(join("..", ...outside.split(/[\\/]/).slice(-2)));
  writeFileSync(join(site, ".c4arena-site.json"), JSON.stringify(manifest));

  await exported(second.out, site);
  expect(
    readdirSync(site)
      .filter((file) => /^(bot-|\.|CNAME)/.test(file))
      .sort(),
  ).toEqual([".c4arena-site.json", ".git", "CNAME", "bot-1-di.html", "bot-2-ed.html"]);
  expect(existsSync(outside)).toBe(true);

  writeFileSync(join(site, "bot-3-cy.html"), "mine");
  const before = filesOf(site);
  await expect(exported(first.out, site)).rejects.toThrow(/bot-3-cy.html, which no export wrote/);
  expect(filesOf(site)).toEqual(before);
  const results = readdirSync(first.out);
  await expect(exported(first.out, first.out)).rejects.toThrow(/which no export wrote/);
  expect(readdirSync(first.out)).toEqual(results);
  await expect(exported(first.out, outside)).rejects.toThrow(/is a file/);
});

test("a wrong source is refused with its cause, and no folder is made", async () => {
  const { out: folder } = await tournament(randomBots(["ann", "bob"]));
  const site = join(scratch(), "site");
  for (const [args, code, cause] of [
    [[], 2, /Name a results folder/],
    [[scratch()], 1, /has no c4arena.db/],
    [[folder, "--database", "postgres://127.0.0.1/none"], 2, /either a folder or/],
    [[folder, "--tournament", "nope"], 1, /no tournament "nope"/],
  ]) {
    expect(await cli(["export", ...args, "--out", site])).toMatchObject({ code, stderr: expect.stringMatching(cause) });
  }
  expect(existsSync(site)).toBe(false);
});

test("a folder of the last release is exported, and is not upgraded", async () => {
  const [folder, site] = [scratch(), scratch()];
  const database = gunzipSync(readFileSync(join(import.meta.dirname, "../released/results/c4arena.db.gz")));
  writeFileSync(join(folder, "c4arena.db"), database);
  const { games } = await exported(folder, site);
  expect(games).toBeGreaterThan(0);
  expect(readGames(filesOf(site).get("games.c4n"))).toHaveLength(games);
  expect(readFileSync(join(folder, "c4arena.db")).equals(database)).toBe(true);
});

async function exportsWhileServing(arena, place) {
  const site = scratch();
  const run = async (...flags) =>
    JSON.parse((await cli(["export", ...place, "--out", site, "--json", ...flags], { env: USUAL_PRIORITY })).stdout);
  expect((await cli(["export", ...place, "--out", site])).stderr).toMatch(/no tournament to export/);
  const [older] = await played(arena, { bots: ["random", "greedy"], games: 4 });
  const [newer] = await played(arena, { bots: ["random", "greedy"] });
  expect(await run("--analysis-time", "0")).toMatchObject({
    id: newer.tournament,
    games: 2,
    hasOthers: true,
    unanalysed: 1,
  });
  expect(await run("--tournament", older.tournament, "--analysis-time", "50s")).toMatchObject({
    games: 4,
    unanalysed: 0,
  });
  const files = filesOf(site);
  expect(brokenLinks(files)).toEqual([]);
  const [{ game }] = JSON.parse(files.get("data/show.js")).rounds[0].matches;
  const analysed = JSON.parse(files.get("data/games-1.js")).filter(({ moves }) => moves !== null);
  expect(analysed.map(({ id }) => id)).toEqual([game.id]);
}

test.skipIf(process.env.TEST_ON_POSTGRES)("a running arena's tournament is exported from its folder", async () => {
  const arena = await startArena();
  await exportsWhileServing(arena, [arena.data]);
});

postgresTest("a running arena's tournament is exported from PostgreSQL", async () => {
  const place = ["--database", await postgres.newDatabase()];
  await exportsWhileServing(await startArena({ args: place }), place);
});
