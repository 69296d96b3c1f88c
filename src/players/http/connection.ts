import type { Socket } from "node:net";
import { Client, type Dispatcher } from "undici";
import { MAX_REPLY_BYTES } from "../../../protocol/limits.js";
import { type Deadline, fairClock } from "../../referee/fair-clock.js";
import type { Connector } from "./address-guard.js";
import { skipInterimReplies } from "./interim-replies.js";

type Controller = Dispatcher.DispatchController;

/** One request and what came of it. */
export interface Exchange {
  /** From writing the request to the reply's last byte, on the fair clock. */
  elapsedMs: number;
  /** 0 if no reply began. */
  status: number;
  headers: Record<string, string | string[] | undefined>;
  body: Buffer;
  /** Why the reply is not whole. */
  problem: "timeout" | "too-large" | NodeJS.ErrnoException | undefined;
}

/** How much longer a bot may take to accept connections in one game before its clock is charged. */
export interface Connecting {
  freeMs: number;
  /** The bot has seen this position already, so no connecting is free. */
  isAgain?: boolean;
  /** Called when a request is written, and its clock is running. */
  onClock?: (() => void) | undefined;
}

/** This much of each connecting is always free, so that a distant server may close its socket after every move. */
const FREE_EACH_MS = 500;

const NO_HEADERS = {};
const NO_BODY = Buffer.alloc(0);

/** One kept-alive socket to a bot, reopened as needed, that carries one timed request at a time. */
export class Connection implements Dispatcher.DispatchHandler, Deadline {
  dueAt = Infinity;
  /** Whether the last request was written at all. */
  written = false;
  /** The address that the last request went to. */
  address: string | undefined;
  private readonly openClient: () => Client;
  private client: Client;
  private needsNewClient = false;
  private socket: Socket | undefined;
  private expectReply: (() => void) | undefined;
  private repliesOnSocket = 0;
  private repliesBefore = 0;
  private bytesBefore = 0;
  private controller: Controller | undefined;
  private settle: (exchange: Exchange) => void = () => {};
  private limitMs = 0;
  private connecting: Connecting | undefined;
  private postedAt = 0;
  private startedAt = 0;
  private status = 0;
  private headers: Exchange["headers"] = NO_HEADERS;
  private chunks: Buffer[] = [];
  private bytes = 0;
  private cutOff: "timeout" | "too-large" | undefined;

  constructor(
    origin: string,
    connector: Connector,
    private readonly mayWrite?: () => boolean,
  ) {
    this.openClient = () =>
      new Client(origin, {
        // undici's own timeouts are checked only twice a second, and would charge the bot for the referee's stalls.
        headersTimeout: 0,
        bodyTimeout: 0,
        connect: (options, callback) => {
          this.repliesOnSocket = 0;
          connector(options, (...result) => {
            // undici passes socket errors on to a request in flight. At other times they do not matter.
            this.socket = result[1]?.on("error", () => {});
            this.expectReply = this.socket && skipInterimReplies(this.socket);
            this.address = this.socket?.remoteAddress;
            callback(...result);
          });
        },
      });
    this.client = this.openClient();
  }

  /** Whether the last request failed on a socket that had served before, with no byte of a reply. */
  get wasStale(): boolean {
    return this.repliesOnSocket > 0 && (!this.written || this.socket?.bytesRead === this.bytesBefore);
  }

  /** Whether the last request was written to a socket that had served before. */
  get wasReused(): boolean {
    return this.written && this.repliesBefore > 0;
  }

  /** Makes the next request open a new socket. */
  renew(): void {
    this.needsNewClient = true;
  }

  post(
    path: string,
    headers: Record<string, string>,
    body: Buffer | string,
    limitMs: number,
    connecting?: Connecting,
  ): Promise<Exchange> {
    if (this.needsNewClient && !this.client.destroyed) {
      void this.client.destroy();
      this.client = this.openClient();
    }
    return new Promise((settle) => {
      this.settle = settle;
      this.limitMs = limitMs;
      this.written = false;
      this.status = 0;
      this.headers = NO_HEADERS;
      this.bytes = 0;
      this.chunks = [];
      this.cutOff = undefined;
      this.connecting = connecting;
      fairClock.watch(this);
      this.postedAt = fairClock.now();
      this.client.dispatch({ method: "POST", path, headers, body, blocking: false }, this);
    });
  }

  close(): Promise<void> {
    return this.client.destroy();
  }

  /** undici calls this just before the write, so connecting is off the clock while the game has free time left. */
  onRequestStart(controller: Controller): void {
    this.controller = controller;
    this.expectReply?.();
    this.repliesBefore = this.repliesOnSocket;
    this.written = true;
    this.bytesBefore = this.socket?.bytesRead ?? 0;
    const { connecting } = this;
    const now = fairClock.now();
    this.startedAt = now;
    const slowMs = now - this.postedAt - (connecting?.isAgain ? 0 : FREE_EACH_MS);
    if (connecting && slowMs > 0) {
      this.startedAt -= Math.max(0, slowMs - connecting.freeMs);
      connecting.freeMs = Math.max(0, connecting.freeMs - slowMs);
    }
    this.dueAt = this.startedAt + this.limitMs;
    if (this.mayWrite?.() === false) controller.abort(new Error("The referee has stopped."));
    else if (this.startedAt < now && this.dueAt <= now) this.cut("timeout");
    else connecting?.onClock?.();
  }

  onResponseStart(_: Controller, status: number, headers: Exchange["headers"]): void {
    if (status < 200) return;
    this.status = status;
    this.headers = headers;
  }

  onResponseData(_: Controller, chunk: Buffer): void {
    this.chunks.push(chunk);
    this.bytes += chunk.length;
    if (this.bytes > MAX_REPLY_BYTES) this.cut("too-large");
  }

  onResponseEnd(): void {
    this.repliesOnSocket++;
    this.finish(undefined);
  }

  onResponseError(_: Controller, error: Error): void {
    this.finish(this.cutOff ?? error);
  }

  expire(): void {
    this.cut("timeout");
  }

  private cut(reason: "timeout" | "too-large"): void {
    this.cutOff = reason;
    this.controller?.abort(new Error(reason));
  }

  private finish(problem: Exchange["problem"]): void {
    const { chunks, status, headers } = this;
    const elapsedMs = this.written ? fairClock.now() - this.startedAt : 0;
    // After a certificate for the wrong name, an undici client never writes again.
    this.needsNewClient = !this.written;
    this.dueAt = Infinity;
    fairClock.unwatch(this);
    this.settle({
      elapsedMs,
      status,
      headers,
      body: chunks.length > 1 ? Buffer.concat(chunks) : (chunks[0] ?? NO_BODY),
      problem,
    });
  }
}
