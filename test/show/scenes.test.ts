import fc from "fast-check";
import { expect, test } from "vitest";
import { analyseGame, exportSite, readGames } from "../../src/index.js";
import { decidingGame } from "../../src/results/show-data.js";
import { bracketTree, sectionOf } from "../../src/server/views/bracket-tree.js";
import { withQuery } from "../../src/server/views/paths.js";
import { inShowOrder, scenesOf } from "../../src/server/views/show/scenes.js";
import { ShowView } from "../../src/server/views/show/show-view.js";
import { turningPoint } from "../../src/server/views/show/turning-point.js";
import { filesOf, numbered, randomBots } from "../export/support.js";
import { startBot } from "../support/bots.js";
import { scratch } from "../support/cli.js";
import { VARIANTS } from "../support/games.js";
import { tournament } from "../support/tournament.js";

async function showOf(bots, options) {
  const [result, site] = [await tournament(randomBots(numbered(bots)), { seed: 1, ...options }), scratch()];
  await exportSite({ folder: result.out, out: site, analysisMs: 0 });
  const data = inShowOrder(JSON.parse(filesOf(site).get("data/show.js")));
  return { ...result, data, scenes: scenesOf(data) };
}

const drawn = (data, scenes, at, record = undefined) =>
  String(
    ShowView({
      summary: data.summary,
      data,
      scenes,
      at,
      record,
      stones: record?.moves.length ?? 0,
      pace: 1,
      linkTo: withQuery,
    }),
  );

/** The same show with other results, from the scene's match on. */
function withOtherEnd(data, scene) {
  const first = scene.match + (scene.kind === "result" ? 1 : 0);
  const other = (match) => ({ ...match, points: [70, 71], games: 141, winner: "nobody", decidedBy: "seed" });
  const rounds = data.rounds.slice(0, scene.round + 1).map((round, at) => ({
    ...round,
    matches: round.matches.map((match, place) =>
      at === scene.round && place >= first && match.bots[1] ? other(match) : match,
    ),
  }));
  const later = data.rounds.slice(scene.round + 1).map((round) => ({ ...round, matches: round.matches.map(other) }));
  const isTableDue = scene.kind === "table" && later[0]?.stage !== "main";
  return { ...data, rounds: [...rounds, ...later], podium: [], table: isTableDue ? data.table : [] };
}

test.for([
  [5, {}],
  [4, { format: "gauntlet" }],
  [2, { sprt: [0, 400], games: 20 }],
  [6, { playoff: 3 }],
  [7, { format: "swiss", rounds: 3, playoff: 4 }],
  [2, { format: "knockout" }],
  [5, { format: "knockout" }],
  [40, { format: "knockout" }],
])("with %i bots and %o, each match is shown once, and no scene depends on a later result", async ([bots, options]) => {
  const { data, scenes, rounds, records, standings } = await showOf(bots, options);
  const matches = scenes
    .filter(({ kind }) => kind === "result")
    .map(({ round, match }) => [data.rounds[round], data.rounds[round].matches[match]]);
  expect(matches).toHaveLength(rounds.flatMap((round) => round.matches).filter((match) => match.bots[1]).length);
  for (const [round, match] of matches) {
    const game = records.find(({ id }) => id === match.game.id);
    expect([game.red, game.yellow].sort()).toEqual(match.bots.toSorted());
    expect(game.pair >= round.firstPair && game.pair <= round.lastPair).toBe(true);
    if (match.winner && match.decidedBy !== "seed") expect(game.result).toBe(game.red === match.winner ? "1-0" : "0-1");
  }
  expect(matches.at(-1)[1].thirdPlace).toBeFalsy();
  for (const [at, scene] of scenes.slice(0, -1).entries())
    expect(drawn(withOtherEnd(data, scene), scenes, at)).toBe(drawn(data, scenes, at));
  expect(drawn(data, scenes, scenes.length - 1)).toContain(`${standings[0].name}</strong>`);
});

test("a tournament that stopped is shown as far as it came, and has no podium", async () => {
  const gone = await startBot();
  gone.stop();
  const bots = [...randomBots(numbered(3)), { name: "gone", url: gone.url }];
  const { data, scenes } = await showOf(0, { bots, onDown: "skip", wakeMs: 200 });
  expect(scenes.filter(({ kind }) => kind === "result")).toHaveLength(3);
  const end = drawn(data, scenes, scenes.length - 1);
  expect([data.summary.status, end.includes("stopped before its end"), end.includes("podium")]).toEqual([
    "incomplete",
    true,
    false,
  ]);
});

test.for(VARIANTS)("under %s, the deciding game is drawn to its last stone", async (rules) => {
  const { data, scenes, records } = await showOf(2, { rules });
  const record = records.find(({ id }) => id === data.rounds[0].matches[0].game.id);
  const html = drawn(
    data,
    scenes,
    scenes.findIndex(({ kind }) => kind === "game"),
    record,
  );
  expect(html.slice(html.indexOf('class="board')).split('class="stone ').length - 1).toBe(record.moves.length);
});

test("while a round-robin runs, in whatever order its matches end, the scenes so far stay as they are", async () => {
  const { data } = await showOf(5, {});
  const [round] = data.rounds;
  fc.assert(
    fc.property(fc.shuffledSubarray(round.matches, { minLength: round.matches.length }), (ended) => {
      let [earlier, shown] = [undefined, []];
      for (let count = 0; count <= ended.length; count++) {
        const matches = round.matches.map((match) =>
          ended.indexOf(match) < count ? match : { ...match, decidedBy: null },
        );
        const now = inShowOrder(
          { ...data, summary: { ...data.summary, status: "running" }, rounds: [{ ...round, matches }] },
          earlier,
        );
        const results = scenesOf(now).flatMap(({ kind, match }) =>
          kind === "result" ? now.rounds[0].matches[match] : [],
        );
        expect(results).toEqual([...shown, ...ended.slice(shown.length, count)]);
        [earlier, shown] = [now, results];
      }
    }),
  );
});

test.for([
  ["WWWL", "points", 2],
  ["WLWDDD", "points", 2],
  ["LWLWWD", "tie-break", 4],
  ["WLLW", "seed", 3],
  ["WL", "walkover", undefined],
])(
  "of the games %s, in a match decided by %s, the deciding one is number %s from 0",
  ([outcomes, decidedBy, deciding]) => {
    const games = [...outcomes].map((outcome, seq) => {
      const result = outcome === "D" ? "1/2-1/2" : (outcome === "W") === (seq % 2 === 0) ? "1-0" : "0-1";
      return { seq, pair: 1 + (seq >> 1), red: seq % 2 ? "b" : "a", result };
    });
    expect(decidingGame({ bots: ["a", "b"], winner: "a", decidedBy }, games.toReversed())?.seq).toBe(deciding);
  },
);

test("the turning point is the last blunder, unless the result came about otherwise", () => {
  const [won] = readGames("4 1 4 1 4 1 4").map((game) => analyseGame(game));
  expect(turningPoint(won)).toMatchObject({ text: expect.stringMatching(/^(Yellow blunders|From here)/) });
  const stones = (marks) =>
    marks.map(([value, mark], at) => ({ player: 1 + (at % 2), column: at, row: 0, value, mark }));
  const game = (result, marks, opening = 0) => ({
    red: "a",
    yellow: "b",
    rules: "7x6",
    result,
    opening,
    moves: stones(marks),
  });
  const swings = [[0], [-1, "?"], [0, "?"], [-1, "?"], [1, "#"], [-1], [1]];
  expect(turningPoint(game("1-0", swings))).toEqual({ stones: 4, text: "b blunders: a draw became a loss." });
  expect(turningPoint(game("0-1", swings))).toBeUndefined();
  expect(turningPoint(game("1-0", [[], [], [1], [-1], [1]]))).toMatchObject({
    stones: 3,
    text: expect.stringMatching(/From here/),
  });
  expect(turningPoint(game("1-0", [[], [-1], [1], [-1], [1]], 2))).toMatchObject({
    stones: 2,
    text: expect.stringMatching(/opening/),
  });
  expect(turningPoint(game("1/2-1/2", [[0], [0]]))).toBeUndefined();
  expect(turningPoint(game("1-0", [[], [], []]))).toBeUndefined();
});

test("a section of a large bracket holds the match that was asked for, and the rounds that it leads to", () => {
  const matches = Array.from({ length: 64 }, (_, at) => ({ bots: [`a${at}`, `b${at}`], winner: `b${at}` }));
  const tree = bracketTree([{ matches }]);
  expect(tree.rounds[1].berths[3].bots.map(({ name }) => name)).toEqual(["b6", "b7"]);
  for (const [round, { berths }] of tree.rounds.entries()) {
    for (const [place, berth] of berths.entries()) {
      const { rounds } = sectionOf(tree, 4, round, place);
      expect(rounds.map((column) => column.berths.length)).toEqual([8, 4, 2, 1]);
      expect(rounds.flatMap((column) => column.berths)).toContain(berth);
    }
  }
});
