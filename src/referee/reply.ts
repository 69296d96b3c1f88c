import { MAX_COMMENT_CHARACTERS } from "../../protocol/limits.js";
import type { Aim, Position } from "../game/position.js";
import { botFault, Fault } from "./faults.js";
import type { Decision, Question } from "./player.js";
import { readThought } from "./thought.js";

const FLAGS = ["resign", "acceptDraw", "offerDraw", "notifyEnd"] as const;

const present = (value: unknown): boolean => value !== undefined && value !== null && value !== false;

const kindOf = (value: unknown): string =>
  value === null || value === undefined ? "nothing" : Array.isArray(value) ? "an array" : `a ${typeof value}`;

const FIX_IN_3D =
  'In 3D a move has a column and a slice, such as {"column":3,"slice":1}. Any element of legalMoves has both.';

const noMove = (cause: string, { shape }: Position): Fault =>
  botFault("no-move", cause, shape.depth > 1 ? FIX_IN_3D : undefined);

function coordinateFault(name: string, value: unknown, position: Position): Fault | undefined {
  if (Number.isInteger(value)) return undefined;
  if (!present(value)) return noMove(`The reply has no "${name}".`, position);
  const kind = typeof value === "number" ? "a fraction" : kindOf(value).replace("a object", "an object");
  return botFault("wrong-type", `"${name}" is ${kind}, not a whole number.`);
}

function illegal(position: Position, { column, row, slice }: Aim): Fault {
  const inSlice = slice === undefined ? "" : ` of slice ${slice}`;
  const place = `${row === undefined ? "Column" : `Row ${row} of column`} ${column}${inSlice}`;
  if (position.shape.indexOf(column, row ?? 0, slice) < 0) return botFault("off-board", `${place} is off the board.`);
  if (row === undefined) return botFault("column-full", `${place} is full.`);
  return botFault("cell-closed", `${place} is taken, or no stone can reach it.`);
}

function cellOf(reply: Record<string, unknown>, position: Position): number | Fault {
  const { column } = reply;
  const row = position.variant.entry.needsRow && present(reply.row) ? reply.row : undefined;
  const solid = position.shape.depth > 1;
  const fault =
    coordinateFault("column", column, position) ??
    (row === undefined ? undefined : coordinateFault("row", row, position)) ??
    (solid ? coordinateFault("slice", reply.slice, position) : undefined);
  if (fault) return fault;
  const aim = { column, row, slice: solid ? reply.slice : undefined } as Aim;
  const index = position.find(aim);
  return index >= 0 ? index : illegal(position, aim);
}

const cut = (comment: string): string =>
  [...comment.slice(0, 2 * MAX_COMMENT_CHARACTERS)].slice(0, MAX_COMMENT_CHARACTERS).join("").toWellFormed();

/** Judges a reply as `replySchema` describes it, without zod: this runs for every stone, and names the cause. */
export function readReply(json: unknown, question: Question, elapsedMs: number): Decision | Fault {
  if (typeof json !== "object" || json === null || Array.isArray(json)) {
    return noMove(`The reply is ${kindOf(json)}, not an object.`, question.position);
  }
  const reply = json as Record<string, unknown>;
  const verdict = judge(reply, question, elapsedMs);
  verdict.thought = readThought(reply);
  return verdict;
}

function judge(reply: Record<string, unknown>, question: Question, elapsedMs: number): Decision | Fault {
  const { resign, acceptDraw, offerDraw, notifyEnd, comment } = reply;
  if (resign !== undefined || acceptDraw !== undefined || offerDraw !== undefined || notifyEnd !== undefined) {
    const odd = FLAGS.find((flag) => present(reply[flag]) && reply[flag] !== true);
    if (odd) return botFault("wrong-extra", `"${odd}" is neither true nor false.`);
  }
  if (present(comment) && typeof comment !== "string") return botFault("wrong-extra", '"comment" is not a string.');

  const choice = resign
    ? "resign"
    : acceptDraw && question.drawOffered
      ? "acceptDraw"
      : cellOf(reply, question.position);
  if (choice instanceof Fault) return choice;
  return {
    choice,
    offerDraw: offerDraw === true,
    notifyEnd: notifyEnd === true,
    comment: comment ? cut(comment as string) : undefined,
    elapsedMs,
    thought: undefined,
  };
}
