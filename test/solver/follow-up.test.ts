import { expect, test } from "vitest";
import { Board } from "../../src/solver/general/board.js";
import { FollowUp } from "../../src/solver/general/follow-up.js";
import { solve } from "../../src/solver/index.js";
import { NO_BOUND } from "../../src/solver/table.js";
import { bruteScore, latePosition, visitAll } from "./support.js";

const BOARDS = ["6x4", "5x5", "7x6", "4x4x4", "4x3x2"];

test.each([...BOARDS, ...BOARDS.map((board) => `${board},anti`)])(
  "following up on %s never claims more than brute force finds",
  (rules) => {
    const claims = new Set();
    for (let seed = 0; seed < 80; seed++) {
      const start = latePosition(rules, seed, 10);
      if (start.shape.size - start.stones > 12) continue;
      const board = new Board(start.variant);
      const followUp = new FollowUp(board);
      const known = new Map();
      visitAll(start, (position) => {
        board.follow(position.moves);
        const bound = followUp.bound();
        if (bound === NO_BOUND) return;
        claims.add(bound);
        if (bruteScore(position, known) > bound) expect.fail(`${bound} is too low after cells ${position.moves}`);
      });
    }
    expect([...claims].sort()).toEqual([-1, 0]);
  },
);

// Only with this many stones to go does the search glance at all moves first.
test.each(["5x4,anti", "4x5,anti", "4x4,threes", "4x4x2"])(
  "the middle game of %s scores as by brute force",
  (rules) => {
    for (let seed = 0; seed < 4; seed++) {
      const position = latePosition(rules, seed, 14);
      expect(solve(position)).toBe(bruteScore(position));
    }
  },
);
