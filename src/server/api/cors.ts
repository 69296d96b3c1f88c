import type { MiddlewareHandler } from "hono";
import type { ServerEnv } from "../env.js";

const ANY_ORIGIN = ["Access-Control-Allow-Origin", "*"] as const;

/**
 * Lets any site's scripts read a public answer. With `*`, a browser sends no credentials, and an answer to a token gets
 * no header at all. It is set on the socket's response, since streams are written straight to that.
 */
export const readableAnywhere: MiddlewareHandler<ServerEnv> = (context, next) => {
  if (!/^bearer /i.test(context.req.header("authorization") ?? "")) context.env.outgoing.setHeader(...ANY_ORIGIN);
  return next();
};

/** Allows the GET that a browser asks about first, as it does when a script sets a header. It allows no token. */
export const preflight: MiddlewareHandler<ServerEnv> = async (context, next) => {
  const isAsked = context.req.method === "OPTIONS" && context.req.header("access-control-request-method") === "GET";
  if (!isAsked) return next();
  context.header(...ANY_ORIGIN);
  return context.body(null, 204, {
    "Access-Control-Allow-Methods": "GET, HEAD",
    "Access-Control-Allow-Headers": "Content-Type, Cache-Control, Last-Event-ID",
    "Access-Control-Max-Age": "86400",
  });
};
