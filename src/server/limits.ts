import type { MiddlewareHandler } from "hono";
import { bodyLimit } from "hono/body-limit";
import { rateLimiter } from "hono-rate-limiter";
import { ARENA_LIMITS } from "../../protocol/arena-limits.js";
import type { Arena } from "../arena/arena.js";
import type { Caps } from "../arena/caps.js";
import { Refusal } from "../arena/refusal.js";
import type { ServerEnv } from "./env.js";
import { RequestShares } from "./request-shares.js";

type Middleware = MiddlewareHandler<ServerEnv>;

const HOUR_MS = 3_600_000;
/** What a download, a paste, an analysis or a move against a house bot is taken to hold while it lasts. */
const JOB_BYTES = 2 ** 20;
const EVENT_STREAM_BYTES = 2 ** 18;

/** The admin is not counted. With `onlySuccesses`, neither is a refused request. */
const perClient = (caps: Caps, what: string, limit: number, windowMs: number, onlySuccesses = false): Middleware =>
  rateLimiter<ServerEnv>({
    limit,
    windowMs,
    skipFailedRequests: onlySuccesses,
    keyGenerator: (context) => context.var.client,
    skip: (context) => context.var.caller.role === "admin",
    handler: (context) => {
      caps.bite("rate", { client: context.var.client });
      throw new Refusal(429, `One client may make ${limit} ${what}. Try again later.`);
    },
  });

const tooLarge = (): Refusal => new Refusal(413, `A request's body is at most ${ARENA_LIMITS.bodyBytes / 1024} KiB.`);

const boundedStream: Middleware = bodyLimit({
  maxSize: ARENA_LIMITS.bodyBytes,
  onError: (context) => {
    // The rest of the body stays unread, so the connection cannot carry another request.
    context.header("Connection", "close");
    throw tooLarge();
  },
});

/** A body with a Content-Length is refused without being read. Node then discards it, so its sender gets the answer. */
export const boundedBody: Middleware = (context, next) => {
  if (context.req.method !== "POST" && context.req.method !== "PATCH") return next();
  const length = context.req.header("content-length");
  if (Number(length) > ARENA_LIMITS.bodyBytes) throw tooLarge();
  return length === undefined ? boundedStream(context, next) : next();
};

/** The limits of one server. The API and the pages share them, so neither is a way round the other. */
export function createLimits(arena: Arena) {
  const { caps } = arena;
  const rates = ARENA_LIMITS.perClient;
  const shares = new RequestShares(arena);
  const practice = perClient(caps, "submissions and changes an hour", rates.practicesPerHour, HOUR_MS);
  return {
    request: shares.request,
    change: [practice],
    submit: [practice, perClient(caps, "new bots a day", rates.botsPerDay, 24 * HOUR_MS, true)],
    tournament: [perClient(caps, "tournament requests an hour", rates.tournamentsPerHour, HOUR_MS)],
    signIn: [perClient(caps, "sign-ins an hour", rates.signInsPerHour, HOUR_MS)],
    events: [shares.holding(EVENT_STREAM_BYTES)],
    job: [shares.holding(JOB_BYTES)],
  };
}

export type Limits = ReturnType<typeof createLimits>;
