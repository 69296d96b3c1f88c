import { pipeline, Readable } from "node:stream";
import { RESPONSE_ALREADY_SENT } from "@hono/node-server/utils/response";
import type { Context } from "hono";
import type { ServerEnv } from "./env.js";
import { freeWhenSent } from "./free-sent.js";
import { responseEnd } from "./response-end.js";

/** A reader that takes nothing for this long is cut off, which frees its place. */
export const STALLED_READER_MS = 60_000;

/**
 * Sends a stream as fast as its reader takes it. If the source fails, the connection is broken so that the reader knows.
 * An iterable gives its pieces away: each is emptied once it is sent.
 */
export function sendStream(
  context: Context<ServerEnv>,
  open: () => Readable | AsyncIterable<Uint8Array>,
  headers: Record<string, string>,
  onFailure?: (error: unknown) => void,
): Response {
  if (context.env.incoming.method === "HEAD") return context.body(null, 200, headers);
  const { outgoing } = context.env;
  const pieces = open();
  const source = pieces instanceof Readable ? pieces : Readable.from(pieces, { objectMode: false });
  outgoing.writeHead(200, { ...headers, "X-Content-Type-Options": "nosniff" });
  outgoing.flushHeaders();
  outgoing.setTimeout(STALLED_READER_MS, () => outgoing.destroy());
  // `pipeline` alone would not notice a reader that leaves while its response is still queued behind another.
  void responseEnd(context.env).then(() => source.destroy());
  pipeline(source, source === pieces ? outgoing : freeWhenSent(outgoing), (error) => {
    if (error && error.code !== "ERR_STREAM_PREMATURE_CLOSE") onFailure?.(error);
  });
  return RESPONSE_ALREADY_SENT;
}
