import type { GameRecord } from "../../protocol/record.js";
import { Position } from "../game/position.js";
import type { Colour } from "../game/types.js";
import { isBlunder } from "../notation/turns.js";
import { isSurelyWrong, type Misjudgement, worstMisjudgement } from "../solver/estimates.js";
import type { Examiner } from "./examiner.js";
import type { Finding, MisjudgedResults } from "./report.js";
import { exampleOf } from "./trial.js";

/** A position whose theoretical result for the mover is `truth`, and which a bot misjudged in a game. */
export interface Misjudged extends Pick<Misjudgement, "truth"> {
  game: string;
  player: string;
  position: Position;
}

/** Where a colour was surest and wrong, as its page lists it. A blunder is left out, since it is asked about anyway. */
export function misjudgedIn(game: GameRecord, colour: Colour, id: string): Misjudged | undefined {
  const worst = worstMisjudgement(game, colour);
  if (!worst || isBlunder(game.moves[worst.index]) || game.moves[worst.index].value === undefined) return undefined;
  const position = Position.after(game.rules, game.moves.slice(0, worst.index));
  return { game: id, player: colour === 1 ? game.red : game.yellow, position, truth: worst.truth };
}

/** Asks for a move in each position. The bot fails if it is sure of a wrong result. */
export async function examineMisjudged(examiner: Examiner, positions: Misjudged[]): Promise<MisjudgedResults> {
  const results: MisjudgedResults = { found: positions.length, failed: [] };
  for (const { position, ...source } of positions) {
    if (examiner.halted) break;
    const trial = await examiner.ask({ topic: "puzzle", position });
    const believed = trial.answer.thought?.info?.value;
    if (!trial.evidence && believed !== undefined && isSurelyWrong(believed, source.truth))
      results.failed.push({ ...source, believed, example: exampleOf(trial) });
  }
  return results;
}

/** The referee drops an `info` or `log` of the wrong shape without a word, so the checker says it. */
export function findIgnoredThought({ trials }: Examiner): Finding[] {
  const trial = trials.find(({ answer }) => answer.thought?.ignored);
  const cause = trial?.answer.thought?.ignored;
  const fix =
    'Send info as up to 16 named numbers, such as {"value":0.4,"depth":9}, with value from -1 to 1, and log as a string.';
  return trial && cause ? [{ code: "ignored-info", severity: "warning", cause, fix, example: exampleOf(trial) }] : [];
}
