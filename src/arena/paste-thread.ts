import type { GameRecord } from "../../protocol/record.js";
import type { ReadOptions } from "../notation/options.js";
import { GameReader } from "../notation/read.js";

export interface Paste extends ReadOptions {
  text: string;
  /** Which of its games is wanted, from 1. */
  game: number;
  /** Reading stops soon after this many games. */
  maxGames: number;
}

export interface PasteReading {
  /** Each game's players and result, or that it cannot be read. */
  titles: string[];
  game: GameRecord | undefined;
  fault: string | undefined;
}

const PIECE_CHARACTERS = 2048;

/** Reads a visitor's text away from the thread that holds the clocks. */
export default function readPaste({ text, game: wanted, maxGames, ...options }: Paste): PasteReading {
  const reader = new GameReader(options);
  const readings = [];
  for (let from = 0; from < text.length && readings.length < maxGames; from += PIECE_CHARACTERS) {
    readings.push(...reader.push(text.slice(from, from + PIECE_CHARACTERS)));
  }
  const kept = [...readings, ...reader.end()].slice(0, maxGames);
  const { game, error } = kept[wanted - 1] ?? kept[0] ?? {};
  return {
    titles: kept.map(({ game }) => (game ? `${game.red} v ${game.yellow}, ${game.result}` : "cannot be read")),
    game,
    fault: error?.message,
  };
}
