import { appendFile, mkdir, stat } from "node:fs/promises";
import { join } from "node:path";
import { MAX_LOG_FILE_BYTES } from "../../protocol/limits.js";
import { escapeControls } from "../notation/escape.js";
import { colourName } from "../notation/fault.js";
import type { GameLog } from "../referee/notebook.js";
import type { EngineEvents } from "../scheduler/engine.js";

const FULL_NOTICE = `\n[The log is cut here, at its limit of ${MAX_LOG_FILE_BYTES / 2 ** 20} MiB.]\n`;

const textOf = (game: string, opponent: string, { colour, entries }: GameLog): string =>
  entries
    .map(
      ([stone, text]) =>
        `--- game ${game}, ${colourName(colour)} against ${opponent}, stone ${stone + 1}\n${escapeControls(text)}\n`,
    )
    .join("");

/** Adds the `log` of each bot's replies to its file `NAME.replies.log`, as the games are stored. */
export class LogFiles {
  /** Settles when all that was added has been written. */
  written: Promise<void> = Promise.resolve();
  private readonly closed = new Set<string>();

  constructor(
    private readonly folder: string,
    private readonly nameOf: (version: number) => string,
    private readonly onNotice: (message: string) => void,
  ) {}

  add(...[games, receipts]: EngineEvents["stored"]): void {
    for (const [at, { id, red, yellow, logs }] of games.entries()) {
      if (!logs || receipts[at] === "dropped") continue;
      for (const log of logs) {
        const [name, opponent] = (log.colour === 1 ? [red, yellow] : [yellow, red]).map(this.nameOf);
        const path = join(this.folder, `${name}.replies.log`);
        this.written = this.written.then(() =>
          this.closed.has(path) ? undefined : this.append(path, textOf(id, opponent, log)),
        );
      }
    }
  }

  private async append(path: string, text: string): Promise<void> {
    try {
      const size = await stat(path).then(
        (file) => file.size,
        () => 0,
      );
      if (size === 0) await mkdir(this.folder, { recursive: true });
      const [bytes, room] = [Buffer.from(text), MAX_LOG_FILE_BYTES - size];
      if (bytes.length < room) return await appendFile(path, bytes);
      if (room > 0) await appendFile(path, Buffer.concat([bytes.subarray(0, room), Buffer.from(FULL_NOTICE)]));
      this.onNotice(`${path} is full, and gets no more logs.`);
    } catch (error) {
      // A log that cannot be written must not stop the games.
      this.onNotice(`${path} cannot be written (${(error as NodeJS.ErrnoException).code}), and gets no more logs.`);
    }
    this.closed.add(path);
  }
}
