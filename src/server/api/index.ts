import { arenaChangeSchema, arenaSchema } from "../../../protocol/api.js";
import type { Arena } from "../../arena/arena.js";
import { Refusal } from "../../arena/refusal.js";
import { boundedBody, type Limits } from "../limits.js";
import { botRoutes } from "./bots.js";
import { eventRoutes } from "./events.js";
import { gameRoutes } from "./games.js";
import { invitationRoutes } from "./invitations.js";
import { newRouter, routesOf } from "./route.js";
import { socketRoute } from "./socket.js";
import { tournamentRoutes } from "./tournaments.js";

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
  const route = routesOf(api, "Arena");
  const reply = [arenaSchema, "The arena's settings."] as const;
  route("GET /arena", { id: "getArena", summary: "Show the arena's settings", reply }, arena.info);
  route(
    "PATCH /arena",
    {
      id: "changeArena",
      summary: "Set the title or welcome, or close or open submissions",
      token: "needed",
      body: arenaChangeSchema,
      reply,
    },
    ({ caller, body }) => arena.change(caller, body),
  );
  invitationRoutes(route, arena);
  botRoutes(routesOf(api, "Bots"), arena, limits);
  socketRoute(api, arena);
  tournamentRoutes(routesOf(api, "Tournaments"), arena, limits);
  for (const add of [gameRoutes, eventRoutes]) add(routesOf(api, "Games"), arena, limits);
  return api;
}
