import { expect, test } from "vitest";
import { drawBracket } from "../../src/cli/rounds/draw-bracket.js";
import { drawSwiss } from "../../src/cli/rounds/draw-swiss.js";
import { roundsIn, withStages } from "../../src/results/round-report.js";
import { planOf, simulate } from "../formats/simulate.js";

function reportOf(format, bots, options = {}) {
  const plan = planOf(format, bots);
  const { course } = simulate(plan, options);
  const names = new Map(plan.entrants.map((id) => [id, `team-${id}`]));
  const standings = withStages(
    [...names].map(([id, name]) => ({ id, name, rank: 1, points: 0 })),
    course,
  );
  return { standings, rounds: roundsIn({ plan }, course, names) };
}

test("a bracket shows byes, and how a match was won", () => {
  const { rounds } = reportOf("knockout", 5, { resultOf: () => "draws", isDown: (id) => id === 3 });
  expect(`\n${drawBracket(rounds, 120)}`).toMatchInlineSnapshot(`
    "
    Quarter-finals         Semi-finals         Final             Winner
     1 team-1         ─┐
       bye            ─┴─   1 team-1    6s─┐
                                           ├─   1 team-1  6s─┐
     4 team-4       6s─┬─   4 team-4    6 ─┘                 │
     5 team-5       6 ─┘                                     │
                                                             ├─  team-1
     2 team-2         ─┐                                     │
       bye            ─┴─   2 team-2    2w─┐                 │
                                           ├─   2 team-2  6 ─┘
     3 team-3         ─┬─   3 team-3    0 ─┘
       bye            ─┘

    Third place
     4 team-4    2w─┐
     3 team-3    0 ─┴─  team-4

    s: went on as the better seed · w: won by walkover"
  `);
});

test("a Swiss shows each bot's points and opponents", () => {
  const report = reportOf("swiss", 5);
  expect(`\n${drawSwiss(report, report.rounds, 120)}`).toMatchInlineSnapshot(`
    "
       Swiss   Round 1  Round 2  Round 3  Round 4  Points  Opponents
    1  team-1   2  #4    2  #2    2  #5    2  #3      8.0       16.0
    2  team-2   2  #3    0  #1    2  #4    2  bye     6.0       16.0
    3  team-3   0  #2    2  #5    2  bye   0  #1      4.0       16.0
    4  team-4   0  #1    2  bye   0  #2    2  #5      4.0       16.0
    5  team-5   2  bye   0  #3    0  #1    0  #4      2.0       16.0

    Each cell has the bot's points, and its opponent's number in this table."
  `);
});

test.each([16, 64])("the rounds of %i bots fit 80 columns, and leave nobody out", (bots) => {
  const swiss = reportOf("swiss", bots);
  for (const text of [drawBracket(reportOf("knockout", bots).rounds, 80), drawSwiss(swiss, swiss.rounds, 80)]) {
    expect(Math.max(...text.split("\n").map((line) => line.length))).toBeLessThanOrEqual(80);
    expect(new Set(text.match(/team-\d+/g)).size).toBe(bots);
  }
});
