import type { GameRecord, MoveRecord } from "../../../protocol/record.js";
import { parseRules } from "../../game/rules.js";
import { type Colour, opponentOf } from "../../game/types.js";
import { colourName } from "../../notation/fault.js";
import { type Notation, stoneText } from "../../notation/stones.js";
import { isBlunder } from "../../notation/turns.js";

const MAX_BETTER_NAMED = 8;

/** Who wins with best play after a stone: 0 for nobody, undefined if that is not known. */
export function leaderAfter(move: MoveRecord | undefined): Colour | 0 | undefined {
  if (move?.value === undefined) return undefined;
  return move.value === 0 ? 0 : move.value > 0 ? move.player : opponentOf(move.player);
}

export function leaderText(leader: Colour | 0 | undefined): string {
  if (leader === undefined) return "";
  return leader === 0 ? "Drawn with best play." : `${colourName(leader)} can force a win.`;
}

/** How the move at `index` changed the result for its player, as in "a win became a draw". Empty if that is not known. */
export function blunderCost(moves: MoveRecord[], index: number): string {
  const { player } = moves[index];
  const [before, after] = [moves[index - 1], moves[index]]
    .map(leaderAfter)
    .map((leader) => (leader === undefined ? "" : leader === 0 ? "draw" : leader === player ? "win" : "loss"));
  return before && after && `a ${before} became a ${after}`;
}

/** What the blunder at `index` cost, and what would have kept it. Empty for any other move. */
export function blunderText({ moves, rules }: GameRecord, index: number, notation: Notation): string {
  const move = moves[index];
  if (!isBlunder(move)) return "";
  const change = blunderCost(moves, index);
  const cost = change ? `Blunder: ${change}.` : "Blunder.";
  const better = (move.best ?? []).map((cell) => stoneText(parseRules(rules), cell, notation));
  const others = better.length > MAX_BETTER_NAMED ? ` and ${better.length - MAX_BETTER_NAMED} more` : "";
  return better.length > 0 ? `${cost} Better: ${better.slice(0, MAX_BETTER_NAMED).join(", ")}${others}.` : cost;
}

/** What the solver needs of a game. */
export const stonesOf = ({ rules, opening, moves }: GameRecord) => ({
  rules,
  opening,
  moves: moves.map(({ column, row, slice }) => ({ column, row, slice })),
});

/** A game with the solver's verdicts on its bare stones. */
export function withVerdicts(record: GameRecord, analysed: GameRecord): GameRecord {
  const moves = record.moves.map((move, at) => {
    const { mark, value, best } = analysed.moves[at];
    return { ...move, mark, value, best };
  });
  return { ...record, moves, analysis: analysed.analysis };
}
