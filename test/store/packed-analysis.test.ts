import { expect, test } from "vitest";
import { seededRandom } from "../../src/game/index.js";
import { pick } from "../../src/game/random.js";
import { moveRecordsOf } from "../../src/referee/played-game.js";
import { packAnalysis, unpackAnalysis } from "../../src/store/packed-analysis.js";
import { randomPosition } from "../support/games.js";

test.each(["7x6", "4x4x4", "15x15"])("any analysis on %s is unpacked as it was packed", (rules) => {
  const random = seededRandom(7);
  for (let seed = 0; seed < 50; seed++) {
    const { moves: cells, shape } = randomPosition(rules, seed);
    const bare = () => ({ rules, moves: moveRecordsOf(rules, { cells, opening: 0, timesMs: [], notes: [] }) });
    const [analysed, unpacked] = [bare(), bare()];
    for (const move of analysed.moves) {
      const best = Array.from({ length: pick([0, 1, 2, 7], random) }, () => pick(shape.allCells, random));
      move.mark = pick([undefined, "?", "#", "#?"], random);
      move.value = pick([undefined, -1, 0, 1], random);
      move.best = pick([undefined, best], random);
    }
    unpackAnalysis(unpacked, packAnalysis(analysed));
    expect(JSON.stringify(unpacked)).toBe(JSON.stringify(analysed));
  }
});
