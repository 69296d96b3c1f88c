import { closeSync, openSync, readSync } from "node:fs";
import { StringDecoder } from "node:string_decoder";
import type { Format } from "../../../protocol/limits.js";
import type { NotationError } from "../../notation/fault.js";
import { GameReader, type Reading, type ReadOptions } from "../../notation/read.js";
import { type Filling, Room } from "../../notation/room.js";
import { formatGames } from "../../notation/write.js";

/** The bytes of a file from `start` up to `end`, which hold whole games. */
export interface Section {
  path: string;
  start: number;
  end: number;
  options: ReadOptions;
  format: Format;
  /** Where the output goes. */
  memory: SharedArrayBuffer;
}

export interface ConvertedSection {
  /** The output has no CSV header. */
  filling: Filling;
  games: number;
  lines: number;
  /** Their lines count from the section's start. */
  errors: Pick<NotationError, "line" | "move" | "reason">[];
}

/** Small enough that a piece's records die young, which is when collecting them is free. */
const PIECE_BYTES = 8192;

export function readBytes(path: string, start: number, end: number): Buffer {
  const file = openSync(path, "r");
  try {
    const bytes = Buffer.allocUnsafe(end - start);
    return bytes.subarray(0, readSync(file, bytes, { position: start }));
  } finally {
    closeSync(file);
  }
}

/** The task of a converting thread. */
export default function convertSection({ path, start, end, options, format, memory }: Section): ConvertedSection {
  const input = readBytes(path, start, end);
  const decoder = new StringDecoder();
  const reader = new GameReader(options);
  const room = new Room(memory);
  const errors: ConvertedSection["errors"] = [];
  let games = 0;
  const take = (readings: Reading[]): void => {
    const records = [];
    for (const { game, error } of readings) {
      if (error) errors.push({ line: error.line, move: error.move, reason: error.reason });
      else records.push(game);
    }
    games += records.length;
    room.write(formatGames(records, format, { first: false }));
  };
  for (let at = 0; at < input.length; at += PIECE_BYTES)
    take(reader.push(decoder.write(input.subarray(at, at + PIECE_BYTES))));
  take(reader.push(decoder.end()));
  take(reader.end());
  return { filling: room.filling, games, lines: reader.linesRead, errors };
}
