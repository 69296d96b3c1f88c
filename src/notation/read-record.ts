import type { GameRecord, MoveRecord } from "../../protocol/record.js";
import { Position } from "../game/position.js";
import { RESULTS, TERMINATIONS } from "../game/types.js";
import { settle } from "./ending.js";
import { colourName, Fault, faultAt } from "./fault.js";
import { COUNT, FLAG, INDEX, type JsonObject, LIST, OBJECT, oneOf, optional, required, TEXT, TIME } from "./json.js";
import { type Header, playMove, recordOf } from "./record.js";
import { checkOtherTag } from "./tags.js";

const RESULT = oneOf(RESULTS);
const TERMINATION = oneOf(TERMINATIONS);
const ANALYSIS = oneOf(["complete", "partial"]);
const PLAYER = oneOf([1, 2]);
const MARK = oneOf(["#", "?", "#?"]);
const VALUE = oneOf([1, 0, -1]);

function readHeader(json: JsonObject): Header {
  const clock = optional(json.clock, "clock", OBJECT);
  const tags = optional(json.tags, "tags", OBJECT);
  for (const name in tags) {
    checkOtherTag(name);
    required(tags[name], name, TEXT);
  }
  return {
    id: optional(json.id, "id", TEXT),
    date: optional(json.date, "date", TEXT),
    tournament: optional(json.tournament, "tournament", TEXT),
    pair: optional(json.pair, "pair", COUNT),
    red: optional(json.red, "red", TEXT),
    yellow: optional(json.yellow, "yellow", TEXT),
    redVersion: optional(json.redVersion, "redVersion", COUNT),
    yellowVersion: optional(json.yellowVersion, "yellowVersion", COUNT),
    rules: optional(json.rules, "rules", TEXT),
    clock: clock && { moveMs: required(clock.moveMs, "moveMs", TIME), bankMs: required(clock.bankMs, "bankMs", TIME) },
    result: optional(json.result, "result", RESULT),
    termination: optional(json.termination, "termination", TERMINATION),
    opening: optional(json.opening, "opening", INDEX),
    analysis: optional(json.analysis, "analysis", ANALYSIS),
    tags: tags as Header["tags"],
    comment: optional(json.comment, "comment", TEXT),
  };
}

/** Unlike in a bot's reply, a row or slice that is given must be the one that the stone lands in. */
function legalCell(json: JsonObject, position: Position, what: string): number {
  const column = required(json.column, "column", INDEX);
  const row = optional(json.row, "row", INDEX);
  const slice = (position.shape.depth > 1 ? required : optional)(json.slice, "slice", INDEX);
  const index = position.find({ column, row, slice });
  if (
    index >= 0 &&
    (row === undefined ? !slice || position.shape.depth > 1 : index === position.shape.indexOf(column, row, slice))
  ) {
    return index;
  }
  const why = position.outcome ? "comes after the end of the game" : "is illegal";
  throw new Fault(`${what} ${JSON.stringify({ column, row, slice })} ${why}`);
}

function readMove(item: unknown, position: Position): MoveRecord {
  const json = required(item, "move", OBJECT);
  const index = legalCell(json, position, "the stone");
  const player = optional(json.player, "player", PLAYER) ?? position.player;
  if (player !== position.player)
    throw new Fault(`"player" is ${player}, but it is ${colourName(position.player)}'s turn`);
  const ms = optional(json.ms, "ms", TIME);
  const comment = optional(json.comment, "comment", TEXT);
  const offerDraw = optional(json.offerDraw, "offerDraw", FLAG);
  const mark = optional(json.mark, "mark", MARK);
  const value = optional(json.value, "value", VALUE);
  const best = optional(json.best, "best", LIST)?.map((cell) =>
    position.shape.cellAt(legalCell(required(cell, "best", OBJECT), position, "the best move")),
  );
  const move = playMove(position, index);
  if (ms !== undefined) move.ms = ms;
  if (comment !== undefined) move.comment = comment;
  if (offerDraw) move.offerDraw = true;
  if (mark) move.mark = mark;
  if (value !== undefined) move.value = value;
  if (best) move.best = best;
  return move;
}

/** Checks every field of a game record and replays it. What the moves imply may be left out. */
export function readRecord(json: JsonObject, rules: string): GameRecord {
  const header = readHeader(json);
  const items = required(json.moves, "moves", LIST);
  const position = new Position(header.rules ?? rules);
  const moves: MoveRecord[] = [];
  try {
    for (const item of items) moves.push(readMove(item, position));
  } catch (thrown) {
    throw thrown instanceof Fault ? faultAt(position, thrown.reason) : thrown;
  }
  return recordOf(header, position, moves, settle(position, moves, header));
}
