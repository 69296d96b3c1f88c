import fc from "fast-check";
import { expect, test } from "vitest";
import { startingPosition } from "../../src/referee/game.js";
import { solve } from "../../src/solver/index.js";
import { openingsOf } from "../../src/tournament/opening-modes.js";
import { generateOpenings, Openings } from "../../src/tournament/openings.js";
import { anyRules } from "../support/games.js";

const first = (openings, count) => Array.from({ length: count }, (_, at) => openings.at(at + 1));

function winsThisTurn(position, player = position.player) {
  if (position.outcome || position.player !== player) return position.outcome?.winner === player;
  return position.legalCells().some((index) => {
    const next = position.clone();
    next.play(index);
    return winsThisTurn(next, player);
  });
}

test("openings are distinct, legal, end on a whole turn, leave no win, and only lengthen", () => {
  fc.assert(
    fc.property(anyRules, fc.string(), (rules, seed) => {
      const boards = new Set();
      let length = 0;
      for (const opening of generateOpenings(rules, seed)) {
        const position = startingPosition(rules);
        for (const index of opening.slice(position.stones)) {
          expect(position.isLegal(index)).toBe(true);
          position.play(index);
        }
        expect([position.outcome, position.startsTurn, winsThisTurn(position)]).toEqual([null, true, false]);
        expect(boards.has(position.cells.join(""))).toBe(false);
        expect(opening.length).toBeGreaterThanOrEqual(length);
        length = opening.length;
        if (boards.add(position.cells.join("")).size === 30) break;
      }
    }),
    { numRuns: 50 },
  );
});

test("all 49 openings of two stones come before the 238 of three", () => {
  const lengths = first(new Openings(generateOpenings("7x6", "1")), 288).map((opening) => opening.length);
  expect(lengths).toEqual([...Array(49).fill(2), ...Array(238).fill(3), 4]);
});

// A stored tournament holds only its seed, so these must never change.
test("an opening depends on the rules, mode, seed and number alone", async () => {
  const openings = (mode, seed) => openingsOf("7x6", { openings: mode, seed, gamesPerPairing: 2 });
  const [random, balanced] = await Promise.all([openings("random", "1"), openings("balanced", "1")]);
  expect([random.at(500), random.at(1), balanced.at(500), balanced.at(1)]).toMatchInlineSnapshot(`
    [
      [
        6,
        13,
        5,
        12,
      ],
      [
        5,
        2,
      ],
      [
        3,
        2,
        10,
        9,
        1,
      ],
      [
        4,
        1,
      ],
    ]
  `);
  expect(first(await openings("random", "2"), 5)).not.toEqual(first(random, 5));
});

test.each([
  ["7x6", 2000],
  ["4x4", 10],
])("balanced openings of %s are distinct theoretical draws", async (rules, count) => {
  const openings = first(
    await openingsOf(rules, { openings: "balanced", seed: "3", gamesPerPairing: 2 * count }),
    count,
  );
  const positions = openings.map((opening) => startingPosition(rules, opening));
  expect(new Set(positions.map((position) => solve(position, { weak: true })))).toEqual(new Set([0]));
  expect(new Set(positions.map((position) => position.cells.join(""))).size).toBe(count);
});

test("openings that run out repeat, with one warning", () => {
  const warnings = [];
  const openings = new Openings([[0], [1]], (count) => warnings.push(count));
  expect(first(openings, 5)).toEqual([[0], [1], [0], [1], [0]]);
  expect(warnings).toEqual([2]);
});

test("rules in which nearly every opening leaves a win are given up on", () => {
  expect(first(new Openings(generateOpenings("32x4x16,connect3,double", "1")), 3)).toHaveLength(3);
});

test("openings that are made a slice at a time, between other work, are the same", async () => {
  const [sliced, whole] = [1, 2].map(() => new Openings(generateOpenings("7x6", "seed")));
  expect(sliced.extend(1000, -1)).toBe(1);
  let turns = 0;
  const counter = setInterval(() => turns++, 0);
  await sliced.prepare(20_000).finally(() => clearInterval(counter));
  expect(turns).toBeGreaterThan(0);
  for (const pair of [1, 1000, 20_000]) expect(sliced.at(pair)).toEqual(whole.at(pair));
});
