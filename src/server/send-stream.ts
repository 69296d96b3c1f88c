import { Readable } from "node:stream";
import type { HttpBindings } from "@hono/node-server";
import { RESPONSE_ALREADY_SENT } from "@hono/node-server/utils/response";
import type { Context } from "hono";
import type { ServerEnv } from "./env.js";
import { responseEnd } from "./response-end.js";

/** A reader that takes nothing for this long is cut off, which frees its place. */
const STALLED_READER_MS = 60_000;

type Source = AsyncIterable<Uint8Array | string>;

/** Unlike `pipeline`, this asks for a piece only once the last has left, so a source may use its memory again. */
async function pump(source: Source, env: HttpBindings): Promise<void> {
  const { outgoing } = env;
  let isOver = false;
  let resume = (): void => {};
  void responseEnd(env).then(() => {
    isOver = true;
    resume();
    // It may be waiting for something to send.
    if (source instanceof Readable) source.destroy();
  });
  // A source that gives up on its reader must not wait for a write that this reader is holding up.
  if (source instanceof Readable) source.once("close", () => resume());
  for await (const piece of source) {
    await new Promise<void>((written) => {
      resume = written;
      if (isOver) written();
      else outgoing.write(piece, () => written());
    });
    if (isOver) return;
  }
  outgoing.end();
}

/** Sends a stream as fast as its reader takes it. If the source fails the connection breaks, so no cut file looks whole. */
export function sendStream(
  context: Context<ServerEnv>,
  open: () => Source,
  headers: Record<string, string>,
  onFailure?: (error: unknown) => void,
): Response {
  if (context.env.incoming.method === "HEAD") return context.body(null, 200, headers);
  const { outgoing } = context.env;
  const source = open();
  if (source instanceof Readable) source.on("error", () => outgoing.destroy());
  outgoing.writeHead(200, { ...headers, "X-Content-Type-Options": "nosniff" });
  outgoing.flushHeaders();
  outgoing.setTimeout(STALLED_READER_MS, () => outgoing.destroy());
  pump(source, context.env).catch((error) => {
    outgoing.destroy();
    onFailure?.(error);
  });
  return RESPONSE_ALREADY_SENT;
}
