import type { ErrorHandler, Hono, MiddlewareHandler } from "hono";
import { compress } from "hono/compress";
import { secureHeaders } from "hono/secure-headers";
import type { Arena } from "../../arena/arena.js";
import { Visitors } from "../../arena/visitors.js";
import type { ServerEnv } from "../env.js";
import { boundedBody, type Limits } from "../limits.js";
import { problemOf, problemResponse } from "../problems.js";
import { withQuery } from "../views/paths.js";
import { accountPages } from "./account.js";
import { analysisPages } from "./analysis.js";
import { serveAssets } from "./assets.js";
import { guidePages } from "./guide.js";
import { Layout } from "./layout.js";
import { managePages } from "./manage.js";
import { newTournamentPages } from "./new-tournament.js";
import { playPages } from "./play.js";
import { type ApiDocument, referencePages } from "./reference.js";
import { resultPages } from "./result-routes.js";
import { Sessions } from "./session.js";
import { newPages, ownBot, type Site } from "./site.js";
import { submitPages } from "./submit.js";

const [SELF, NONE] = [["'self'"], ["'none'"]];

const headers = secureHeaders({
  contentSecurityPolicy: {
    defaultSrc: NONE,
    scriptSrc: SELF,
    styleSrc: SELF,
    imgSrc: SELF,
    fontSrc: SELF,
    connectSrc: SELF,
    formAction: SELF,
    baseUri: NONE,
    frameAncestors: NONE,
  },
  // Under "no-referrer" a browser would name no origin for the arena's own forms.
  referrerPolicy: "same-origin",
  xFrameOptions: "DENY",
  // These headers need TLS, which only a proxy provides. Without TLS, browsers warn about the last two.
  strictTransportSecurity: false,
  crossOriginOpenerPolicy: false,
  originAgentCluster: false,
});

/** A browser that is navigating gets a page. Scripts and programs get a problem document. */
const showError =
  ({ arena, show }: Site): ErrorHandler<ServerEnv> =>
  (error, context) => {
    const problem = problemOf(error, arena);
    const { status, title, detail } = problem;
    if (!context.req.header("accept")?.includes("text/html")) return problemResponse(context, problem);
    const mustSignIn = status === 401 && context.req.path !== "/sign-in";
    const next = context.req.method === "GET" ? new URL(context.req.url).pathname : "";
    if (mustSignIn) return context.redirect(withQuery("/sign-in", { next }), 303);
    return show(
      context,
      { title, status },
      <div class="narrow card empty">
        <p class="error-code">{status}</p>
        <h1>{title}</h1>
        <p>{detail}</p>
        <a class="button" href="/">
          Go to the leaderboard
        </a>
      </div>,
    );
  };

export interface PagesOptions {
  trustProxy: boolean;
  apiDocument(): ApiDocument;
  /** Refuses a path or a method that the server does not have. */
  knownRoute: MiddlewareHandler<ServerEnv>;
}

/** Every page, and the answer to any path that nothing else took. Only these routes read the cookie. */
export function pageRoutes(
  arena: Arena,
  limits: Limits,
  { trustProxy, apiDocument, knownRoute }: PagesOptions,
): Hono<ServerEnv> {
  const sessions = new Sessions(arena.access, trustProxy);
  const show: Site["show"] = (context, head, body) => {
    const signedIn = (context.var.caller?.role ?? "anyone") !== "anyone";
    const user = signedIn ? { bot: ownBot(arena, context)?.name } : undefined;
    const page = (
      <Layout {...head} path={context.req.path} user={user} linkTo={withQuery}>
        {body}
      </Layout>
    );
    const isPublic = !user && context.req.method === "GET";
    return context.html(page, (head.status ?? 200) as 200, {
      "Cache-Control": isPublic ? "private, no-cache" : "no-store",
    });
  };
  const site: Site = { arena, limits, sessions, visitors: new Visitors(arena.engine), show };

  const pages = newPages().use(headers).get("/assets/*", serveAssets());
  pages.use(compress(), sessions.identify, knownRoute, sessions.sameOrigin, boundedBody);
  for (const group of [
    accountPages,
    submitPages,
    managePages,
    newTournamentPages,
    resultPages,
    analysisPages,
    playPages,
    guidePages,
  ]) {
    pages.route("/", group(site));
  }
  return pages.route("/", referencePages(site, apiDocument)).onError(showError(site));
}
