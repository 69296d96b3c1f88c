import type { Context, MiddlewareHandler } from "hono";
import { deleteCookie, getCookie, setCookie } from "hono/cookie";
import { ARENA_LIMITS } from "../../../protocol/arena-limits.js";
import { type Access, type Caller, newToken } from "../../arena/access.js";
import { Refusal } from "../../arena/refusal.js";
import type { ServerEnv, SignIn } from "../env.js";

const TOKENS = "c4arena";
/** A random name for the browser, under which the arena keeps what came of its forms. */
const BROWSER = "c4arena-browser";
const KEEP_SECONDS = 30 * 86_400;

/** Who a browser is signed in as. The cookie holds its tokens, so replacing a token signs every other browser out. */
export class Sessions {
  /** By browser, the new tokens that it has not yet been seen to hold. The rate limits bound their number. */
  private readonly granted = new Map<string, Set<string>>();

  constructor(
    private readonly access: Access,
    private readonly trustProxy: boolean,
  ) {}

  readonly identify: MiddlewareHandler<ServerEnv> = async (context, next) => {
    const { prefix } = this.cookieFor(context);
    const browser = /^[\da-f]{48}$/.exec(getCookie(context, BROWSER, prefix) ?? "")?.[0];
    const held = getCookie(context, TOKENS, prefix)?.split("\n", ARENA_LIMITS.tokensPerBrowser) ?? [];
    for (const token of held) this.forget(browser, token);
    const missed = [...(this.granted.get(browser ?? "") ?? [])];
    const signIns = (await Promise.all([...missed, ...held].map((token) => this.signInWith(token)))).flat();
    context.set("browser", browser);
    context.set("signIns", signIns);
    context.set("hasOldToken", signIns.length < missed.length + held.length);
    const callers = signIns.map(({ caller }) => caller);
    context.set("caller", callers.find(({ role }) => role === "admin") ?? callers[0] ?? { role: "anyone" });
    if (missed.length > 0) this.hold(context);
    await next();
  };

  /** Adds a token to those that the browser holds. Refuses one that the arena does not know. */
  async open(context: Context<ServerEnv>, token: string): Promise<Caller> {
    const caller = await this.access.identify(token);
    this.hold(context, token);
    return caller;
  }

  /** Signs the browser in with a new token. If this reply never arrives, its next request does so instead. */
  grant(context: Context<ServerEnv>, token: string): void {
    this.hold(context, token);
    const { browser } = context.var;
    if (!browser) return;
    this.granted.set(browser, (this.granted.get(browser) ?? new Set<string>()).add(token));
    setTimeout(() => this.forget(browser, token), ARENA_LIMITS.receiptMs).unref();
  }

  /** The browser also gets a new name, so that its next user cannot go back to a page with a token on it. */
  close(context: Context<ServerEnv>): void {
    this.set(context, BROWSER, newToken(""));
    deleteCookie(context, TOKENS, this.cookieFor(context));
  }

  /** Gives the browser a name if it has none, and returns its name. A page with a form does this. */
  knowBrowser(context: Context<ServerEnv>, name = newToken("")): string {
    if (context.var.browser) return context.var.browser;
    this.set(context, BROWSER, name);
    context.set("browser", name);
    return name;
  }

  /**
   * A cookie's SameSite ignores ports and subdomains, where someone's bot may be serving pages. So whatever is
   * posted must also come from the arena's own origin. Browsers send Sec-Fetch-Site only over TLS and to localhost.
   */
  readonly sameOrigin: MiddlewareHandler<ServerEnv> = (context, next) => {
    const { method } = context.req;
    const { origin = "", host, "sec-fetch-site": site, "x-forwarded-host": forwardedHost } = context.req.header();
    const hosts = [host, this.trustProxy && forwardedHost];
    const isOwn = site ? site === "same-origin" : URL.canParse(origin) && hosts.includes(new URL(origin).host);
    if (isOwn || method === "GET" || method === "HEAD") return next();
    throw new Refusal(403, "This form was not sent from the arena's own pages. Programs use the API, under /api/v1.");
  };

  private signInWith(token: string): Promise<SignIn[]> {
    return this.access.identify(token).then(
      (caller) => [{ token, caller }],
      (error) => (error instanceof Refusal ? [] : Promise.reject(error)),
    );
  }

  private forget(browser = "", token: string): void {
    const tokens = this.granted.get(browser);
    if (tokens?.delete(token) && tokens.size === 0) this.granted.delete(browser);
  }

  /** Writes the cookie with the tokens that still work, newest first. */
  private hold(context: Context<ServerEnv>, ...added: string[]): void {
    const tokens = new Set([...added, ...context.var.signIns.map(({ token }) => token)]);
    this.set(context, TOKENS, [...tokens].slice(0, ARENA_LIMITS.tokensPerBrowser).join("\n"));
  }

  private set(context: Context<ServerEnv>, name: string, value: string): void {
    setCookie(context, name, value, { ...this.cookieFor(context), maxAge: KEEP_SECONDS });
  }

  private cookieFor(context: Context<ServerEnv>) {
    const secure = this.trustProxy && /^https\b/i.test(context.req.header("x-forwarded-proto") ?? "");
    return { httpOnly: true, sameSite: "Lax", path: "/", secure, prefix: secure ? "host" : undefined } as const;
  }
}

/** Where to go after signing in: a path on this arena, and never an address that a browser could read as another's. */
export const localPath = (text: string | undefined): string | undefined =>
  text && /^\/(?!\/)[!-[\]-~]*$/.test(text) ? text : undefined;
