import { EventEmitter } from "node:events";
import type { WebSocket } from "ws";
import { CLOSE, HEARTBEAT_MS } from "../../../protocol/frames.js";

import { MAX_CONCURRENCY } from "../../../protocol/limits.js";

const SILENT_BEATS = 3;
/** How many frames a bot may send between two heartbeats, besides one for each that it was sent. */
const SPARE_FRAMES = 100;
/** A bot that leaves this much unread is cut off. */
const MAX_UNREAD_BYTES = 8 * 1024 * 1024;
const CLOSING_MS = 1000;

interface LinkEvents {
  frame: [text: string];
  tooLarge: [];
  /** Anything has come from the bot. */
  heard: [];
  /** Said once, as soon as either end starts to close. */
  closed: [];
}

/** One WebSocket of a bot, with its heartbeat and its limits. */
export class Link extends EventEmitter<LinkEvents> {
  heardAt = performance.now();
  /** A bot that owes a reply may be too busy to answer a ping, and its clock judges it instead. */
  isThinking = (): boolean => false;
  private isOpen = true;
  private silentBeats = 0;
  private allowance = SPARE_FRAMES;
  private readonly heartbeat = setInterval(() => this.beat(), HEARTBEAT_MS).unref();

  constructor(private readonly socket: WebSocket) {
    super();
    this.setMaxListeners(0);
    socket
      .on("message", (data) => this.hear() && this.emit("frame", String(data)))
      .on("ping", () => this.hear())
      .on("pong", () => this.hear())
      .on("close", () => this.end())
      .on("error", ({ code }: NodeJS.ErrnoException) => {
        if (this.isOpen && code === "WS_ERR_UNSUPPORTED_MESSAGE_LENGTH") this.emit("tooLarge");
        this.end();
      });
  }

  send(frame: string): void {
    if (!this.isOpen) return;
    this.allowance++;
    this.socket.send(frame);
    if (this.socket.bufferedAmount > MAX_UNREAD_BYTES) this.close(CLOSE.flooding, "The bot is not reading its frames.");
  }

  ping(): void {
    this.allowance++;
    this.socket.ping();
  }

  close(code: number, reason: string): void {
    this.socket.close(code, reason);
    this.end();
  }

  private end(): void {
    if (!this.isOpen) return;
    this.isOpen = false;
    clearInterval(this.heartbeat);
    setTimeout(() => this.socket.terminate(), CLOSING_MS).unref();
    this.emit("closed");
  }

  /** Returns whether the frame counts. */
  private hear(): boolean {
    if (this.isOpen && --this.allowance < 0) this.close(CLOSE.flooding, "The bot sent too many frames unasked.");
    if (!this.isOpen) return false;
    this.heardAt = performance.now();
    this.silentBeats = 0;
    this.emit("heard");
    return true;
  }

  private beat(): void {
    // Replies to requests from before this beat may still be owed, one for each game.
    this.allowance = Math.min(Math.max(this.allowance, SPARE_FRAMES), SPARE_FRAMES + MAX_CONCURRENCY);
    if (++this.silentBeats > SILENT_BEATS && !this.isThinking()) this.close(CLOSE.goingAway, "No ping was answered.");
    else this.ping();
  }
}
