import { z } from "zod";
import { cellSchema } from "../../protocol/bot.js";
import { type GameRecord, gameRecordSchema, type MoveRecord, moveRecordSchema } from "../../protocol/record.js";
import { type Aim, Position } from "../game/position.js";
import type { Rules } from "../game/rules.js";
import { checked } from "./checked.js";
import { settle } from "./ending.js";
import { colourName, Fault, faultAt } from "./fault.js";
import { playMove, recordOf } from "./record.js";
import { checkOtherTag } from "./tags.js";

// A record may leave out what its moves imply. Moves are checked one by one, so that an error can name the move.
const list = z.array(z.unknown());
const gameSchema = gameRecordSchema.partial().extend({ moves: list });
const aimSchema = cellSchema.partial({ row: true });
const moveSchema = moveRecordSchema.partial({ player: true, row: true }).extend({ best: list.optional() });

/** Unlike in a bot's reply, a row or slice that is given must be the one that the stone lands in. */
function legalCell({ column, row, slice }: Aim, position: Position, what: string): number {
  const { shape } = position;
  if (shape.depth > 1 && slice === undefined) throw new Fault(`"slice" is missing from ${what}`);
  const index = position.find({ column, row, slice });
  if (index >= 0 && index === shape.indexOf(column, row ?? shape.cellAt(index).row, slice)) return index;
  const why = position.outcome ? "comes after the end of the game" : "is illegal";
  throw new Fault(`${what} ${JSON.stringify({ column, row, slice })} ${why}`);
}

function readMove(item: unknown, position: Position): MoveRecord {
  const given = checked(moveSchema, item, "move");
  const { player = position.player, ms, comment, offerDraw, info, retries, mark, value } = given;
  const index = legalCell(given, position, "the stone");
  if (player !== position.player)
    throw new Fault(`"player" is ${player}, but it is ${colourName(position.player)}'s turn`);
  const best = given.best?.map((cell) =>
    position.shape.cellAt(legalCell(checked(aimSchema, cell, "best"), position, "the best move")),
  );
  const move = playMove(position, index);
  if (ms !== undefined) move.ms = ms;
  if (comment !== undefined) move.comment = comment;
  if (offerDraw) move.offerDraw = true;
  if (info) move.info = info;
  if (retries) move.retries = retries;
  if (mark) move.mark = mark;
  if (value !== undefined) move.value = value;
  if (best) move.best = best;
  return move;
}

/** Checks every field of a game record and replays it. */
export function readRecord(json: unknown, rules: Rules): GameRecord {
  const header = checked(gameSchema, json, "game");
  for (const name in header.tags) checkOtherTag(name);
  const position = new Position(header.rules ?? rules);
  const moves: MoveRecord[] = [];
  try {
    for (const item of header.moves) moves.push(readMove(item, position));
  } catch (thrown) {
    throw thrown instanceof Fault ? faultAt(position, thrown.reason) : thrown;
  }
  return recordOf(header, position, moves, settle(position, moves, header));
}
