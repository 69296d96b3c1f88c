import { OpenAPIHono, type RouteConfig } from "@hono/zod-openapi";
import { z } from "zod";
import { NAMED_SCHEMAS } from "../../../protocol/schema-names.js";
import { packageVersion } from "../../support/package-path.js";

type Body = RouteConfig["responses"][string];

const pathOf = (name: string): string => `#/components/schemas/${name}`;

const mapValues = <From, To>(object: Record<string, From>, change: (value: From) => To): Record<string, To> =>
  Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value)]));

const names = z.registry<{ id: string }>();
for (const [id, schema] of Object.entries(NAMED_SCHEMAS)) names.add(schema, { id });

/**
 * Zod writes the schemas, as it does those in protocol/schemas: the router's own converter keeps only the first value
 * of a literal. They describe input, so that a reply may gain fields.
 */
function componentSchemas(): Record<string, object> {
  const { schemas } = z.toJSONSchema(names, {
    io: "input",
    uri: pathOf,
    // A generated client would hold a colour or a value in a float.
    override: ({ jsonSchema }) => {
      if (jsonSchema.enum?.every(Number.isInteger)) jsonSchema.type = "integer";
    },
  });
  return mapValues(schemas, ({ $id, $schema, ...schema }) => schema);
}

function withReferences<Described extends object>(body: Described): Described {
  const { content } = body as { content?: Record<string, { schema: z.ZodType }> };
  if (!content) return body;
  const references = mapValues(content, ({ schema }) => {
    const name = names.get(schema)?.id;
    if (!name) throw new Error("The schema of a route's body is missing from NAMED_SCHEMAS.");
    return { schema: { $ref: pathOf(name) } };
  });
  return { ...body, content: references };
}

/** The OpenAPI document of the routes that a router has registered. */
export function openApiDocument({ definitions }: OpenAPIHono["openAPIRegistry"]): object {
  const described = new OpenAPIHono();
  for (const definition of definitions) {
    if (definition.type !== "route") continue;
    const { request, responses, ...route } = definition.route;
    described.openAPIRegistry.registerPath({
      ...route,
      request: { ...request, body: request?.body && withReferences(request.body) },
      responses: mapValues<Body, Body>(responses, withReferences),
    });
  }
  return {
    ...described.getOpenAPI31Document({ openapi: "3.1.0", info: { title: "c4arena", version: packageVersion() } }),
    components: { schemas: componentSchemas(), securitySchemes: { token: { type: "http", scheme: "bearer" } } },
  };
}
