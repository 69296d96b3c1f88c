import { pipeline, type Readable } from "node:stream";
import { RESPONSE_ALREADY_SENT } from "@hono/node-server/utils/response";
import type { Context } from "hono";
import type { ServerEnv } from "./env.js";
import { responseEnd } from "./response-end.js";

/** A reader that takes nothing for this long is cut off, which frees its place. */
const STALLED_READER_MS = 60_000;

/** Sends a stream as fast as its reader takes it. If the source fails the connection breaks, so no cut file looks whole. */
export function sendStream(context: Context<ServerEnv>, source: Readable, headers: Record<string, string>): Response {
  if (context.env.incoming.method === "HEAD") {
    source.destroy();
    return context.body(null, 200, headers);
  }
  const { outgoing } = context.env;
  outgoing.writeHead(200, { ...headers, "X-Content-Type-Options": "nosniff" });
  outgoing.flushHeaders();
  outgoing.setTimeout(STALLED_READER_MS, () => outgoing.destroy());
  pipeline(source, outgoing, () => {});
  void responseEnd(context.env).then(() => source.destroy());
  return RESPONSE_ALREADY_SENT;
}
