import fc from "fast-check";
import { opponentOf, Position, seededRandom } from "../../src/game/index.js";
import { pick } from "../../src/game/random.js";
import { FORFEITS, resultOf } from "../../src/game/types.js";
import { GameReader } from "../../src/notation/index.js";
import { anyRules, randomPosition } from "../support/games.js";

/** A random game without any annotation, to its end on the board or to `maxStones`. */
export function plainGame(rules, seed, maxStones = Infinity) {
  const { outcome, moves, cells, shape, rules: parsed } = randomPosition(rules, seed, maxStones);
  return {
    red: "alpha",
    yellow: "beta",
    rules: parsed.name,
    ...(outcome ? { result: resultOf(outcome.winner), termination: outcome.termination } : { result: "*" }),
    opening: 0,
    moves: moves.map((index) => ({ player: cells[index], ...shape.cellAt(index) })),
  };
}

const TRICKS = [
  ...'{}[]"\\|<>,;#?=*+-@ \n\r\t\0\x1b\x85\u2028\u202e\ufeff\ufffd“”ü界😀',
  "\ud83d",
  "\\n",
  "\\u0041",
  '"]\n[Result "0-1',
  '}\n\n[Red "x"]\n\n1. 0 {',
  '"moves":',
  "better: ",
  "better: 0",
  "better: 1",
];

/** Text that tries to pass for notation. */
export const trickyText = fc.oneof(
  fc.array(fc.constantFrom(...TRICKS, "a"), { maxLength: 5 }).map((parts) => parts.join("")),
  fc.string({ unit: "binary", maxLength: 6 }),
);

const count = fc.integer({ min: 1, max: 1e6 });
const headers = fc.record(
  {
    id: trickyText,
    date: trickyText,
    tournament: trickyText,
    pair: count,
    red: trickyText,
    yellow: trickyText,
    redVersion: count,
    yellowVersion: count,
    clock: fc.record({ moveMs: count.map((ms) => ms / 8), bankMs: fc.nat() }, { noNullPrototype: true }),
    analysis: fc.constantFrom("complete", "partial"),
    tags: fc.dictionary(fc.constantFrom("Event", "site", "Größe", "constructor"), trickyText, {
      minKeys: 1,
      noNullPrototype: true,
    }),
    comment: trickyText,
  },
  { requiredKeys: [], noNullPrototype: true },
);

/** Adds comments and signs. `#` and `(=)` go on a turn's last stone, where the text notations have them. */
function annotate(game, comments, random) {
  const position = new Position(game.rules);
  game.moves.forEach((move, at) => {
    const best = [...new Set([0, 1].map(() => pick(position.legalMoves(), random)))];
    position.play(position.find(move));
    const endsTurn = game.moves[at + 1]?.player !== move.player;
    const forced = endsTurn && position.outcome?.winner !== move.player && random() < 0.1;
    const blunder = random() < 0.15;
    if (forced || blunder) move.mark = (forced ? "#" : "") + (blunder ? "?" : "");
    if (blunder) move.best = best;
    if (endsTurn && random() < 0.2) move.offerDraw = true;
    if (random() < 0.2) move.comment = pick(comments, random);
  });
  return position;
}

/** Records under any rules, with every ending, sign and tag. */
export const anyGame = fc
  .tuple(
    anyRules,
    fc.nat(),
    fc.oneof(fc.constant(Infinity), fc.nat(12)),
    fc.constantFrom(undefined, "agreement", "resignation", ...FORFEITS),
    headers,
    fc.array(trickyText, { minLength: 1, maxLength: 3 }),
  )
  .map(([rules, seed, maxStones, termination, header, comments]) => {
    const game = { ...plainGame(rules, seed, maxStones), ...header };
    const { outcome, player } = annotate(game, comments, seededRandom(seed));
    game.opening = Math.min(seed % 3, game.moves.length);
    if (outcome || !termination) return game;
    return { ...game, termination, result: resultOf(termination === "agreement" ? 0 : opponentOf(player)) };
  });

/** Everything that the reader makes of a text, fed in pieces of `size`. */
export function readAll(text, options = {}, size = text.length) {
  const reader = new GameReader(options);
  const readings = [];
  for (let at = 0; at < text.length; at += size) readings.push(...reader.push(text.slice(at, at + size)));
  return [...readings, ...reader.end()];
}
