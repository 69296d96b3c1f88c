import type { Hono } from "hono";

export interface ListenOptions {
  /** Default 8000; 0 picks a free port. */
  port?: number | undefined;
  /** Default 127.0.0.1, which only this machine can reach. */
  host?: string | undefined;
}

export interface ListeningBot {
  /** The address to give the referee, such as `http://127.0.0.1:8000`. */
  url: string;
  /** Stops listening and drops every connection. */
  close(): Promise<void>;
}

export const DEFAULT_BOT_ADDRESS = { port: 8000, host: "127.0.0.1" } as const;

/** Longer than any opponent thinks, so that the referee is the one who closes an idle connection. */
const KEEP_ALIVE_MS = 10 * 60_000;

/**
 * Serves a bot on Node. Rejects if the address cannot be used. In a program that c4arena runs, it answers lines on
 * stdin and stdout instead, and `url` is `stdio:`.
 *
 * @example
 * const { url } = await listen(createBot((request) => request.legalMoves[0]), { port: 8000 });
 */
export async function listen(bot: Pick<Hono, "fetch">, options: ListenOptions = {}): Promise<ListeningBot> {
  if (process.env.C4ARENA_STDIO === "1") return (await import("./answer-lines.js")).answerLines(bot);
  const port = options.port ?? DEFAULT_BOT_ADDRESS.port;
  // Node would take an empty host, as from an empty variable, to mean every address.
  const host = options.host || DEFAULT_BOT_ADDRESS.host;
  // Imported here, so that the kit also loads where there is no Node.
  const [{ getRequestListener }, { createServer }] = await Promise.all([
    import("@hono/node-server"),
    import("node:http"),
  ]);
  const server = createServer({ keepAliveTimeout: KEEP_ALIVE_MS }, getRequestListener(bot.fetch));
  await new Promise<void>((resolve, reject) => server.on("error", reject).listen(port, host, resolve));
  const address = server.address() as { port: number };
  return {
    url: `http://${host.includes(":") ? `[${host}]` : host}:${address.port}`,
    close: () =>
      new Promise((resolve) => {
        server.close(() => resolve());
        server.closeAllConnections();
      }),
  };
}
