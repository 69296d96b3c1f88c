import type { ServerResponse } from "node:http";
import { pipeline, type Readable } from "node:stream";
import { RESPONSE_ALREADY_SENT } from "@hono/node-server/utils/response";
import type { Context } from "hono";
import type { ServerEnv } from "./env.js";
import { free } from "./free-bytes.js";
import { responseEnd } from "./response-end.js";

/** A reader that takes nothing for this long is cut off, which frees its place. */
export const STALLED_READER_MS = 60_000;

type Headers = Record<string, string>;

/** Sends the headers, and leaves the body to `send`. `ended` settles when the response is over or its reader has left. */
function respond(
  context: Context<ServerEnv>,
  headers: Headers,
  send: (outgoing: ServerResponse, ended: Promise<void>) => void,
): Response {
  if (context.env.incoming.method === "HEAD") return context.body(null, 200, headers);
  const { outgoing } = context.env;
  outgoing.writeHead(200, { ...headers, "X-Content-Type-Options": "nosniff" });
  outgoing.flushHeaders();
  outgoing.setTimeout(STALLED_READER_MS, () => outgoing.destroy());
  send(outgoing, responseEnd(context.env));
  return RESPONSE_ALREADY_SENT;
}

/** Sends a stream as fast as its reader takes it. Whichever of the two gives up ends the other. */
export const sendStream = (context: Context<ServerEnv>, open: () => Readable, headers: Headers): Response =>
  respond(context, headers, (outgoing, ended) => {
    const source = open();
    // `pipeline` alone would not notice a reader that leaves while its response is still queued behind another.
    void ended.then(() => source.destroy());
    pipeline(source, outgoing, () => {});
  });

type Pieces = AsyncIterable<Uint8Array<ArrayBuffer>>;

/** Each piece is made while the one before it is being sent. */
async function writePieces(pieces: Pieces, outgoing: ServerResponse, ended: Promise<void>): Promise<void> {
  let hasEnded = false;
  let onSent = (): void => {};
  let sent = Promise.resolve();
  // A write to a socket that has closed may never call back.
  void ended.then(() => {
    hasEnded = true;
    onSent();
  });
  for await (const piece of pieces) {
    await sent;
    if (hasEnded) return free(piece);
    sent = new Promise<void>((resolve) => {
      onSent = resolve;
      outgoing.write(piece, () => resolve());
    }).then(() => free(piece));
  }
  outgoing.end();
}

/** Sends a file in pieces, and empties each. If they fail, the connection is broken so that the reader knows. */
export const sendPieces = (
  context: Context<ServerEnv>,
  pieces: Pieces,
  headers: Headers,
  onFailure: (error: unknown) => void,
): Response =>
  respond(context, headers, (outgoing, ended) => {
    writePieces(pieces, outgoing, ended).catch((error) => {
      if (!outgoing.destroyed) onFailure(error);
      outgoing.destroy();
    });
  });
