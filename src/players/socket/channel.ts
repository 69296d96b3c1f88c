import { randomInt } from "node:crypto";
import { EventEmitter, once } from "node:events";
import type { Evidence } from "../../../protocol/evidence.js";
import { CLOSE } from "../../../protocol/frames.js";
import { type Deadline, fairClock } from "../../referee/fair-clock.js";
import type { Link } from "./link.js";

/** A practice request waits this long after a drop, or after the arena's start, for the bot to come back. */
const COMEBACK_MS = 15_000;
/** A socket that has been quiet for this long may have died unnoticed, as when a laptop's lid is closed. */
const QUIET_MS = 1000;
const PONG_MS = 3000;

/** How a request ended. `text` is the frame that answered it, or else the last one that answered nothing. */
export interface Exchange {
  frame?: Record<string, unknown>;
  problem?: "late" | "dropped" | "not-json" | "too-large";
  text?: string | undefined;
  elapsedMs: number;
}

interface OpenRequest extends Deadline {
  frame: string;
  stray?: string;
  end(outcome: Omit<Exchange, "elapsedMs">): void;
}

/** The way to one bot that connects. It outlasts the bot's sockets, and so do the requests that are open on it. */
export class Channel extends EventEmitter<{ attached: []; status: [] }> {
  link: Link | undefined;
  /** Whether the bot has given a valid reply on its present socket. */
  hasAnswered = false;
  /** Why its last practice request on that socket failed. */
  failure: Evidence | undefined;
  private isLeaving = false;
  /** How many players are in a game with the bot. */
  private players = 0;
  private whenIdle = (): void => {};
  private readonly open = new Map<number, OpenRequest>();
  /** Ids start anywhere, so that a reply which was meant for the arena before its restart fits no request. */
  private lastId = randomInt(2 ** 30);

  constructor(
    readonly address: string,
    private awaySince: number,
  ) {
    super();
    this.setMaxListeners(0);
  }

  /** Takes a new socket, once the old one has been closed, and sends it the open requests. */
  attach(link: Link): void {
    this.link = link;
    this.isLeaving = false;
    link.isThinking = () => this.open.size > 0;
    link.on("frame", (text) => this.receive(text));
    link.on("tooLarge", () => this.unreadable("too-large"));
    link.on("closed", () => {
      this.link = undefined;
      this.failure = undefined;
      this.hasAnswered = false;
      this.awaySince = this.isLeaving ? -Infinity : performance.now();
      this.emit("status");
    });
    for (const { frame } of this.open.values()) link.send(frame);
    this.emit("attached");
  }

  /** Starts no more games, and closes the socket once those in play have ended. */
  leave(code: number = CLOSE.left, reason = "The bot's games have ended."): void {
    this.isLeaving = true;
    const { link } = this;
    this.whenIdle = () => link?.close(code, reason);
    if (this.players === 0) this.whenIdle();
  }

  /** Counts a player that is in a game, until the returned function is called. */
  hold(): () => void {
    this.players++;
    return () => {
      if (--this.players === 0) this.whenIdle();
    };
  }

  /** Records how the bot did on a request: with no evidence, it gave a valid reply. */
  judge(failure?: Evidence): void {
    if (!this.link || this.hasAnswered) return;
    this.hasAnswered = !failure;
    this.failure = failure;
    this.emit("status");
  }

  /** Whether the bot is connected, if need be after a wait for one that has only just gone. */
  async comesBack(limitMs: number, signal: AbortSignal): Promise<boolean> {
    const waitMs = Math.min(limitMs, this.awaySince + COMEBACK_MS - performance.now());
    if (!this.link && waitMs > 0) await within(waitMs, this, "attached", signal);
    return this.link !== undefined && !this.isLeaving;
  }

  /** Whether the bot is there to start a game. */
  async isPresent(signal: AbortSignal): Promise<boolean> {
    const { link } = this;
    if (link && this.open.size === 0 && performance.now() - link.heardAt > QUIET_MS) {
      link.ping();
      if (!(await within(PONG_MS, link, "heard", signal))) return false;
    }
    return this.link !== undefined && !this.isLeaving;
  }

  /** The clock starts now, and runs whether or not there is a socket. `stop` ends the request early. */
  ask(request: string, limitMs: number): { exchange: Promise<Exchange>; stop(): void } {
    const id = ++this.lastId;
    let resolve: (exchange: Exchange) => void;
    const exchange = new Promise<Exchange>((settle) => {
      resolve = settle;
    });
    const open: OpenRequest = {
      frame: `{"id":${id},"request":${request}}`,
      dueAt: Infinity,
      expire: () => open.end({ problem: this.link ? "late" : "dropped", text: open.stray }),
      end: (outcome) => {
        this.open.delete(id);
        fairClock.unwatch(open);
        resolve({ ...outcome, elapsedMs: fairClock.now() - sentAt });
      },
    };
    this.open.set(id, open);
    fairClock.watch(open);
    const sentAt = fairClock.now();
    open.dueAt = sentAt + limitMs;
    this.link?.send(open.frame);
    return { exchange, stop: open.expire };
  }

  private receive(text: string): void {
    let frame: Record<string, unknown> | null;
    try {
      frame = JSON.parse(text);
    } catch {
      this.unreadable("not-json", text);
      return;
    }
    const open = this.open.get(frame?.id as number);
    if (frame && open) open.end({ frame, text });
    else if (frame?.leave === true) this.leave();
    // A frame with the id of a request that has ended is only late.
    else if (typeof frame?.id !== "number") for (const each of this.open.values()) each.stray = text;
  }

  /** A frame whose id cannot be read is taken for a reply only if there is no doubt which request it answers. */
  private unreadable(problem: "not-json" | "too-large", text?: string): void {
    for (const open of this.open.values()) {
      if (this.open.size === 1) open.end({ problem, text });
      else open.stray = text;
    }
  }
}

/** Whether an event comes in time. */
async function within(ms: number, emitter: Channel | Link, event: string, stopping: AbortSignal): Promise<boolean> {
  const over = new AbortController();
  const timer = setTimeout(() => over.abort(), ms);
  stopping.addEventListener("abort", () => over.abort(), { signal: over.signal });
  const came = await once(emitter, event, { signal: over.signal }).then(Boolean, () => false);
  clearTimeout(timer);
  over.abort();
  stopping.throwIfAborted();
  return came;
}

/** The channels of one arena, by address. Every `Players` in its process shares them. */
export class Channels {
  private readonly all = new Map<string, Channel>();
  private readonly openedAt = performance.now();

  at(address: string): Channel {
    const channel = this.all.get(address) ?? new Channel(address, this.openedAt);
    this.all.set(address, channel);
    return channel;
  }
}
