import { OpenAPIHono } from "@hono/zod-openapi";
import type { MiddlewareHandler } from "hono";
import type { ZodType } from "zod";
import { problemSchema } from "../../../protocol/api.js";
import { ARENA_LIMITS } from "../../../protocol/arena-limits.js";
import { Refusal } from "../../arena/refusal.js";
import { nestingOf } from "../../notation/json.js";
import type { ServerEnv } from "../env.js";
import { invalid } from "../problems.js";

export const newRouter = (): OpenAPIHono<ServerEnv> =>
  new OpenAPIHono<ServerEnv>({
    defaultHook: (result) => {
      if (!result.success) throw invalid(result.error);
    },
  });

export const json = <Schema extends ZodType>(schema: Schema, description: string) => ({
  description,
  content: { "application/json": { schema } },
});

export const jsonBody = <Schema extends ZodType>(schema: Schema) => ({ ...json(schema, ""), required: true });

const problem = {
  description: "A refusal, with its cause.",
  content: { "application/problem+json": { schema: problemSchema } },
};

/** A route's answers: its own, and a problem document for everything else. */
export const answers = <Own extends object>(own: Own) => ({ ...own, default: problem });

export const TOKEN = [{ token: [] }];
export const OPTIONAL_TOKEN: Record<string, string[]>[] = [{}, ...TOKEN];

/** Insisting on the JSON type also keeps another site's form from posting here. */
export const plainJson: MiddlewareHandler<ServerEnv> = async (context, next) => {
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
