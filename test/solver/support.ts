import assert from "node:assert/strict";
import fc from "fast-check";
import { Position, parseRules, seededRandom } from "../../src/game/index.js";
import { pick } from "../../src/game/random.js";
import { bestMove, solve, solveMoves } from "../../src/solver/index.js";

/** The mover's score by plain minimax over every move, with nothing of the solver in it. */
export function bruteScore(position, known = new Map()) {
  const { outcome, player, cells } = position;
  if (outcome) {
    if (outcome.winner === 0) return 0;
    // Under `double` the stones go Red, Yellow, Yellow, Red.
    const order = position.rules.stonesPerTurn === 2 ? [1, 2, 2, 1] : [1, 2, 1, 2];
    const supply = cells.filter((_, stone) => order[stone % 4] === outcome.winner).length;
    const worth = supply + 1 - cells.filter((colour) => colour === outcome.winner).length;
    return outcome.winner === player ? worth : -worth;
  }
  const key = cells.join("");
  if (!known.has(key)) known.set(key, Math.max(...bruteMoveScores(position, known)));
  return known.get(key);
}

/** The score of each legal cell for its player. */
export function bruteMoveScores(position, known = new Map()) {
  const mover = position.player;
  return position.legalCells().map((cell) => {
    position.play(cell);
    const score = bruteScore(position, known) * (position.player === mover ? 1 : -1);
    position.undo();
    return score | 0;
  });
}

/** Boards that brute force finishes at once, with every variant word. */
export const tinyRules = fc
  .tuple(
    fc.constantFrom("3x3", "4x2", "2x4", "5x2", "1x5", "2x2x2", "3x1x3"),
    fc.constantFrom("connect2", "connect3", "connect3", "connect4", "threes"),
    fc.constantFrom("", "anti"),
    fc.constantFrom("", "double"),
    fc.constantFrom("", "", "unbounded", "two-sides", "four-sides"),
  )
  .map((words) => words.join(","))
  .filter((text) => {
    try {
      return Boolean(parseRules(text));
    } catch {
      return false;
    }
  });

/** Boards of every variant whose last ten or so stones brute force can finish, and on which lines still matter then. */
export const MIDDLING_RULES = [
  ...["5x4", "5x5", "6x3,connect3", "7x5,connect5", "9x7", "4x4x2", "3x3x3,connect3", "4x4x4"],
  ...["5x4,anti", "5x5,anti", "anti", "4x4,anti,connect3", "4x4x2,anti", "5x4,anti,double", "5x4,anti,four-sides"],
  ...["5x4,threes", "5x5,threes", "threes", "3x3x2,threes", "5x4,double,threes", "4x4,threes,two-sides"],
  ...[
    "5x4,double",
    "5x5,double",
    "6x5,connect5,double",
    "4x4x2,double",
    "5x4,double,two-sides",
    "5x4,double,four-sides",
  ],
  ...["5x4,two-sides", "5x5,two-sides", "5x5,four-sides", "6x4,four-sides", "6x4,unbounded", "5x5,double,unbounded"],
];

export const completesLine = ({ shape, cells, player }, cell) => shape.linesThrough(cells, cell, player) > 0;

/** A position with `left` stones to go, or as near to that as random play gets without completing a line. */
export function latePosition(rules, seed, left) {
  const random = seededRandom(seed);
  const position = new Position(rules);
  const { goal, maxStones } = position.variant;
  const isQuiet = (cell) => !goal.lineEnds || !completesLine(position, cell);
  // Taking the other side's winning cells, and opening none, keeps most games going.
  const keepsQuiet = (cell) => {
    position.play(cell);
    const quiet = position.legalCells().every(isQuiet);
    position.undo();
    return quiet;
  };
  let latest = position.clone();
  for (let setbacks = 0; position.stones < maxStones - left && setbacks < 200; ) {
    const quiet = position.legalCells().filter(isQuiet);
    const calm = quiet.filter(keepsQuiet);
    if (quiet.length > 0) position.play(pick(calm.length > 0 ? calm : quiet, random));
    else for (let back = ++setbacks % 12; back >= 0; back--) position.undo();
    if (position.stones > latest.stones) latest = position.clone();
  }
  return latest;
}

/** Holds a position's result, score, move scores and best move to brute force. */
export function expectBruteForce(position) {
  const scores = bruteMoveScores(position);
  const best = Math.max(...scores);
  const found = {
    result: solve(position, { weak: true }),
    score: solve(position),
    moves: solveMoves(position).map(({ score }) => score),
    played: scores[position.legalCells().indexOf(position.find(bestMove(position, () => position.legalMoves()[0])))],
  };
  const expected = { result: Math.sign(best), score: best, moves: scores, played: best };
  assert.deepEqual(
    found,
    expected,
    `${position.rules.name} after cells ${position.moves}: ${JSON.stringify([found, expected])}`,
  );
}

/** An unfinished position in which nobody has left a win open. */
export function quietPosition(seed, stones, rules = "7x6") {
  const random = seededRandom(seed);
  const position = new Position(rules);
  const winsAt = (cell) => completesLine(position, cell);
  while (position.stones < stones) {
    const quiet = position.legalCells().filter((cell) => {
      position.play(cell);
      const isQuiet = !position.legalCells().some(winsAt);
      position.undo();
      return isQuiet;
    });
    if (quiet.length > 0) position.play(pick(quiet, random));
    else while (position.stones > 0) position.undo();
  }
  return position;
}

/** An unfinished game's record of the moves so far. */
export const recordOf = ({ rules, moves, cells, shape }, opening = 0) => ({
  red: "alpha",
  yellow: "beta",
  rules: rules.name,
  result: "*",
  opening,
  moves: moves.map((cell) => ({ player: cells[cell], ...shape.cellAt(cell) })),
});

/** Calls `visit` on a position and on all unfinished ones that can follow from it, each once. */
export function visitAll(position, visit, seen = new Set()) {
  const key = position.cells.join("");
  if (position.outcome || seen.has(key)) return;
  seen.add(key);
  visit(position);
  for (const cell of position.legalCells()) {
    position.play(cell);
    visitAll(position, visit, seen);
    position.undo();
  }
}
