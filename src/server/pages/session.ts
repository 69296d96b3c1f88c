import type { Context, MiddlewareHandler } from "hono";
import { deleteCookie, getCookie, setCookie } from "hono/cookie";
import type { Access, Caller } from "../../arena/access.js";
import { Refusal } from "../../arena/refusal.js";
import type { ServerEnv } from "../env.js";

const COOKIE = "c4arena";
const KEEP_SECONDS = 30 * 86_400;

/** Who a browser is signed in as. The cookie holds the token, so replacing a token signs every browser out. */
export class Sessions {
  constructor(
    private readonly access: Access,
    private readonly trustProxy: boolean,
  ) {}

  readonly identify: MiddlewareHandler<ServerEnv> = async (context, next) => {
    const token = getCookie(context, COOKIE, this.cookieFor(context).prefix);
    const caller = await this.access.identify(token).catch((error): Caller => {
      if (error instanceof Refusal) return { role: "anyone" };
      throw error;
    });
    context.set("caller", caller);
    await next();
  };

  /** Refuses a token that the arena does not know. */
  async open(context: Context<ServerEnv>, token: string): Promise<void> {
    context.set("caller", await this.access.identify(token));
    setCookie(context, COOKIE, token, { ...this.cookieFor(context), maxAge: KEEP_SECONDS });
  }

  close(context: Context<ServerEnv>): void {
    deleteCookie(context, COOKIE, this.cookieFor(context));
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

  private cookieFor(context: Context<ServerEnv>) {
    const secure = this.trustProxy && /^https\b/i.test(context.req.header("x-forwarded-proto") ?? "");
    return { httpOnly: true, sameSite: "Lax", path: "/", secure, prefix: secure ? "host" : undefined } as const;
  }
}

/** Where to go after signing in: a path on this arena, and never an address that a browser could read as another's. */
export const localPath = (text: string | undefined): string | undefined =>
  text && /^\/(?!\/)[!-[\]-~]*$/.test(text) ? text : undefined;
