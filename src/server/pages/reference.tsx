import { SERVER } from "./guide.js";
import { Code, Heading } from "./parts.js";
import { answerText, needsToken, type Route, requestText, sampleOf, schemaIn } from "./samples.js";
import { Prose, type Schema, SchemaView } from "./schema-view.js";

/** As much of OpenAPI as the arena's own document uses. */
export interface ApiDocument {
  paths: Record<string, Record<string, Omit<Route, "method" | "path">>>;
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

function RouteView(route: Route) {
  const {
    operationId: id,
    method,
    path,
    summary,
    description,
    security,
    parameters = [],
    requestBody,
    responses,
  } = route;
  const asked: Schema = {
    properties: Object.fromEntries(
      parameters.map(({ name, description, schema }) => [name, { description, ...schema }]),
    ),
    required: parameters.flatMap(({ name, required }) => (required ? name : [])),
  };
  return (
    <section class="card route" id={id}>
      <h3>{summary}</h3>
      <p class="signature">
        <b class={`method ${method}`}>{method.toUpperCase()}</b> <code>{path}</code>{" "}
        {security && <span class="tag">{needsToken(route) ? "Needs a token" : "Token optional"}</span>}
      </p>
      {description && (
        <p>
          <Prose text={description} />
        </p>
      )}
      <Code id={`${id}-request`} text={requestText(route, SERVER)} />
      {parameters.length > 0 && [<h4>Parameters</h4>, <SchemaView schema={asked} />]}
      {requestBody && [<h4>Body, as JSON</h4>, <SchemaView schema={schemaIn(requestBody)} />]}
      {Object.entries(responses).map(([status, body]) => {
        if (status === "default") return null;
        return (
          <>
            <h4>Answer</h4>
            <p>
              <b>{status}</b> {body.description}
            </p>
            <pre id={`${id}-answer`} class="sample" tabindex={0}>
              {answerText(body)}
            </pre>
            {body.content && schemaIn(body).type !== "string" && (
              <details>
                <summary>Its fields</summary>
                <SchemaView schema={schemaIn(body)} />
              </details>
            )}
          </>
        );
      })}
    </section>
  );
}

function Reference(document: ApiDocument) {
  const routes = Object.entries(pathsInFull(document)).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, operation]): Route => ({ ...operation, method, path })),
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
            members.map(({ operationId, summary }) => <a href={`#${operationId}`}>{summary}</a>),
          ])}
        </nav>
        <div class="stack">
          <section class="card route">
            <h2>Tokens, lists and errors</h2>
            <p>
              Bodies and answers are JSON, and a body needs <code>Content-Type: application/json</code>. The requests
              below are for a bot called <code>alpha</code>. Set <code>C4ARENA_TOKEN</code> to its token or the admin's,
              and any other variable, such as <code>TOURNAMENT</code>, to an id.
            </p>
            <p>
              Send a token as <code>Authorization: Bearer TOKEN</code>. A list gives a page and its <code>next</code>,
              which is the <code>cursor</code> of the following page. Every refusal is a problem document:
            </p>
            <pre class="sample" tabindex={0}>
              {JSON.stringify(sampleOf(schemaIn(routes[0].responses.default)), null, 2)}
            </pre>
            <SchemaView schema={schemaIn(routes[0].responses.default)} />
          </section>
          {groups.map(({ tag, members }) => [<h2>{tag}</h2>, members.map((route) => <RouteView {...route} />)])}
        </div>
      </div>
    </>
  );
}

/** The body of `/reference`. */
export const referenceHtml = (document: ApiDocument): string => String(<Reference {...document} />);
