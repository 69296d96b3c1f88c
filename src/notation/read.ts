import type { GameRecord } from "../../protocol/record.js";
import type { Reading, ReadOptions } from "./options.js";
import { withJsonRead } from "./read-json.js";
import { TextReader } from "./text-reader.js";

/**
 * Reads transcripts, tables, digit strings, game records and Kaggle replays, in any mix, from text that
 * arrives in pieces of any size. It holds one game's text at a time, and replays every game under its rules.
 *
 * @example
 * const reader = new GameReader({ file: "games.c4n" });
 * for await (const piece of createReadStream("games.c4n", "utf8")) reader.push(piece).forEach(use);
 * reader.end().forEach(use);
 */
export class GameReader {
  private readonly text: TextReader;

  constructor(options: ReadOptions = {}) {
    this.text = new TextReader(options);
  }

  /** Returns the games that this piece completes. Bad input never makes it throw. */
  push(piece: string): Reading[] {
    return withJsonRead(this.text.push(piece), this.text.settings);
  }

  /** The games that were waiting for the end of the input. */
  end(): Reading[] {
    return withJsonRead(this.text.end(), this.text.settings);
  }
}

/**
 * Every game in a text. Throws the `NotationError` of the first that cannot be read.
 *
 * @example readGames("1. 0 0 2. +1 +1 3. -1# **")[0].result // "1-0"
 */
export function readGames(text: string, options: ReadOptions = {}): GameRecord[] {
  const reader = new GameReader(options);
  return [...reader.push(text), ...reader.end()].map(({ game, error }) => {
    if (error) throw error;
    return game;
  });
}
