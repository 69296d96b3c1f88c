import type { Hono, MiddlewareHandler } from "hono";
import { matchedRoutes } from "hono/route";
import { Refusal } from "../arena/refusal.js";
import type { ServerEnv } from "./env.js";

const METHODS = ["GET", "HEAD", "POST", "PUT", "PATCH", "DELETE"];

/** Middleware is registered for all methods, and a route for one. */
const isRoute = ({ method }: { method: string }): boolean => method !== "ALL";

export function takes(app: Pick<Hono<ServerEnv>, "router">, method: string, path: string): boolean {
  const [matches] = app.router.match(method === "HEAD" ? "GET" : method, path);
  return matches.some(([[, route]]) => isRoute(route));
}

/**
 * Refuses a request that no route takes: with 405 and `Allow` if its path has other methods, else with 404. Hono's own
 * `methodNotAllowed` acts only after a 404, and the checks of token and origin would have refused the request by then.
 */
export const knownRoute =
  (app: Pick<Hono<ServerEnv>, "router">, notFound: string): MiddlewareHandler<ServerEnv> =>
  (context, next) => {
    if (matchedRoutes(context).some(isRoute)) return next();
    const allowed = METHODS.filter((method) => takes(app, method, context.req.path)).join(", ");
    if (!allowed) throw new Refusal(404, notFound);
    context.header("Allow", allowed);
    throw new Refusal(405, `This address does not take ${context.req.method}. It takes ${allowed}.`);
  };
