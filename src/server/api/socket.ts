import { RESPONSE_ALREADY_SENT } from "@hono/node-server/utils/response";
import type { OpenAPIHono } from "@hono/zod-openapi";
import { rateLimiter } from "hono-rate-limiter";
import { z } from "zod";
import { ARENA_LIMITS } from "../../../protocol/arena-limits.js";
import type { Arena } from "../../arena/arena.js";
import { Refusal } from "../../arena/refusal.js";
import type { ServerEnv } from "../env.js";
import { isUpgrade, openWebSocket } from "../upgrades.js";
import { PROBLEM } from "./route.js";

/** Counted by bot, so that a class behind one address can reconnect all at once. */
const reconnections = () =>
  rateLimiter<ServerEnv>({
    limit: ARENA_LIMITS.connectionsPerMinute,
    windowMs: 60_000,
    keyGenerator: ({ var: { caller } }) => (caller.role === "owner" ? String(caller.botId) : ""),
    skip: (context) => context.var.caller.role !== "owner",
    handler: () => {
      throw new Refusal(
        429,
        `A bot may connect ${ARENA_LIMITS.connectionsPerMinute} times a minute. Try again shortly.`,
      );
    },
  });

export function socketRoute(api: OpenAPIHono<ServerEnv>, { connections }: Arena): void {
  api.openAPIRegistry.registerPath({
    method: "get",
    path: "/bots/{name}/socket",
    operationId: "connectBot",
    tags: ["Bots"],
    summary: "Connect a bot that has no URL",
    description:
      'Opens a WebSocket, in place of any that the bot has. The arena sends {"id":7,"request":{…}} and takes {"id":7,"reply":{…}}.',
    security: [{ token: [] }],
    request: {
      params: z.object({ name: z.string() }),
      query: z.object({ news: z.string().optional().describe("With 1, the bot is also told its results and rating.") }),
    },
    responses: { 101: { description: "The socket is open." }, default: PROBLEM },
  });
  api.get("/bots/:name/socket", reconnections(), (context) => {
    const { caller, client } = context.var;
    const accept = connections.admit(caller, context.req.param("name"), client, context.req.query("news") === "1");
    if (!isUpgrade(context.env)) {
      context.header("Upgrade", "websocket");
      throw new Refusal(426, "This route opens a WebSocket. A proxy must pass on the Upgrade and Connection headers.");
    }
    openWebSocket(context.env, accept);
    return RESPONSE_ALREADY_SENT;
  });
}
