import fc from "fast-check";
import { Position, parseRules, seededRandom } from "../../src/game/index.js";
import { pick } from "../../src/game/random.js";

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

/** An unfinished 7x6 position in which nobody has left a win open. */
export function quietPosition(seed, stones) {
  const random = seededRandom(seed);
  const position = new Position();
  const winsAt = (cell) => position.shape.linesThrough(position.cells, cell, position.player) > 0;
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
