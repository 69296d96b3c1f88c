// Part of `npm run build`. Kysely is 250 files, which take a thread over 100 ms and 4 MB to load one by one, and an
// arena has three threads that use it. So it is bundled with the store's code. Every other package stays outside.
import { copyFileSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { build } from "esbuild";
import { packagePath } from "../src/package-path.js";

const root = dirname(packagePath("package.json"));
const outdir = join(root, "dist", "store-thread");
const { dependencies } = createRequire(import.meta.url)("#root/package.json");

rmSync(outdir, { recursive: true, force: true });
await build({
  absWorkingDir: root,
  entryPoints: ["src/app/threads/store.ts"],
  outdir,
  external: Object.keys(dependencies).filter((name) => name !== "kysely"),
  bundle: true,
  // Only the driver that is used gets loaded.
  splitting: true,
  platform: "node",
  format: "esm",
  target: "es2023",
});
const kysely = join(dirname(createRequire(import.meta.url).resolve("kysely")), "..", "..");
copyFileSync(join(kysely, "LICENSE"), join(outdir, "kysely-licence.txt"));
