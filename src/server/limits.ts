import type { MiddlewareHandler } from "hono";
import { bodyLimit } from "hono/body-limit";
import { rateLimiter } from "hono-rate-limiter";
import { ARENA_LIMITS } from "../../protocol/arena-limits.js";
import { Refusal } from "../arena/refusal.js";
import type { ServerEnv } from "./env.js";
import { responseEnd } from "./response-end.js";

type Middleware = MiddlewareHandler<ServerEnv>;

const HOUR_MS = 3_600_000;

/** Counts a request until its response has ended, which for a stream is long after its handler has. */
export function atOnce(what: string, { perClient, total }: { perClient: number; total: number }): Middleware {
  const open = new Map<string, number>();
  let all = 0;
  return async (context, next) => {
    const { client, caller } = context.var;
    const mine = open.get(client) ?? 0;
    if (caller?.role !== "admin" && (mine >= perClient || all >= total)) {
      context.header("Retry-After", "10");
      const limit = mine >= perClient ? `One client may have ${perClient}` : `This arena serves ${total}`;
      throw new Refusal(429, `${limit} ${what} at once. Try again shortly.`);
    }
    open.set(client, mine + 1);
    all++;
    const ended = responseEnd(context.env);
    // A client that hangs up does not stop the work that it started, so that must have ended too.
    const handled = next();
    void Promise.allSettled([handled, ended]).then(() => {
      all--;
      const left = (open.get(client) ?? 1) - 1;
      if (left > 0) open.set(client, left);
      else open.delete(client);
    });
    await handled;
  };
}

/** The admin is not counted. With `onlySuccesses`, neither is a refused request. */
export const perClient = (what: string, limit: number, windowMs: number, onlySuccesses = false): Middleware =>
  rateLimiter<ServerEnv>({
    limit,
    windowMs,
    skipFailedRequests: onlySuccesses,
    keyGenerator: (context) => context.var.client,
    skip: (context) => context.var.caller.role === "admin",
    handler: () => {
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
export function createLimits() {
  const { atOnce: open, perClient: rates } = ARENA_LIMITS;
  const practice = [
    perClient("submissions and changes an hour", rates.practicesPerHour, HOUR_MS),
    atOnce("submissions and changes", open.practices),
  ];
  return {
    request: atOnce("requests", open.requests),
    change: practice,
    submit: [...practice, perClient("new bots a day", rates.botsPerDay, 24 * HOUR_MS, true)],
    tournament: [perClient("tournament requests an hour", rates.tournamentsPerHour, HOUR_MS)],
    download: [atOnce("downloads", open.downloads)],
    events: [atOnce("event streams", open.eventStreams)],
    signIn: [perClient("sign-ins an hour", rates.signInsPerHour, HOUR_MS)],
    paste: [perClient("pastes an hour", rates.pastesPerHour, HOUR_MS), atOnce("pastes", open.pastes)],
    analysis: [perClient("analyses an hour", rates.analysesPerHour, HOUR_MS), atOnce("analyses", open.analyses)],
    houseMove: [
      perClient("moves against house bots an hour", rates.houseMovesPerHour, HOUR_MS),
      atOnce("moves against house bots", open.houseMoves),
    ],
  };
}

export type Limits = ReturnType<typeof createLimits>;
