import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { visit } from "../pages/support.js";
import { ADMIN_TOKEN, eventually, startArena, textOf } from "../support/arena.js";
import { firstLegal, inGames, startBot } from "../support/bots.js";
import { cli, scratch } from "../support/cli.js";

const resigns = inGames(() => ({ resign: true }));

test("an arena seeds a knockout by rating, with unrated bots last", async () => {
  const { admin, anyone, url } = await startArena();
  for (const name of ["weak", "new"]) await admin.submit({ name, url: (await startBot(resigns)).url });
  const rated = await admin.startTournament({ bots: ["weak", "random", "greedy"], games: 20 });
  await admin.waitForTournament(rated.id);

  const out = scratch();
  const terms = ["--format", "knockout", "--games", "2", "--name", "Cup <1>", "--out", out];
  const run = await cli([
    "tournament",
    "new",
    "weak",
    "random",
    "greedy",
    "--server",
    url,
    "--token",
    ADMIN_TOKEN,
    ...terms,
  ]);
  expect(run).toMatchObject({ code: 0 });
  const [{ id, name }] = (await anyone.tournaments()).tournaments;
  expect(name).toBe("Cup <1>");
  expect((await anyone.tournament(id)).rounds[0].matches).toMatchObject([
    { bots: ["greedy", "new"], seeds: [1, 4], winner: "greedy" },
    { bots: ["random", "weak"], seeds: [2, 3], winner: "random" },
  ]);
  expect(readFileSync(join(out, "games.c4n"), "utf8")).toContain('[Event "Cup <1>"]');
});

test("an arena that is killed in a playoff's tie-break goes on with the same rounds", async () => {
  const first = await startArena();
  const games = new Set();
  const play = inGames((request) => (games.add(request.gameId).size === 13 ? undefined : firstLegal(request)));
  for (const name of "abcd") await first.admin.submit({ name, url: (await startBot(play)).url });
  const terms = { format: "swiss", rounds: 2, playoff: 2, games: 2, openings: "none", moveMs: 60_000 };
  const { id } = await first.admin.startTournament({ bots: [..."abcd"], ...terms });
  await eventually(() => expect(games.size).toBe(13));
  const before = await first.anyone.tournament(id);
  expect(before).toMatchObject({ games: 12, unplayed: 2, mainRounds: 2, playoff: 2 });
  first.child.kill("SIGKILL");
  await first.done;

  const { anyone } = await startArena({ data: first.data });
  const after = await anyone.waitForTournament(id);
  expect(after).toMatchObject({ status: "finished", games: 20 });
  expect(after.rounds).toMatchObject([
    ...before.rounds.slice(0, 2),
    { matches: [{ points: [6, 6], decidedBy: "seed" }] },
  ]);
  expect((await textOf(anyone.transcripts({ tournament: id }))).match(/^\[Game /gm)).toHaveLength(20);
});

test("an owner's limit counts the tie-breaks that a knockout may need", async () => {
  const { admin, as } = await startArena();
  const { token } = await admin.submit({ name: "mine", url: (await startBot()).url });
  const refused = as(token).startTournament({ bots: ["mine", "random"], format: "knockout", games: 2000 });
  await expect(refused).rejects.toThrow("this one has 2010");
});

test("a Swiss's page says whose points include a bye", async () => {
  const arena = await startArena();
  const request = { bots: ["greedy", "random", "minimax"], format: "swiss", rounds: 1, games: 2, onDown: "skip" };
  const { id } = await arena.admin.waitForTournament((await arena.admin.startTournament(request)).id);
  const { text } = await visit(arena, `/tournaments/${id}`);
  expect([text.match(/with 1 bye/g).length, text.match(/<small>\/ 2</g).length]).toEqual([1, 2]);
});
