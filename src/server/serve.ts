import { once } from "node:events";
import { createServer, type RequestListener, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { getRequestListener } from "@hono/node-server";
import { type Arena, type ArenaOptions, openArena } from "../arena/arena.js";
import type { Store } from "../store/queries.js";
import { InputError } from "../support/errors.js";
import { type AppOptions, createApp } from "./app.js";
import { ArenaRequest, routeUpgrades } from "./upgrades.js";

export interface ServeOptions extends ArenaOptions, AppOptions {
  port: number;
  host: string;
}

export interface Serving {
  url: string;
  arena: Arena;
  /** Stops the arena and drops every connection. The store stays open. */
  close(): Promise<void>;
}

/** A client gets this long to send its request, so that a slow one cannot hold a connection for ever. */
const TIMEOUTS = {
  headersTimeout: 15_000,
  requestTimeout: 30_000,
  connectionsCheckingInterval: 5000,
  keepAliveTimeout: 65_000,
};
const MAX_CONNECTIONS = 10_000;

export async function listen(
  onRequest: RequestListener,
  { host, port, log }: ServeOptions,
): Promise<{ server: Server; url: string }> {
  // Node handles a socket's errors itself, but also emits them on the current request, which needs a listener.
  const onBroken = (err: Error): void => log.debug({ err }, "A client's connection broke.");
  const answer: RequestListener = (request, response) =>
    onRequest(request.on("error", onBroken), response.on("error", onBroken));
  const server = createServer({ ...TIMEOUTS, IncomingMessage: ArenaRequest }, answer);
  routeUpgrades(server, answer);
  server.maxConnections = MAX_CONNECTIONS;
  try {
    await once(server.listen(port, host), "listening");
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    throw new InputError(`Cannot listen on ${host}, port ${port} (${code}). Choose another --port or --host.`);
  }
  server.on("error", (err) => log.error({ err }, "A connection could not be accepted."));
  return { server, url: `http://${host.includes(":") ? `[${host}]` : host}:${(server.address() as AddressInfo).port}` };
}

export async function serve(store: Store, options: ServeOptions): Promise<Serving> {
  const arena = await openArena(store, options);
  const { server, url } = await listen(getRequestListener(createApp(arena, options).fetch), options).catch(
    async (error) => {
      await arena.stop();
      throw error;
    },
  );
  return {
    url,
    arena,
    async close() {
      server.close();
      await arena.stop();
      server.closeAllConnections();
    },
  };
}
