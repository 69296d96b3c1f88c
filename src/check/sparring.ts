import { seededRandom } from "../game/random.js";
import { Game } from "../referee/game.js";
import type { Player } from "../referee/player.js";
import type { Examiner } from "./examiner.js";
import { type Preference, quietCell, theirLines } from "./positions/playout.js";
import { isFailure, type Trial } from "./trial.js";

/** Whole games with a slower bot would take the time that the rest of the check needs. */
const SLOWEST_MEDIAN_MS = 150;
const MAX_STONES = 60;

/** Blocks, and otherwise piles onto the last stone, so that games last and columns fill. */
const stubborn: Preference = (cell, position) => {
  const { width } = position.shape;
  return 2 * theirLines(cell, position) + Number(cell % width === (position.moves.at(-1) ?? 0) % width);
};

/** A program that mishandles an `end` notice loses its next game, so it gets one, if only after a game of one move. */
const needsNotice = ({ bot, trials }: Examiner): boolean =>
  bot.endpoint.kind === "program" && trials.some(({ answer }) => answer.choice !== "forfeit" && answer.notifyEnd);

/** Has the referee play games from the empty board, with either colour, until the bot forfeits one. */
export async function spar(examiner: Examiner, games: number): Promise<Trial[]> {
  const { rules, clock, seed } = examiner.terms;
  const trials: Trial[] = [];
  // A bot that is slower than the move time would lose these games on time, which timing.ts reports better.
  const isBrief = examiner.terms.quick || examiner.medianMs > Math.min(SLOWEST_MEDIAN_MS, clock.moveMs);
  if (isBrief && !needsNotice(examiner)) return trials;
  const random = seededRandom(`${seed}/games`);
  const bot = examiner.playerFor(trials);
  const partner: Player = {
    async move({ position }) {
      const cell = !isBrief && position.stones < MAX_STONES ? quietCell(position, random, stubborn) : undefined;
      return { choice: cell ?? "resign", offerDraw: false, notifyEnd: false, comment: undefined, elapsedMs: 0 };
    },
  };
  for (let played = 0; played < (isBrief ? 1 : games) && examiner.hasTime && !trials.some(isFailure); played++) {
    const [red, yellow] = played % 2 === 0 ? [bot, partner] : [partner, bot];
    const game = new Game({ rules, clock, opening: [] }, red, yellow);
    if ((await game.notify(await game.play())).length > 0) trials.push(await examiner.recover());
  }
  return trials;
}
