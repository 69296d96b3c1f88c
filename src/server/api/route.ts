import { OpenAPIHono } from "@hono/zod-openapi";
import type { Context, MiddlewareHandler } from "hono";
import { type ZodObject, type ZodType, z } from "zod";
import { problemSchema } from "../../../protocol/api.js";
import { ARENA_LIMITS } from "../../../protocol/arena-limits.js";
import type { Caller } from "../../arena/access.js";
import { Refusal } from "../../arena/refusal.js";
import { nestingOf } from "../../notation/json.js";
import type { ServerEnv } from "../env.js";
import { invalid } from "../problems.js";
import { readableAnywhere } from "./cors.js";

export const newRouter = (): OpenAPIHono<ServerEnv> =>
  new OpenAPIHono<ServerEnv>({
    defaultHook: (result) => {
      if (!result.success) throw invalid(result.error);
    },
  });

/** Insisting on the JSON type also keeps another site's form from posting here. */
const plainJson: MiddlewareHandler<ServerEnv> = async (context, next) => {
  if (!/^application\/([\w.-]+\+)?json\b/i.test(context.req.header("content-type") ?? "")) {
    throw new Refusal(400, 'Send the body as JSON, with "Content-Type: application/json".');
  }
  const text = await context.req.text().catch(() => {
    throw new Refusal(400, "The body did not arrive whole.");
  });
  if (nestingOf(text).deepest > ARENA_LIMITS.bodyDepth)
    throw new Refusal(400, `JSON may be nested ${ARENA_LIMITS.bodyDepth} deep at most.`);
  await next();
};

interface Operation<Query, Body, Reply> {
  id: string;
  summary: string;
  description?: string;
  token?: "needed" | "optional";
  limits?: MiddlewareHandler<ServerEnv>[];
  query?: Query;
  body?: Body;
  /** The reply's schema, and what it is. It is JSON with status 200, unless `types` or `status` says otherwise. */
  reply: readonly [schema: Reply, description: string];
  types?: string[];
  status?: 201;
}

/** A request that has passed its route's schemas. `key` is the first name or id in its path. */
interface Request<Query, Body> {
  caller: Caller;
  key: string;
  query: z.output<Query>;
  body: z.output<Body>;
  context: Context<ServerEnv>;
}

const contentOf = (schema: ZodType, types = ["application/json"]) =>
  Object.fromEntries(types.map((type) => [type, { schema }]));

export const PROBLEM = {
  description: "A refusal, with its cause.",
  content: contentOf(problemSchema, ["application/problem+json"]),
};
const SECURITY: Record<string, Record<string, string[]>[]> = { needed: [{ token: [] }], optional: [{}, { token: [] }] };

/**
 * Gives the function that adds a route to the API and to its document, under a heading.
 *
 * @example route("GET /games/{id}", { id: "getGame", summary: "Show a game", reply }, ({ key }) => games.get(key));
 */
export const routesOf =
  (api: OpenAPIHono<ServerEnv>, heading: string) =>
  <Query extends ZodObject, Body extends ZodType, Reply extends ZodType>(
    line: `${"GET" | "POST" | "PUT" | "PATCH" | "DELETE"} /${string}`,
    { id, token, limits = [], query, body, reply, types, status, ...prose }: Operation<Query, Body, Reply>,
    answer: (request: Request<Query, Body>) => Response | z.input<Reply> | Promise<Response | z.input<Reply>>,
  ): void => {
    const [method, path] = line.split(" ");
    const keyNames = [...path.matchAll(/\{(\w+)\}/g)].map(([, name]) => name);
    const [keyName] = keyNames;
    const params = keyName ? z.object(Object.fromEntries(keyNames.map((name) => [name, z.string()]))) : undefined;
    const isPublic = method === "GET" && token !== "needed";
    const route = {
      ...prose,
      method: method.toLowerCase() as "get",
      path,
      operationId: id,
      tags: [heading],
      security: token && SECURITY[token],
      middleware: [...(isPublic ? [readableAnywhere] : []), ...limits, ...(body ? [plainJson] : [])],
      request: { params, query, body: body && { description: "", content: contentOf(body), required: true } },
      responses: { [status ?? 200]: { description: reply[1], content: contentOf(reply[0], types) }, default: PROBLEM },
    };
    api.openapi(route, async (context: Context<ServerEnv>) => {
      const {
        req,
        var: { caller },
      } = context;
      const key = (keyName && req.param(keyName)) ?? "";
      const value = await answer({
        caller,
        key,
        query: req.valid("query" as never),
        body: req.valid("json" as never),
        context,
      });
      return (value instanceof Response ? value : context.json(value as object, status)) as never;
    });
  };

export type AddRoute = ReturnType<typeof routesOf>;
