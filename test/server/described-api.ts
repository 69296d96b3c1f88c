import { expect } from "vitest";
import { ADMIN_TOKEN } from "../support/arena.js";
import { closed, faultsOf, newAjv } from "../support/json-schema.js";

/**
 * Calls an arena as a generated client would, knowing only its OpenAPI document, and holds each reply to that.
 * `seen` has "OPERATION STATUS TYPE" for every reply so far, with the status as the document lists it.
 */
export async function describedApi(url) {
  const document = await (await fetch(`${url}/openapi.json`)).json();
  const operations = Object.entries(document.paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, operation]) => ({ ...operation, path, method: method.toUpperCase() })),
  );
  const ajv = newAjv()
    .addKeyword("components")
    .addSchema({ components: closed(document.components) }, "api");
  const expectValid = ({ $ref }, value) => expect(faultsOf(ajv.getSchema(`api${$ref}`), value), $ref).toEqual([]);
  const seen = new Set();

  async function send(id, { token = ADMIN_TOKEN, body, signal, ...values } = {}, status = undefined) {
    const { path, method, parameters = [], requestBody, responses } = operations.find((one) => one.operationId === id);
    expect(parameters.map(({ name }) => name)).toEqual(expect.arrayContaining(Object.keys(values)));
    const query = Object.entries(values).filter(([name]) => !path.includes(`{${name}}`));
    const address = path.replace(/\{(\w+)\}/g, (_, name) => encodeURIComponent(values[name]));
    const response = await fetch(`${url}${address}?${new URLSearchParams(query)}`, {
      method,
      signal,
      body: JSON.stringify(body),
      headers: {
        ...(body && { "content-type": "application/json" }),
        ...(token && { authorization: `Bearer ${token}` }),
      },
    });
    expect(response.status, id).toBe(status ?? Number(Object.keys(responses)[0]));
    if (response.ok && requestBody) expectValid(requestBody.content["application/json"].schema, body);
    const listed = response.ok ? response.status : "default";
    const [type] = response.headers.get("content-type").split(";");
    seen.add(`${id} ${listed} ${type}`);
    return { response, type, schema: responses[listed].content[type].schema };
  }

  /** Expects success, unless a `status` is given. */
  async function call(id, request = {}, status = undefined) {
    const { response, type, schema } = await send(id, request, status);
    const reply = await (/[/+]json$/.test(type) ? response.json() : response.text());
    expectValid(schema, reply);
    return reply;
  }

  /** Opens the event stream. The function that it returns closes it, and gives the events so far. */
  async function follow() {
    const stop = new AbortController();
    const { response, schema } = await send("followEvents", { signal: stop.signal });
    const pieces = [];
    const keep = new WritableStream({ write: (piece) => void pieces.push(piece) });
    response.body
      .pipeThrough(new TextDecoderStream())
      .pipeTo(keep)
      .catch(() => {});
    return () => {
      stop.abort();
      const events = [...pieces.join("").matchAll(/^data: (.*)\n/gm)].map(([, data]) => JSON.parse(data));
      for (const event of events) expectValid(schema, event);
      return events;
    };
  }

  return { document, operations, ajv, seen, call, follow, expectValid };
}
