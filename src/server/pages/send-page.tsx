import type { ErrorHandler } from "hono";
import type { Problem } from "../../../protocol/api.js";
import { ARENA_LIMITS } from "../../../protocol/arena-limits.js";
import type { Arena } from "../../arena/arena.js";
import type { ServerEnv } from "../env.js";
import { problemOf, problemResponse } from "../problems.js";
import { withQuery } from "../views/paths.js";
import { type Drawing, DrawingContext, type Outcome } from "./drawing.js";
import { Layout } from "./layout.js";
import { marked } from "./posts.js";
import type { Sessions } from "./session.js";
import { ownBots, type PageContext, type Site } from "./site.js";

const FORGOTTEN = "The form that you sent was refused, and the arena no longer has it. Please fill it in again.";
const WAS_SIGNED_OUT = "You were signed out, so nothing was done. Check the form, and send it again.";
const TOO_LARGE = `A form can hold ${ARENA_LIMITS.bodyBytes / 1024} KiB at most, so nothing was done. Go back, and send less.`;

function addressOf(context: PageContext): string {
  const { pathname, search } = new URL(context.req.url);
  return pathname + search;
}

function outcomeOf({ req, var: { receipt } }: PageContext): Outcome {
  if (!receipt) return req.query("refused") ? { warnings: [FORGOTTEN] } : {};
  const wasSignedOut = receipt.outcome.problem?.status === 401 && receipt.action !== "/sign-in";
  return wasSignedOut ? { fields: receipt.outcome.fields, warnings: [WAS_SIGNED_OUT] } : receipt.outcome;
}

export const pageShower =
  (arena: Arena, sessions: Sessions): Site["show"] =>
  async (context, head, body) => {
    const { caller, receipt } = context.var;
    const signedIn = (caller?.role ?? "anyone") !== "anyone";
    const bots = ownBots(arena, context).map(({ name }) => name);
    const user = signedIn ? { bots: caller.role === "admin" ? [] : bots } : undefined;
    const outcome = outcomeOf(context);
    const drawing: Drawing = {
      address: marked(addressOf(context)),
      outcome,
      action: receipt?.action,
      labels: new Map(),
    };
    const page = (
      <DrawingContext.Provider value={drawing}>
        <Layout
          {...head}
          path={context.req.path}
          site={arena.profile.title ?? undefined}
          user={user}
          linkTo={withQuery}
        >
          {body}
        </Layout>
      </DrawingContext.Provider>
    );
    const status = head.status ?? outcome.problem?.status ?? 200;
    // A refusal stands above the fields that it names, so their labels are gathered by a first drawing.
    if (status !== 200) await page.toString();
    const html = await page.toString();
    if (drawing.posts) sessions.knowBrowser(context);
    const isPublic = !user && !receipt && context.req.method === "GET";
    return context.html(html, status as 200, { "Cache-Control": isPublic ? "private, no-cache" : "no-store" });
  };

function wayOn(context: PageContext, { status }: Problem): [label: string, path: string] {
  if (context.req.method === "GET" && status === 403)
    return ["Sign in with another token", withQuery("/sign-in", { next: addressOf(context) })];
  if (context.req.method === "GET" && (status === 429 || status >= 500))
    return ["Try again", marked(addressOf(context))];
  return ["Go to the leaderboard", "/"];
}

/** A browser that is navigating gets a page. Scripts and programs get a problem document. */
export const showError =
  ({ arena, show }: Site): ErrorHandler<ServerEnv> =>
  (error, context) => {
    const problem = problemOf(error, arena);
    const { status, title, detail } = problem;
    const { posting } = context.var;
    if (!context.req.header("accept")?.includes("text/html")) return problemResponse(context, problem);
    if (posting) {
      // The limits count by this answer's status. `Posts` then turns it into the way back to the form.
      posting.outcome = { problem };
      return context.body(null, status as 400);
    }
    if (status === 401 && context.req.path !== "/sign-in")
      return context.redirect(withQuery("/sign-in", { next: addressOf(context) }), 303);
    const [label, path] = wayOn(context, problem);
    return show(
      context,
      { title, status },
      <div class="narrow card empty">
        <p class="error-code">{status}</p>
        <h1>{title}</h1>
        <p>{status === 413 ? TOO_LARGE : detail}</p>
        <a class="button" href={path}>
          {label}
        </a>
      </div>,
    );
  };
