import * as api from "../../../protocol/api.js";
import type { Arena } from "../../arena/arena.js";
import type { Limits } from "../limits.js";
import type { AddRoute } from "./route.js";

export function botRoutes(route: AddRoute, { bots, views }: Arena, limits: Limits): void {
  const reply = [api.botSchema, "The bot."] as const;
  const change = { token: "needed", limits: limits.change, reply } as const;
  route(
    "POST /bots",
    {
      id: "submitBot",
      summary: "Submit a bot",
      description:
        "Sends its URL a practice request; a bot with no URL is offline until it connects. 409: the name or URL is in use. 422: the bot failed, with the evidence.",
      token: "optional",
      limits: limits.submit,
      body: api.submissionSchema,
      reply: [api.submittedSchema, "The bot, and its owner's token."],
      status: 201,
    },
    ({ caller, body, context }) => bots.submit(caller, body, context.req.raw.signal, context.var.client),
  );
  route(
    "GET /bots",
    {
      id: "listBots",
      summary: "List the bots, oldest first",
      token: "optional",
      query: api.pageQuerySchema,
      reply: [api.botPageSchema, "A page of bots."],
    },
    ({ caller, query }) => views.list(caller, query),
  );
  route("GET /bots/{name}", { id: "getBot", summary: "Show a bot", token: "optional", reply }, ({ caller, key }) =>
    views.get(caller, key),
  );
  route(
    "PATCH /bots/{name}",
    {
      ...change,
      id: "changeBot",
      summary: "Change or pause a bot, or start a new version",
      description: "A new URL, secret or rules set must pass a practice request first.",
      body: api.botChangeSchema,
    },
    ({ caller, key, body }) => bots.change(caller, key, body),
  );
  route(
    "DELETE /bots/{name}",
    {
      ...change,
      id: "retireBot",
      summary: "Retire a bot",
      description: "Its games are kept, and those in play finish and count.",
    },
    ({ caller, key }) => bots.retire(caller, key),
  );
  route(
    "POST /bots/{name}/token",
    {
      ...change,
      id: "rotateToken",
      summary: "Replace a bot's token",
      reply: [api.tokenSchema, "The new token. The old one no longer works."],
    },
    ({ caller, key }) => bots.rotateToken(caller, key),
  );
  route(
    "GET /bots/{name}/forfeits",
    {
      id: "listForfeits",
      summary: "Read the evidence of a bot's forfeits, newest first",
      token: "needed",
      query: api.pageQuerySchema,
      reply: [api.forfeitPageSchema, "A page of forfeits."],
    },
    ({ caller, key, query }) => views.forfeits(caller, key, query),
  );
}
