import type { Hono, MiddlewareHandler } from "hono";
import { compress } from "hono/compress";
import { secureHeaders } from "hono/secure-headers";
import type { Arena } from "../../arena/arena.js";
import { Visitors } from "../../arena/visitors.js";
import type { ServerEnv } from "../env.js";
import { takes } from "../known-route.js";
import { boundedBody, type Limits } from "../limits.js";
import { accountPages } from "./account.js";
import { adminCardPages } from "./admin-cards.js";
import { analysisPages } from "./analysis.js";
import { serveAssets } from "./assets.js";
import { contestPages } from "./contest-controls.js";
import { guidePages, referencePages } from "./guide.js";
import { managePages } from "./manage.js";
import { newTournamentPages } from "./new-tournament.js";
import { playPages } from "./play.js";
import { Posts } from "./posts.js";
import { Receipts } from "./receipts.js";
import { rehearse } from "./rehearsal.js";
import { resultPages } from "./result-routes.js";
import { pageShower, showError } from "./send-page.js";
import { Sessions } from "./session.js";
import { callerFor, newPages, type Site } from "./site.js";
import { submitPages } from "./submit.js";
import { showPages } from "./tournament-show.js";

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

export interface PagesOptions {
  trustProxy: boolean;
  /** Refuses a path or a method that the server does not have. */
  knownRoute: MiddlewareHandler<ServerEnv>;
}

/** Every page, and the answer to any path that nothing else took. Only these routes read the cookie. */
export function pageRoutes(arena: Arena, limits: Limits, { trustProxy, knownRoute }: PagesOptions): Hono<ServerEnv> {
  const sessions = new Sessions(arena.access, trustProxy);
  const show = pageShower(arena, sessions);
  const receipts = new Receipts(arena.caps);
  const site: Site = { arena, limits, sessions, receipts, visitors: new Visitors(arena.engine), show };

  const pages = newPages().use(headers).get("/assets/*", serveAssets());
  const posts = new Posts(receipts, sessions, (path) => takes(pages, "GET", path));
  pages.use(compress(), sessions.identify, knownRoute, sessions.sameOrigin, boundedBody, posts.handle);
  // On a bot's own pages, a browser that owns several bots acts for that one.
  pages.use("/bots/:name/*", (context, next) => {
    context.set("caller", callerFor(context, arena.roster.find(context.req.param("name"))?.id));
    return next();
  });
  for (const group of [
    accountPages,
    adminCardPages,
    submitPages,
    managePages,
    newTournamentPages,
    contestPages,
    resultPages,
    showPages,
    analysisPages,
    playPages,
    guidePages,
    referencePages,
  ]) {
    pages.route("/", group(site));
  }
  // A failure here is of no consequence: the first visitor meets it again, and it is reported then.
  rehearse(arena).catch(() => {});
  return pages.onError(showError(site));
}
