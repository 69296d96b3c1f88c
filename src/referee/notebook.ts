import type { Info, Thought } from "../../protocol/bot.js";
import { MAX_GAME_LOG_BYTES } from "../../protocol/limits.js";
import type { Colour } from "../game/types.js";

/**
 * A reply's `info`, with the 0-based number of the stone that was asked for. A reply that placed no stone, such as a
 * refused one, is marked. It counts in the bot's totals, since it had its cost, but it is in no game record.
 */
export type InfoEntry = [stone: number, info: Info, placedNone?: true];

export type LogEntry = [stone: number, text: string];

/** One bot's `log` in one game. `bytes` is the size of the entries as JSON. */
export interface GameLog {
  colour: Colour;
  bytes: number;
  entries: LogEntry[];
}

const FULL_NOTICE = `[Cut here, at the limit of ${MAX_GAME_LOG_BYTES / 2 ** 20} MiB for a game.]`;

const sizeOf = (entry: LogEntry): number => new TextEncoder().encode(JSON.stringify(entry)).length + 1;

/** Collects what the bots say about their moves in one game. */
export class Notebook {
  infos: InfoEntry[] | undefined;
  logs: GameLog[] | undefined;

  add(colour: Colour, stone: number, { info, log }: Thought, isPlaced: boolean): void {
    if (info) {
      this.infos ??= [];
      this.infos.push(isPlaced ? [stone, info] : [stone, info, true]);
    }
    if (log) this.addLog(this.logOf(colour), [stone, log]);
  }

  private logOf(colour: Colour): GameLog {
    this.logs ??= [];
    const log = this.logs.find((each) => each.colour === colour) ?? { colour, bytes: 0, entries: [] };
    if (log.bytes === 0) this.logs.push(log);
    return log;
  }

  private addLog(log: GameLog, entry: LogEntry): void {
    if (log.entries.at(-1)?.[1] === FULL_NOTICE) return;
    const notice: LogEntry = [entry[0], FULL_NOTICE];
    const bytes = sizeOf(entry);
    const fits = log.bytes + bytes + sizeOf(notice) < MAX_GAME_LOG_BYTES;
    log.entries.push(fits ? entry : notice);
    log.bytes += fits ? bytes : sizeOf(notice);
  }
}
