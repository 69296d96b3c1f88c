import { arenaChangeSchema, arenaSchema } from "../../../protocol/api.js";
import { demand } from "../../arena/access.js";
import type { Arena } from "../../arena/arena.js";
import { Refusal } from "../../arena/refusal.js";
import { boundedBody, type Limits } from "../limits.js";
import { botRoutes } from "./bots.js";
import { eventRoutes } from "./events.js";
import { gameRoutes } from "./games.js";
import { answers, json, jsonBody, newRouter, plainJson, TOKEN } from "./route.js";
import { tournamentRoutes } from "./tournaments.js";

const tags = ["Arena"];
const theArena = answers({ 200: json(arenaSchema, "The arena's settings.") });

function tokenIn(authorization: string | undefined): string | undefined {
  // Another scheme is meant for someone else, such as a proxy that asks for a password.
  if (authorization === undefined || /^basic /i.test(authorization)) return undefined;
  const token = /^bearer +(.+)$/i.exec(authorization)?.[1];
  if (token === undefined) throw new Refusal(401, 'Send a token as "Authorization: Bearer TOKEN".');
  return token;
}

/** Everything under `/api/v1`. It takes bearer tokens alone, never cookies. */
export function apiRoutes(arena: Arena, limits: Limits) {
  const api = newRouter();
  api.use(async (context, next) => {
    context.set("caller", await arena.access.identify(tokenIn(context.req.header("authorization"))));
    await next();
  });
  api.use(boundedBody);
  return api
    .openapi(
      {
        method: "get",
        path: "/arena",
        operationId: "getArena",
        tags,
        summary: "Show the arena's settings",
        responses: theArena,
      },
      async (context) => context.json(await arena.info(), 200),
    )
    .openapi(
      {
        method: "patch",
        path: "/arena",
        operationId: "changeArena",
        tags,
        summary: "Close or open submissions",
        security: TOKEN,
        middleware: [plainJson],
        request: { body: jsonBody(arenaChangeSchema) },
        responses: theArena,
      },
      async (context) => {
        demand(context.var.caller, context.var.caller.role === "admin", "the admin");
        await arena.access.setInvitation(context.req.valid("json").invitation);
        return context.json(await arena.info(), 200);
      },
    )
    .route("/", botRoutes(arena, limits))
    .route("/", tournamentRoutes(arena, limits))
    .route("/", gameRoutes(arena, limits))
    .route("/", eventRoutes(arena, limits));
}
