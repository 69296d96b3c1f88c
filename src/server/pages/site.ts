import { type Context, Hono, type MiddlewareHandler } from "hono";
import { every } from "hono/combine";
import type { Child } from "hono/jsx";
import type { Caller } from "../../arena/access.js";
import type { Arena } from "../../arena/arena.js";
import type { RosterBot } from "../../arena/roster.js";
import type { Visitors } from "../../arena/visitors.js";
import type { ServerEnv } from "../env.js";
import type { Limits } from "../limits.js";
import type { Asset } from "./assets.js";
import type { Receipts } from "./receipts.js";
import type { Sessions } from "./session.js";

export type PageContext = Context<ServerEnv>;

export interface PageHead {
  title: string;
  script?: Asset;
  /** It has the whole window, with no masthead or footer. */
  bare?: boolean;
  status?: number | undefined;
}

export interface Page extends PageHead {
  body: Child;
}

/** What every group of pages is given. */
export interface Site {
  arena: Arena;
  limits: Limits;
  sessions: Sessions;
  receipts: Receipts;
  visitors: Visitors;
  /** Answers with a whole page around `body`. */
  show(context: PageContext, head: PageHead, body: Child): Response | Promise<Response>;
}

export const newPages = (): Hono<ServerEnv> => new Hono<ServerEnv>();

/** A list of limits as one middleware. */
export const all = (limits: MiddlewareHandler<ServerEnv>[]): MiddlewareHandler<ServerEnv> => every(...limits);

/** The bots whose tokens the browser holds, newest first. */
export const ownBots = ({ roster }: Arena, { var: { signIns = [] } }: PageContext): RosterBot[] =>
  signIns.flatMap(({ caller }) => (caller.role === "owner" && roster.withId(caller.botId)) || []);

/** The bot that the browser acts for unless a page is about another. The admin acts for none. */
export const ownBot = ({ roster }: Arena, { var: { caller } }: PageContext): RosterBot | undefined =>
  caller?.role === "owner" ? roster.withId(caller.botId) : undefined;

/** Who the browser is in a matter of these bots: the admin, else the owner of one of them, else whoever it is anyway. */
export function callerFor({ var: { caller, signIns } }: PageContext, ...botIds: (number | null | undefined)[]): Caller {
  const owner = signIns.find((held) => held.caller.role === "owner" && botIds.includes(held.caller.botId));
  return caller.role === "admin" ? caller : (owner?.caller ?? caller);
}
