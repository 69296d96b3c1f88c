import type { GameRecord, MoveRecord } from "../../protocol/record.js";
import { parseRules } from "../game/rules.js";
import { type Cell, type Colour, type Termination, winnerOf } from "../game/types.js";
import { type Variant, variantOf } from "../game/variant.js";
import { type Notation, stoneText } from "./stones.js";

/** The signs that stand in place of a stone, because its player ended the game instead of placing it. */
export const ENDING_SIGNS: Partial<Record<Termination, string>> = {
  agreement: "=",
  resignation: "**",
  timeout: "**(t)",
  "illegal-move": "**(i)",
  "invalid-reply": "**(e)",
  unreachable: "**(e)",
};

/** How the comment that names a blunder's better moves begins. */
export const BETTER = "better: ";

export const isBlunder = (move: MoveRecord): boolean => move.mark === "?" || move.mark === "#?";

/** The comment that names a blunder's better moves, if they are known. */
export function betterMoves(move: MoveRecord, textOf: (cell: Cell) => string): string | undefined {
  if (!isBlunder(move) || !move.best?.length) return undefined;
  let text = BETTER + textOf(move.best[0]);
  for (let at = 1; at < move.best.length; at++) text += `, ${textOf(move.best[at])}`;
  return text;
}

const hasSign = (move: MoveRecord): boolean => move.mark !== undefined || move.offerDraw === true;

function signsAfter(moves: MoveRecord[], from: number, to: number, won: boolean): string {
  let forced = false;
  let blunder = false;
  let offer = false;
  for (let index = from; index < to; index++) {
    const move = moves[index];
    if (move.mark !== undefined) {
      forced ||= move.mark !== "?";
      blunder ||= isBlunder(move);
    }
    offer ||= move.offerDraw === true;
  }
  return (won ? "##" : forced ? "#" : "") + (blunder ? "?" : "") + (offer ? "(=)" : "");
}

/** Gets the 0-based turn, its stones `from` up to `to`, the signs after them, and the sign in place of a stone. */
type Visit = (turn: number, from: number, to: number, signs: string, ending: string) => void;

/** Visits a game's turns in order, and returns their number. The last may have no stones, only an ending. */
export function walkTurns({ moves, result, termination }: GameRecord, { turns }: Variant, visit: Visit): number {
  const chosen = termination && ENDING_SIGNS[termination];
  const winner = winnerOf(result);
  const lastStoneWins = !chosen && winner !== undefined && winner === moves.at(-1)?.player;
  let ending = chosen ?? (winner === undefined || lastStoneWins ? "" : winner === 0 ? "=" : "##");
  let turn = 0;
  for (let from = 0; from < moves.length; turn++) {
    const whole = from + turns.stonesLeftAt(from);
    const to = Math.min(whole, moves.length);
    // A sign replaces a stone only if the player ended the game in mid-turn, and not if the board did.
    const cutShort = chosen !== undefined && to < whole;
    const won = lastStoneWins && to === moves.length;
    const signs = won || hasSign(moves[from]) || hasSign(moves[to - 1]) ? signsAfter(moves, from, to, won) : "";
    visit(turn, from, to, signs, cutShort ? ending : "");
    if (cutShort) ending = "";
    from = to;
  }
  if (ending) visit(turn++, moves.length, moves.length, "", ending);
  return turn;
}

/** One player's turn as a transcript shows it. */
export interface TurnToken {
  /** The number of the line, which Red's turn and Yellow's share. */
  number: number;
  player: Colour;
  /** The whole turn without comments, such as `0,+1?` or `0,**(t)`. */
  text: string;
  /** `index` is the place in the record's `moves`; `better` is the comment that names a blunder's better moves. */
  stones: { index: number; text: string; better: string | undefined }[];
  /** What is attached after the stones, such as `#?`. */
  signs: string;
  /** The sign in place of a stone, such as `**`, or "". */
  ending: string;
}

/**
 * A game's turns, for showing them in some other way than as a transcript.
 *
 * @example turnTokens(record).map((turn) => turn.text) // ["0", "0", "+1", "+1", "-1#", "**"]
 */
export function turnTokens(record: GameRecord, notation: Notation = "centre"): TurnToken[] {
  const rules = parseRules(record.rules);
  const textOf = (cell: Cell): string => stoneText(rules, cell, notation);
  const tokens: TurnToken[] = [];
  walkTurns(record, variantOf(rules), (turn, from, to, signs, ending) => {
    const stones = record.moves.slice(from, to).map((move, offset) => ({
      index: from + offset,
      text: textOf(move),
      better: betterMoves(move, textOf),
    }));
    const text = [stones.map((stone) => stone.text).join(",") + signs, ending].filter(Boolean).join(",");
    tokens.push({ number: (turn >> 1) + 1, player: turn & 1 ? 2 : 1, text, stones, signs, ending });
  });
  return tokens;
}
