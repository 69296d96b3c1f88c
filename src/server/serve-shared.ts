import { type RequestListener, STATUS_CODES } from "node:http";
import { getRequestListener } from "@hono/node-server";
import type { Arena } from "../arena/arena.js";
import { type LeaderOptions, lead } from "../cluster/leader.js";
import { describeDatabase } from "../store/postgres/connect.js";
import { createApp } from "./app.js";
import { listen, type ServeOptions } from "./serve.js";

export interface SharedOptions extends ServeOptions, Omit<LeaderOptions, "onState"> {
  /** This process has taken the lead, for the first time or again. */
  onOpen(address: string, arena: Arena): void;
  onStandby(address: string): void;
}

const DETAILS = {
  starting: "The arena is starting. Try again shortly.",
  stopping: "The arena is stopping. Try again shortly.",
  standby: "This server is standing by, and another one leads the arena. Try again shortly.",
  unreachable: "The arena cannot reach its database. Try again shortly.",
};

/** A standby is healthy, or a rolling deploy would never stop the leader that it waits for. */
const waiting =
  (why: keyof typeof DETAILS): RequestListener =>
  (request, response) => {
    if (why === "standby" && request.url?.split("?")[0] === "/healthz") {
      response.writeHead(200, { "Content-Type": "application/json" }).end(JSON.stringify({ status: why }));
      return;
    }
    response
      .writeHead(503, { "Content-Type": "application/problem+json", "Retry-After": 1 })
      .end(JSON.stringify({ type: "about:blank", title: STATUS_CODES[503], status: 503, detail: DETAILS[why] }));
  };

/** Serves the arena in a PostgreSQL database until the signal aborts. It listens whether or not it leads. */
export async function serveShared(options: SharedOptions): Promise<void> {
  const { log, onOpen, onStandby } = options;
  const database = describeDatabase(options.url);
  let answer = waiting("starting");
  let isOpen = false;
  const { server, url } = await listen((request, response) => answer(request, response), options);
  try {
    await lead({
      ...options,
      onState(state) {
        // Event streams belong to one term. Cut off, their readers reconnect.
        if (isOpen) setTimeout(() => isOpen || server.closeAllConnections(), 100).unref();
        isOpen = typeof state !== "string";
        if (typeof state === "string") {
          answer = waiting(state);
          if (state === "standby") onStandby(url);
          return;
        }
        answer = getRequestListener(createApp(state, options).fetch);
        log.info(`Leading the arena in ${database}.`);
        onOpen(url, state);
      },
    });
  } finally {
    server.close();
    server.closeAllConnections();
  }
}
