import { raw } from "hono/html";
import { Heading } from "./parts.js";
import { Prose, type Schema, SchemaView } from "./schema-view.js";
import { newPages, type Site } from "./site.js";

interface Body {
  description?: string;
  content?: Record<string, { schema: Schema }>;
}

interface Operation {
  tags?: string[];
  summary?: string;
  description?: string;
  security?: object[];
  parameters?: { name: string; required?: boolean; description?: string; schema: Schema }[];
  requestBody?: Body;
  responses: Record<string, Body>;
}

/** As much of OpenAPI as the arena's own document uses. */
export interface ApiDocument {
  paths: Record<string, Record<string, Operation>>;
  components: { schemas: Record<string, Schema> };
}

/** The routes, with each named schema written out where it is used. */
function pathsInFull({ paths, components }: ApiDocument): ApiDocument["paths"] {
  const resolve = (value: (Schema & { $ref?: string }) | null): unknown => {
    if (!value?.$ref) return value;
    const { $ref, ...own } = value;
    return { ...components.schemas[$ref.slice($ref.lastIndexOf("/") + 1)], ...own };
  };
  return JSON.parse(JSON.stringify(paths, (_, value) => resolve(value)));
}

type Route = Operation & { method: string; path: string; id: string };

const schemaIn = (body: Body | undefined): Schema => Object.values(body?.content ?? {})[0]?.schema ?? {};

function RouteView({
  id,
  method,
  path,
  summary,
  description,
  security,
  parameters = [],
  requestBody,
  responses,
}: Route) {
  const asked: Schema = {
    properties: Object.fromEntries(
      parameters.map(({ name, description, schema }) => [name, { description, ...schema }]),
    ),
    required: parameters.flatMap(({ name, required }) => (required ? name : [])),
  };
  const mayOmitToken = security?.some((way) => Object.keys(way).length === 0);
  return (
    <section class="card route" id={id}>
      <h3>{summary}</h3>
      <p class="signature">
        <b class={`method ${method}`}>{method.toUpperCase()}</b> <code>{path}</code>{" "}
        {security && <span class="tag">{mayOmitToken ? "Token optional" : "Needs a token"}</span>}
      </p>
      {description && (
        <p>
          <Prose text={description} />
        </p>
      )}
      {parameters.length > 0 && [<h4>Parameters</h4>, <SchemaView schema={asked} />]}
      {requestBody && [<h4>Body</h4>, <SchemaView schema={schemaIn(requestBody)} />]}
      {Object.entries(responses).map(([status, body]) => {
        const answer = [<b>{status}</b>, " ", body.description];
        if (status === "default") return null;
        if (!body.content || schemaIn(body).type === "string") return <p>{answer}</p>;
        return (
          <details>
            <summary>{answer}</summary>
            <SchemaView schema={schemaIn(body)} />
          </details>
        );
      })}
    </section>
  );
}

function Reference(document: ApiDocument) {
  const routes = Object.entries(pathsInFull(document)).flatMap(([path, methods]) =>
    Object.entries(methods).map(
      ([method, operation]): Route => ({ ...operation, method, path, id: `${method}${path.replace(/\W+/g, "-")}` }),
    ),
  );
  const groups = [...new Set(routes.map((route) => route.tags?.[0]))].map((tag) => ({
    tag,
    members: routes.filter((route) => route.tags?.[0] === tag),
  }));
  return (
    <>
      <Heading title="API reference" about="Everything on these pages, for programs.">
        <a class="button" href="/openapi.json">
          OpenAPI document
        </a>
      </Heading>
      <div class="reference">
        <nav aria-label="Routes">
          {groups.map(({ tag, members }) => [
            <b>{tag}</b>,
            members.map(({ id, summary }) => <a href={`#${id}`}>{summary}</a>),
          ])}
        </nav>
        <div class="stack">
          <section class="card route">
            <h2>Tokens, lists and errors</h2>
            <p>
              Send a token as <code>Authorization: Bearer TOKEN</code>. A list gives a page and its <code>next</code>,
              which is the <code>cursor</code> of the following page. Every refusal is a problem document:
            </p>
            <SchemaView schema={schemaIn(routes[0].responses.default)} />
          </section>
          {groups.map(({ tag, members }) => [<h2>{tag}</h2>, members.map((route) => <RouteView {...route} />)])}
        </div>
      </div>
    </>
  );
}

export function referencePages({ show }: Site, apiDocument: () => ApiDocument) {
  // It is long and never changes, so it is drawn once.
  let drawn: string | undefined;
  return newPages().get("/reference", (context) => {
    drawn ??= String(<Reference {...apiDocument()} />);
    return show(context, { title: "API reference" }, raw(drawn));
  });
}
