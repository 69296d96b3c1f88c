import { appendFileSync, mkdirSync, statSync } from "node:fs";
import { dirname } from "node:path";
import { MAX_LOG_BYTES } from "./limits.js";

const TAIL = { characters: 2000, lines: 12 };

/** What one process printed besides its replies. It keeps the last lines, and adds to the bot's file up to a limit. */
export class Log {
  private tail = "";
  private isFull = false;

  constructor(private readonly path: string | undefined) {}

  get lastLines(): string | undefined {
    return this.tail.trimEnd().split("\n").slice(-TAIL.lines).join("\n").toWellFormed() || undefined;
  }

  write(text: string): void {
    this.tail = (this.tail + text).slice(-TAIL.characters);
    if (!this.path || this.isFull) return;
    try {
      const size = statSync(this.path, { throwIfNoEntry: false })?.size ?? 0;
      if (size === 0) mkdirSync(dirname(this.path), { recursive: true });
      const [bytes, room] = [Buffer.from(text), MAX_LOG_BYTES - size];
      this.isFull = bytes.length >= room;
      if (room > 0) appendFileSync(this.path, bytes.subarray(0, room));
      if (room > 0 && this.isFull) appendFileSync(this.path, "\n[The log is cut here, at its limit of 1 MiB.]\n");
    } catch {
      // A log that cannot be written must not cost a game.
      this.isFull = true;
    }
  }
}
