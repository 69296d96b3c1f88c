import { OpenAPIHono, type RouteConfig } from "@hono/zod-openapi";
import { z } from "zod";
import { NAMED_SCHEMAS } from "../../../protocol/schema-names.js";
import { readGames } from "../../notation/read.js";
import { formatGames } from "../../notation/write.js";
import { packageVersion } from "../../support/package-path.js";
import { MEANINGS, SAMPLES } from "./field-notes.js";

type Body = RouteConfig["responses"][string];

const pathOf = (name: string): string => `#/components/schemas/${name}`;

const mapValues = <From, To>(object: Record<string, From>, change: (value: From) => To): Record<string, To> =>
  Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value)]));

const names = z.registry<{ id: string }>();
for (const [id, schema] of Object.entries(NAMED_SCHEMAS)) names.add(schema, { id });

type JsonSchema = z.core.JSONSchema.JSONSchema;

const noteOn = <Note>(notes: Record<string, Note>, owner: string, field: string): Note | undefined =>
  notes[`${owner}.${field}`] ?? notes[field];

/** One name may stand for a number here and a list there, and a sample is only for the kind that it is. */
function fits(sample: unknown, schema: JsonSchema): boolean {
  if (schema.enum) return schema.enum.includes(sample as string);
  const kind = Array.isArray(sample) ? "array" : typeof sample;
  const types = (schema.anyOf ?? [schema]).flatMap(({ type }) => (type === "integer" ? "number" : type));
  return sample !== undefined && types.includes(kind as "string");
}

/** Gives the fields within a schema their meanings, and those that are always there their samples. */
function addNotes(owner: string, schema: JsonSchema): void {
  for (const [name, field] of Object.entries(schema.properties ?? {}) as [string, JsonSchema][]) {
    field.description ??= noteOn(MEANINGS, owner, name);
    const sample = noteOn(SAMPLES, owner, name);
    if (schema.required?.includes(name) && fits(sample, field)) field.examples ??= [sample];
    addNotes(owner, field);
  }
  for (const inner of [schema.items ?? [], schema.anyOf ?? []].flat()) addNotes(owner, inner as JsonSchema);
}

/** A game's samples are those of a real one. */
function wholeSamples(): Record<string, unknown> {
  const [game] = readGames('[Red "alpha"]\n[Yellow "greedy"]\n\n1. 0 0 2. +1 +1 3. -1 **');
  const record = { id: SAMPLES.game, date: SAMPLES.date, ...game };
  return { ...SAMPLES, GameRecord: record, Transcripts: formatGames([game], "centre").trim() };
}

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
  const samples = wholeSamples();
  for (const [name, schema] of Object.entries(schemas)) {
    addNotes(name, schema);
    if (samples[name]) schema.examples = [samples[name]];
  }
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
  const document = described.getOpenAPI31Document({
    openapi: "3.1.0",
    info: { title: "c4arena", version: packageVersion() },
  });
  const operations = Object.values(document.paths ?? {}).flatMap((methods) => Object.values(methods));
  for (const parameter of operations.flatMap(({ parameters = [] }) => parameters))
    parameter.description ??= MEANINGS[parameter.name];
  return {
    ...document,
    components: { schemas: componentSchemas(), securitySchemes: { token: { type: "http", scheme: "bearer" } } },
  };
}
