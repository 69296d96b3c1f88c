// Every form that is posted ends in a redirect, so no reload and no Back can post it again. A route only does its work,
// and then calls `done` or throws. What it has to say reaches the next page as a receipt, which the address names.
import type { MiddlewareHandler } from "hono";
import { hashOf, newToken } from "../../arena/access.js";
import { Refusal } from "../../arena/refusal.js";
import type { ServerEnv } from "../env.js";
import { withQuery } from "../views/paths.js";
import type { Outcome } from "./drawing.js";
import { Form, HIDDEN } from "./forms.js";
import type { Receipt, Receipts } from "./receipts.js";
import { localPath, type Sessions } from "./session.js";
import type { PageContext } from "./site.js";

const FORM_TYPE = /^(application\/x-www-form-urlencoded|multipart\/form-data)/i;
const ID_CHARACTERS = 32;

/** The parameters by which an address names a receipt. */
const MARKS = ["done", "refused"] as const;

/** A path with its query, naming this receipt or none. */
export function marked(path: string, mark?: (typeof MARKS)[number], id = ""): string {
  const url = new URL(path, "http://arena");
  for (const old of MARKS) url.searchParams.delete(old);
  if (mark) url.searchParams.set(mark, id);
  return localPath(url.pathname + url.search + url.hash) ?? "/";
}

/** Ends a form's route: the browser goes to `path`, and that page shows the outcome, however often it is loaded. */
export function done(context: PageContext, path: string, outcome?: Outcome): Response {
  const { posting } = context.var;
  if (!posting || !outcome) return context.redirect(path, 303);
  posting.outcome = outcome;
  return context.redirect(marked(path, "done", posting.id), 303);
}

/** Refuses a form whose sender has pressed Stop. A route calls this after a long wait, before it changes anything. */
export function checkWaiting({ req }: PageContext): void {
  if (req.raw.signal.aborted) throw new Refusal(400, "The form was stopped, so nothing was changed.");
}

/** The form that was posted to `action` and led to this page, as it was filled in. See `Form.over` for `present`. */
export function keptForm(context: PageContext, action: string, present?: URLSearchParams): Form | undefined {
  const { receipt } = context.var;
  if (receipt?.action !== action || receipt.outcome.fields === undefined) return undefined;
  const form = new Form(new URLSearchParams(receipt.outcome.fields));
  return present ? form.over(present) : form;
}

const isFor = (receipt: Receipt, browser: string | undefined): boolean =>
  browser ? browser === receipt.browser : receipt.cookieless === true;

export class Posts {
  /** The forms that are being carried out, by the id of their receipt. */
  private readonly underway = new Map<string, Promise<void>>();

  constructor(
    private readonly receipts: Receipts,
    private readonly sessions: Sessions,
    private readonly isPage: (path: string) => boolean,
  ) {}

  readonly handle: MiddlewareHandler<ServerEnv> = async (context, next) => {
    if (context.req.method !== "POST" || !FORM_TYPE.test(context.req.header("content-type") ?? "")) {
      context.set("receipt", this.receiptFor(context));
      return next();
    }
    const form = await Form.of(context);
    const { client, browser } = context.var;
    const action = new URL(context.req.url).pathname;
    // The same form, sent again from the same page with the same content, gets the same id.
    const key = form.text(HIDDEN.key) ?? newToken();
    const id = hashOf(`${action} ${key} ${form.fields}`).slice(0, ID_CHARACTERS);
    while (this.underway.has(id)) await this.underway.get(id);
    const earlier = this.receipts.get(id);
    if (earlier?.location && isFor(earlier, browser)) {
      this.sessions.knowBrowser(context, earlier.browser);
      return context.redirect(earlier.location, 303);
    }

    this.receipts.makeRoom(client);
    const named = this.sessions.knowBrowser(context);
    const receipt: Receipt = { id, client, browser: named, cookieless: !browser, action, outcome: {} };
    context.set("posting", receipt);
    const work = next()
      .then(() => this.finish(context, form, receipt))
      .finally(() => this.underway.delete(id));
    this.underway.set(
      id,
      work.catch(() => {}),
    );
    await work;
  };

  private receiptFor(context: PageContext): Receipt | undefined {
    const receipt = this.receipts.get(MARKS.map((mark) => context.req.query(mark)).find(Boolean) ?? "");
    return receipt && (receipt.outcome.shared || isFor(receipt, context.var.browser)) ? receipt : undefined;
  }

  private finish(context: PageContext, form: Form, receipt: Receipt): void {
    const { problem, token } = receipt.outcome;
    if (problem) {
      receipt.outcome.fields = String(form.fields);
      const page = marked(this.pageOf(form, receipt.action), "refused", receipt.id);
      const mustSignIn = problem.status === 401 && receipt.action !== "/sign-in";
      context.res = context.redirect(mustSignIn ? withQuery("/sign-in", { next: page }) : page, 303);
    } else {
      receipt.location = context.res.headers.get("location") ?? undefined;
      if (token && context.var.caller.role !== "admin") this.sessions.grant(context, token);
    }
    context.header("Cache-Control", "no-store");
    this.receipts.put(receipt);
  }

  /** The page that a form stands on. */
  private pageOf(form: Form, action: string): string {
    const page = localPath(form.text(HIDDEN.page));
    return page ?? (this.isPage(action) ? action : action.replace(/\/[^/]*$/, ""));
  }
}
