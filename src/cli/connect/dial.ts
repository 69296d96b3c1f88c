import type { IncomingMessage } from "node:http";
import { json } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { WebSocket } from "ws";
import { CLOSE, HEARTBEAT_MS } from "../../../protocol/frames.js";
import { ApiError } from "../../client/index.js";
import { tunnelTo } from "../arena-client.js";

const HANDSHAKE_MS = 10_000;
const SILENT_BEATS = 2;
/** A clock may be running after a drop, so the first tries come quickly. Later pauses are a tenth of the outage. */
const PAUSE = { shortestMs: 100, longestMs: 5000, share: 0.1 };
/** An outage has ended when a socket has stayed open for this long. */
const STEADY_MS = 2000;
const MAX_ARENA_FRAME_BYTES = 1024 * 1024;

export interface Dialling {
  server: string;
  name: string;
  token: string;
  /** No new socket is opened once this has aborted. */
  signal: AbortSignal;
  onOpen(socket: WebSocket): void;
  /** The socket has closed or would not open, and it will be tried again. */
  onDrop(cause: string): void;
}

/** A refusal by the arena itself is final, unless it says to try later. Any other answer may be a proxy's. */
async function refusalIn(response: IncomingMessage): Promise<ApiError | string> {
  const { statusCode = 0, headers } = response;
  const isArena = headers["content-type"]?.startsWith("application/problem+json");
  const detail = isArena && ((await json(response).catch(() => {})) as { detail?: string } | undefined)?.detail;
  if (!detail) return `The answer had status ${statusCode}.`;
  return statusCode < 500 && statusCode !== 429 ? new ApiError(detail, statusCode) : detail;
}

function keepAlive(socket: WebSocket): void {
  let silentBeats = 0;
  const heartbeat = setInterval(
    () => (++silentBeats > SILENT_BEATS ? socket.terminate() : socket.ping()),
    HEARTBEAT_MS / 2,
  );
  const hear = (): void => {
    silentBeats = 0;
  };
  socket
    .on("pong", hear)
    .on("message", hear)
    .on("close", () => clearInterval(heartbeat));
}

/** Holds one socket until it closes. Returns why it did, and for how long it was open. */
async function hold(
  url: URL,
  { token, signal, onOpen }: Dialling,
): Promise<{ cause: ApiError | string; openMs: number }> {
  const socket = new WebSocket(url, {
    headers: { authorization: `Bearer ${token}` },
    agent: await tunnelTo(url),
    handshakeTimeout: HANDSHAKE_MS,
    maxPayload: MAX_ARENA_FRAME_BYTES,
    perMessageDeflate: false,
  });
  const giveUp = (): unknown => socket.readyState === WebSocket.CONNECTING && socket.terminate();
  signal.addEventListener("abort", giveUp);
  let cause: ApiError | string | undefined;
  let openedAt: number | undefined;
  return new Promise((resolve) => {
    socket
      .on("open", () => {
        openedAt = performance.now();
        keepAlive(socket);
        onOpen(socket);
      })
      .on("unexpected-response", async (_, response) => {
        cause = await refusalIn(response);
        socket.terminate();
      })
      .on("error", ({ code, message }: NodeJS.ErrnoException) => {
        cause ??= `The connection failed (${code ?? message}).`;
      })
      .on("close", (code, bytes) => {
        signal.removeEventListener("abort", giveUp);
        const reason = String(bytes) || "The connection broke.";
        cause ??= code >= CLOSE.replaced ? new ApiError(reason) : reason;
        resolve({ cause, openMs: openedAt === undefined ? 0 : performance.now() - openedAt });
      });
  });
}

/** Keeps a socket to the arena open until the signal has aborted and the socket has closed. Throws if it is refused. */
export async function stayConnected(dialling: Dialling): Promise<void> {
  const { server, name, signal, onDrop } = dialling;
  const url = new URL(`${server.trim().replace(/\/+$/, "")}/api/v1/bots/${encodeURIComponent(name)}/socket?news=1`);
  let downSince = performance.now();
  while (!signal.aborted) {
    const { cause, openMs } = await hold(new URL(url), dialling);
    if (signal.aborted) return;
    if (cause instanceof ApiError) throw cause;
    onDrop(cause);
    if (openMs > STEADY_MS) downSince = performance.now();
    const pauseMs = Math.min(PAUSE.longestMs, PAUSE.shortestMs + PAUSE.share * (performance.now() - downSince));
    // Chance spreads out the bots that were all cut off together.
    await sleep(pauseMs * (0.5 + Math.random() / 2), undefined, { signal }).catch(() => {});
  }
}
