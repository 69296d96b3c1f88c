import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { gunzipSync } from "node:zlib";
import { serve } from "@hono/node-server";
import { serveStatic } from "@hono/node-server/serve-static";
import { Hono } from "hono";
import { onTestFinished } from "vitest";
import { seededRandom } from "../../src/game/index.js";
import { pick } from "../../src/game/random.js";

/** Bots in this process that play at random. */
export const randomBots = (names) =>
  names.map((name) => {
    const random = seededRandom(name);
    return { name, play: ({ legalMoves }) => pick(legalMoves, random) };
  });

export const numbered = (count) => Array.from({ length: count }, (_, at) => `bot ${at + 1}`);

/** The text of each file of a site. A data file's is what it unpacks to. */
export function filesOf(site) {
  const entries = readdirSync(site, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  return new Map(
    entries.map(({ parentPath, name }) => {
      const file = relative(site, join(parentPath, name)).replaceAll("\\", "/");
      const text = readFileSync(join(site, file), "utf8");
      return [file, file.startsWith("data/") ? String(gunzipSync(Buffer.from(text.split('"')[3], "base64"))) : text];
    }),
  );
}

/** The links and sources in a site's pages that lead to none of its files. */
export function brokenLinks(files) {
  const pages = [...files].filter(([file]) => file.endsWith(".html"));
  return pages.flatMap(([file, html]) =>
    [...html.matchAll(/ (?:href|src|action)="([^"#][^"?]*)/g)].flatMap(([, to]) =>
      files.has(to) ? [] : `${file}: ${to}`,
    ),
  );
}

/** Serves a site under a sub-path on loopback, and nothing else. Returns its address. */
export async function staticHost(site) {
  const prefix = "/courses/ai/";
  const files = serveStatic({ root: site, rewriteRequestPath: (path) => path.slice(prefix.length - 1) });
  const server = serve({ fetch: new Hono().get(`${prefix}*`, files).fetch, hostname: "127.0.0.1", port: 0 });
  await once(server, "listening");
  onTestFinished(() => void server.close());
  return `http://127.0.0.1:${server.address().port}${prefix}`;
}
