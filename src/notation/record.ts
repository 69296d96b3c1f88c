import type { GameRecord, MoveRecord } from "../../protocol/record.js";
import type { Position } from "../game/position.js";
import { resultOf } from "../game/types.js";
import type { Ending } from "./ending.js";
import { Fault } from "./fault.js";

/** Everything that is known about a game except its moves. */
export type Header = { [Field in keyof Omit<GameRecord, "moves">]?: GameRecord[Field] | undefined };

const UNNAMED = "?";

/** Plays a legal cell and returns its record. */
export function playMove(position: Position, index: number): MoveRecord {
  const { player } = position;
  const { column, row, slice } = position.shape.allCells[index];
  position.play(index);
  return slice === undefined ? { player, column, row } : { player, column, row, slice };
}

/** A replayed game as a record, with its fields in one order whatever format it came from. */
export function recordOf(header: Header, position: Position, moves: MoveRecord[], ending?: Ending): GameRecord {
  const { opening = 0 } = header;
  if (opening > moves.length) throw new Fault(`the opening has ${opening} stones, but the game only ${moves.length}`);
  const record: Partial<GameRecord> = {};
  if (header.id !== undefined) record.id = header.id;
  if (header.date !== undefined) record.date = header.date;
  if (header.tournament !== undefined) record.tournament = header.tournament;
  if (header.pair) record.pair = header.pair;
  record.red = header.red ?? UNNAMED;
  record.yellow = header.yellow ?? UNNAMED;
  if (header.redVersion) record.redVersion = header.redVersion;
  if (header.yellowVersion) record.yellowVersion = header.yellowVersion;
  record.rules = position.rules.name;
  if (header.clock) record.clock = header.clock;
  record.result = ending ? resultOf(ending.winner) : "*";
  if (ending) record.termination = ending.termination;
  record.opening = opening;
  if (header.analysis) record.analysis = header.analysis;
  if (header.tags) record.tags = header.tags;
  if (header.comment !== undefined) record.comment = header.comment;
  record.moves = moves;
  return record as GameRecord;
}
