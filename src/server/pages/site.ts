import { type Context, Hono, type MiddlewareHandler } from "hono";
import { every } from "hono/combine";
import type { Child } from "hono/jsx";
import type { Arena } from "../../arena/arena.js";
import type { RosterBot } from "../../arena/roster.js";
import type { Visitors } from "../../arena/visitors.js";
import type { ServerEnv } from "../env.js";
import type { Limits } from "../limits.js";
import type { Asset } from "./assets.js";
import type { Sessions } from "./session.js";

export type PageContext = Context<ServerEnv>;

export interface PageHead {
  title: string;
  script?: Asset;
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
  visitors: Visitors;
  /** Answers with a whole page around `body`. */
  show(context: PageContext, head: PageHead, body: Child): Response | Promise<Response>;
}

export const newPages = (): Hono<ServerEnv> => new Hono<ServerEnv>();

/** A list of limits as one middleware. */
export const all = (limits: MiddlewareHandler<ServerEnv>[]): MiddlewareHandler<ServerEnv> => every(...limits);

/** The bot whose owner is signed in. */
export const ownBot = ({ roster }: Arena, { var: { caller } }: PageContext): RosterBot | undefined =>
  caller?.role === "owner" ? roster.withId(caller.botId) : undefined;
