// The reference's requests and answers, made from the OpenAPI document alone.
import type { Schema } from "./schema-view.js";

export interface Body {
  description?: string;
  content?: Record<string, { schema: Schema }>;
}

export interface Route {
  method: string;
  path: string;
  operationId: string;
  tags?: string[];
  summary?: string;
  description?: string;
  security?: object[];
  parameters?: { name: string; in: string; required?: boolean; description?: string; schema: Schema }[];
  requestBody?: Body;
  responses: Record<string, Body>;
}

export const schemaIn = (body: Body | undefined): Schema => Object.values(body?.content ?? {})[0]?.schema ?? {};

export const needsToken = ({ security }: Route): boolean =>
  security?.every((way) => Object.keys(way).length > 0) ?? false;

/** A value that fits the schema. An optional field is left out unless it has an example. */
export function sampleOf(schema: Schema): unknown {
  const { examples, properties, required = [], type, items } = schema;
  if (examples) return examples[0];
  const alternatives = schema.anyOf ?? schema.oneOf;
  if (alternatives) return sampleOf(alternatives.find((one) => one.type === "null") ?? alternatives[0]);
  const fixed = schema.const ?? schema.default ?? schema.enum?.[0];
  if (fixed !== undefined) return fixed;
  if (type === "array") return schema.prefixItems?.map(sampleOf) ?? (items ? [sampleOf(items)] : []);
  if (type === "object") {
    const shown = Object.entries(properties ?? {}).filter(([name, field]) => required.includes(name) || field.examples);
    return Object.fromEntries(shown.map(([name, field]) => [name, sampleOf(field)]));
  }
  if ([type].flat().includes("null")) return null;
  return type === "string" ? "…" : type === "boolean" ? false : Math.max(0, schema.minimum ?? 0);
}

/** A bot is `alpha`. Any other part of a path is a shell variable, named after the list that it is from. */
const pathIn = ({ path }: Route): string =>
  path.replace(/(\w+?)s?\/\{(\w+)\}/g, (whole, list: string, name) =>
    whole.replace(/\{\w+\}/, () => (name === "name" ? "alpha" : `$${list.toUpperCase()}`)),
  );

const UPGRADE = [
  "Connection: Upgrade",
  "Upgrade: websocket",
  "Sec-WebSocket-Version: 13",
  `Sec-WebSocket-Key: ${btoa("sixteen letters.")}`,
];

/** A curl command. `server` holds only what a shell reads as one word. */
export function requestText(route: Route, server: string): string {
  const { method, requestBody, responses } = route;
  const opensSocket = "101" in responses;
  const streams = opensSocket || responses[200]?.content?.["text/event-stream"];
  const flags = `${streams ? "-N " : ""}${opensSocket ? "-i --http1.1 " : ""}${method === "get" ? "" : `-X ${method.toUpperCase()} `}`;
  const body = requestBody && JSON.stringify(sampleOf(schemaIn(requestBody))).replaceAll("'", "\\u0027");
  return [
    `curl ${flags}"${server}${pathIn(route)}"`,
    ...(needsToken(route) ? ['-H "Authorization: Bearer $C4ARENA_TOKEN"'] : []),
    ...(opensSocket ? UPGRADE.map((header) => `-H "${header}"`) : []),
    ...(body ? ['-H "Content-Type: application/json"', `-d '${body}'`] : []),
  ].join(" \\\n  ");
}

export function answerText({ content }: Body): string {
  if (!content) return "HTTP/1.1 101 Switching Protocols\nUpgrade: websocket\nConnection: Upgrade";
  const [[type, { schema }]] = Object.entries(content);
  const sample = sampleOf(schema);
  if (type === "text/event-stream")
    return `event: ${(sample as { type: string }).type}\ndata: ${JSON.stringify(sample)}`;
  return typeof sample === "string" ? sample : JSON.stringify(sample, null, 2);
}
