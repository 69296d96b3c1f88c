import { DEFAULT_CLOCK } from "../../protocol/limits.js";
import { Position } from "../../src/game/index.js";

/** The request that a referee would send in a position. */
export function requestFor(position, { gameId = "game", clock = DEFAULT_CLOCK } = {}) {
  const { shape, cells } = position;
  return {
    type: "move",
    protocol: 1,
    gameId,
    practice: false,
    rules: position.rules,
    you: position.player,
    board: Array.from({ length: shape.height * shape.depth }, (_, level) => [
      ...cells.subarray(level * shape.width, (level + 1) * shape.width),
    ]),
    moves: position.moves.map((cell) => shape.cellAt(cell)),
    legalMoves: position.legalMoves(),
    stonesLeft: position.stonesLeft,
    drawOffered: false,
    time: { ...clock, lastMs: null },
  };
}

/** The position after stones in the given columns, such as "3342". */
export const afterColumns = (rules, columns) =>
  Position.after(
    rules,
    [...columns].map((column) => ({ column: Number(column) })),
  );

/** The share of the points that `one` takes from `other`, with colours alternating. An illegal move throws. */
export async function score(one, other, rules, games, clock = DEFAULT_CLOCK) {
  let points = 0;
  for (let game = 0; game < games; game++) {
    const position = new Position(rules);
    const colour = 1 + (game % 2);
    while (!position.outcome) {
      const bot = position.player === colour ? one : other;
      const reply = await bot(requestFor(position, { gameId: `game-${game}`, clock }));
      const cell = position.find(reply);
      if (cell < 0) throw new Error(`${JSON.stringify(reply)} is illegal under ${rules} after ${position.moves}`);
      position.play(cell);
    }
    points += position.outcome.winner === colour ? 1 : position.outcome.winner === 0 ? 0.5 : 0;
  }
  return points / games;
}

/** The bot at a URL, as a function. */
export const httpBot = (url) => async (request) =>
  (await fetch(url, { method: "POST", body: JSON.stringify(request) })).json();
