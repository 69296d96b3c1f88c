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

/** Each line may be a game. */
const QUICK_LINES = 32;
/** JSON can list many games on a line. A bracket before a letter opens a tag. */
const MAY_BE_JSON = /\{\s*"|\[(?![a-z])/i;
/** A large board takes milliseconds to set up. */
const TWO_BOARDS = /rules.*rules/is;

/** Whether reading a text costs less than drawing its page, so that it need not wait for a thread to start. */
export const isQuickToRead = (text: string): boolean =>
  text.length <= PIECE_CHARACTERS &&
  text.split("\n").length <= QUICK_LINES &&
  !MAY_BE_JSON.test(text) &&
  !TWO_BOARDS.test(text);

/** Reads a visitor's text. Unless that is quick, run it away from the thread that holds the clocks. */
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
