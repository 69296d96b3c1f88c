import type { HonoRequest } from "hono";
import type { Arena } from "../arena/arena.js";
import { Refusal } from "../arena/refusal.js";
import { storageFault } from "../store/errors.js";
import { preflight, readableAnywhere } from "./api/cors.js";
import { apiRoutes } from "./api/index.js";
import { newRouter } from "./api/route.js";
import { clientKey } from "./client-address.js";
import { knownRoute } from "./known-route.js";
import { createLimits } from "./limits.js";
import { createMetrics } from "./metrics.js";
import { builtText } from "./pages/assets.js";
import { pageRoutes } from "./pages/index.js";
import { problemOf, problemResponse } from "./problems.js";

export interface AppOptions {
  /** Believe the X-Forwarded-For, -Proto and -Host headers. */
  trustProxy?: boolean | undefined;
}

/** Pages put this in commands, so it holds only what a shell reads as one plain word. */
function originOf(request: HonoRequest, trustProxy: boolean): string {
  const forwarded = (name: string): string | undefined =>
    trustProxy ? request.header(`x-forwarded-${name}`)?.split(",")[0] : undefined;
  const origin = `${forwarded("proto") ?? "http"}://${forwarded("host") ?? request.header("host")}`;
  return /^https?:\/\/[\w.:[\]-]+$/.test(origin) ? origin : "URL";
}

export function createApp(arena: Arena, { trustProxy = false }: AppOptions) {
  const app = newRouter();
  const limits = createLimits(arena);
  const metrics = createMetrics(arena);

  app.use(metrics.timing, (context, next) => {
    const peer = context.env.incoming.socket.remoteAddress;
    context.set("client", clientKey(peer, context.req.header("x-forwarded-for"), trustProxy));
    context.set("origin", () => originOf(context.req, trustProxy));
    return limits.request(context, next);
  });
  app.use("/api/*", preflight, knownRoute(app, "There is no such route. /openapi.json lists them."));
  app.route("/api/v1", apiRoutes(arena, limits));
  app.get("/openapi.json", readableAnywhere, (context) =>
    context.body(builtText("openapi.json"), 200, { "Content-Type": "application/json" }),
  );
  app.get("/healthz", (context) => {
    const { recorder, trouble } = arena.engine;
    if (recorder.troubled)
      throw new Refusal(
        503,
        `Games cannot be stored, so play is paused. ${storageFault(trouble) ?? "The log has the cause."}`,
      );
    return context.json({ status: "ok" });
  });
  app.get("/metrics", async (context) =>
    context.body(await metrics.registry.metrics(), 200, { "Content-Type": metrics.registry.contentType }),
  );
  // The pages come last, so that their middleware, which reads the cookie, never runs for the routes above.
  app.route("/", pageRoutes(arena, limits, { trustProxy, knownRoute: knownRoute(app, "There is no such page.") }));
  app.notFound(() => {
    throw new Refusal(404, "There is no such file.");
  });
  app.onError((error, context) => problemResponse(context, problemOf(error, arena)));
  return app;
}
