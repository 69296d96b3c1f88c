import { setTimeout as sleep } from "node:timers/promises";
import type { Context, MiddlewareHandler } from "hono";
import { ARENA_LIMITS } from "../../protocol/arena-limits.js";
import type { Arena } from "../arena/arena.js";
import type { Caps } from "../arena/caps.js";
import { Refusal } from "../arena/refusal.js";
import { FairQueue } from "../shares/fair-queue.js";
import { Pace } from "../shares/pace.js";
import { Pool } from "../shares/pool.js";
import type { ServerEnv } from "./env.js";
import { responseEnd } from "./response-end.js";
import { STALLED_READER_MS } from "./send-stream.js";
import { isUpgrade } from "./upgrades.js";

/** A body or a reply up to this size needs no share of the memory, since the number of requests bounds them. */
const SMALL_BYTES = 32 * 1024;
/** How many replies are made at once, in all and for one client. Their size is known only when they are made. */
const MAKING = { all: 16, each: 4 };
/** About how long the referee's thread works on the simplest request. */
const REQUEST_WORK_MS = 0.3;

const WHAT = { requests: "open requests", memory: "memory for requests" };

/** A plain assignment would merge the two replies, so that a refusal could get the encoding of the page it replaces. */
function replaceReply(context: Context<ServerEnv>, reply: Response): void {
  context.res = undefined;
  context.res = reply;
}

/** Shares the open requests, the memory that they hold and the time that their replies take among the clients. */
export class RequestShares {
  private readonly pools = {
    requests: new Pool(ARENA_LIMITS.requests),
    memory: new Pool(ARENA_LIMITS.requestMemoryBytes),
  };
  private readonly making = new FairQueue(MAKING.all, { lanesEach: MAKING.each });
  private readonly pace = new Pace();
  private readonly caps: Caps;

  constructor({ caps, engine }: Pick<Arena, "caps" | "engine">) {
    this.caps = caps;
    engine.on("stored", () => this.pace.notice(undefined));
  }

  /** For every request. */
  readonly request: MiddlewareHandler<ServerEnv> = (context, next) =>
    this.hold(context, "requests", 1, async () => {
      const account = { client: context.var.client, rated: false };
      const waitMs = this.pace.charge(account, REQUEST_WORK_MS);
      if (waitMs >= 1) await sleep(waitMs);
      const { method, headers } = context.env.incoming;
      if (method === "GET" || method === "HEAD") {
        return this.making.run(account, async () => {
          await next();
          await this.holdReply(context);
        });
      }
      const bytes = headers["transfer-encoding"] ? Infinity : Number(headers["content-length"] ?? 0);
      const handle = (): Promise<void> => next().then(() => this.holdReply(context));
      return bytes > SMALL_BYTES
        ? this.hold(context, "memory", Math.min(bytes, ARENA_LIMITS.bodyBytes), handle)
        : handle();
    });

  /** For a route whose requests hold about this much for as long as they last. */
  holding(bytes: number): MiddlewareHandler<ServerEnv> {
    return (context, next) => this.hold(context, "memory", bytes, next);
  }

  /** Takes an amount until the response has ended, which for a stream is long after its handler has. */
  private hold(
    context: Context<ServerEnv>,
    cap: keyof typeof WHAT,
    amount: number,
    work: () => Promise<void>,
    mayRefuse = true,
  ): Promise<void> {
    const { client, caller } = context.var;
    const pool = this.pools[cap];
    if (caller?.role === "admin") return work();
    if (mayRefuse && !pool.allows(client)) {
      this.caps.bite(cap, { client });
      context.header("Retry-After", "10");
      throw new Refusal(
        429,
        `Your address has its share of this arena's ${WHAT[cap]}. Read or close some, and try again.`,
      );
    }
    pool.take(client, amount);
    const ended = responseEnd(context.env);
    // A client that hangs up does not stop the work that it started, so that must have ended too.
    const handled = work();
    void Promise.allSettled([handled, ended]).then(() => pool.take(client, -amount));
    return handled;
  }

  /** A large reply is held in memory until it has been read, so it is sent only within the client's share. */
  private async holdReply(context: Context<ServerEnv>): Promise<void> {
    const { outgoing } = context.env;
    const reply = context.res;
    const { status, headers } = reply;
    if (outgoing.headersSent || isUpgrade(context.env) || status !== 200) return;
    const body = headers.has("content-length") ? undefined : new Uint8Array(await reply.arrayBuffer());
    const bytes = body?.length ?? Number(headers.get("content-length"));
    replaceReply(context, new Response());
    if (bytes > SMALL_BYTES) {
      // A request that may have changed something always gets its reply.
      await this.hold(context, "memory", bytes, async () => {}, context.req.method === "GET");
      outgoing.setTimeout(STALLED_READER_MS, () => outgoing.destroy());
    }
    replaceReply(context, body ? new Response(body, { status, headers }) : reply);
  }
}
