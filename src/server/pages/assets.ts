import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { serveStatic } from "@hono/node-server/serve-static";
import type { MiddlewareHandler } from "hono";
import { Refusal } from "../../arena/refusal.js";
import { memoize } from "../../support/memoize.js";
import { packagePath } from "../../support/package-path.js";

/** The files of src/server/browser that a page may name. */
export const ASSET_SOURCES = [
  "site.ts",
  "live.tsx",
  "game.tsx",
  "play.tsx",
  "show.ts",
  "exported.tsx",
  "styles/site.css",
  "icon.svg",
] as const;
export type Asset = (typeof ASSET_SOURCES)[number];

/** What `npm run build` writes beside the compiled code. */
export const builtPath = (name: string): string => join(dirname(packagePath("package.json")), "dist", name);

export const assetFolder = (): string => builtPath("assets");

export const builtText = memoize((name: string): string => {
  const path = builtPath(name);
  if (!existsSync(path)) throw new Refusal(503, "The pages have not been built. Run: npm run build");
  return readFileSync(path, "utf8");
}, String);

let manifest: Record<Asset, string> | undefined;

export function assetPath(source: Asset): string {
  manifest ??= JSON.parse(builtText("assets/manifest.json")) as Record<Asset, string>;
  return `/assets/${manifest[source]}`;
}

/** A file's name changes with its content, so a browser may keep it for ever. */
export function serveAssets(): MiddlewareHandler {
  return serveStatic({
    root: dirname(assetFolder()),
    precompressed: true,
    onFound(_, context) {
      context.header("Cache-Control", "public, max-age=31536000, immutable");
      context.header("Vary", "Accept-Encoding");
    },
  });
}
