import type { Clock } from "../../protocol/record.js";
import type { BotFields } from "../store/bots.js";
import { count } from "../support/numbers.js";

/** Why a bot that was accepted may still not play well. `replyMs` is its slowest practice reply once it was awake. */
export function warningsOf(
  { gamesPerDay }: Pick<BotFields, "gamesPerDay">,
  replyMs: number,
  { moveMs, bankMs }: Clock,
): string[] {
  const took = `Its practice reply took ${count(replyMs)} ms, and the clock gives ${count(moveMs)} ms a move and a bank of ${count(bankMs)} ms a game.`;
  const loss = replyMs > moveMs + bankMs ? "every game at its first move" : "each game in which the bank runs out";
  return [
    ...(replyMs > moveMs ? [`${took} At that speed it will lose ${loss}. Answer within time.moveMs.`] : []),
    ...(gamesPerDay === 0 || gamesPerDay === 1
      ? [`Its games a day are set to ${gamesPerDay}, so the ladder will never pair it. Raise that cap, or remove it.`]
      : []),
  ];
}
