// Part of `npm run build`: bundles the pages' scripts and styles into dist/assets, named by their content.
import { copyFileSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { basename, dirname, extname, join } from "node:path";
import { brotliCompressSync, gzipSync } from "node:zlib";
import { build } from "esbuild";
import { ASSET_SOURCES, assetFolder } from "../src/server/pages/assets.js";
import { packagePath } from "../src/support/package-path.js";

const outdir = assetFolder();
const { outputFiles, metafile } = await build({
  absWorkingDir: dirname(packagePath("src/server/browser/tsconfig.json")),
  entryPoints: [...ASSET_SOURCES],
  outdir,
  entryNames: "[name]-[hash]",
  assetNames: "[name]-[hash]",
  loader: { ".svg": "copy", ".woff2": "file" },
  // The views that the server shares are drawn here by Hono's small DOM runtime.
  alias: { "hono/jsx/jsx-runtime": "hono/jsx/dom/jsx-runtime" },
  bundle: true,
  minify: true,
  format: "iife",
  target: "es2023",
  metafile: true,
  write: false,
});

rmSync(outdir, { recursive: true, force: true });
mkdirSync(outdir, { recursive: true });
for (const { path, contents } of outputFiles) {
  writeFileSync(path, contents);
  if (extname(path) === ".woff2") continue;
  writeFileSync(`${path}.br`, brotliCompressSync(contents));
  writeFileSync(`${path}.gz`, gzipSync(contents, { level: 9 }));
}
const built = Object.entries(metafile.outputs).map(([path, { entryPoint, inputs }]) => [
  entryPoint ?? Object.keys(inputs)[0],
  basename(path),
]);
const manifest = Object.fromEntries(built.filter(([source]) => ASSET_SOURCES.some((name) => name === source)));
writeFileSync(join(outdir, "manifest.json"), JSON.stringify(manifest));
// The typeface's licence asks to travel with it.
copyFileSync(
  createRequire(import.meta.url).resolve("@fontsource-variable/inter/LICENSE"),
  join(outdir, "inter-licence.txt"),
);
