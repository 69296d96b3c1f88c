// `npm run bench` runs the usual benchmarks; `npm run bench -- NAME [ARGUMENTS]` runs NAME.bench.ts.
import { execFileSync } from "node:child_process";
import { readdirSync } from "node:fs";

const USUAL = ["referee", "variants", "features", "rating speed", "arena", "pages"];

const names = readdirSync(new URL(".", import.meta.url))
  .filter((file) => file.endsWith(".bench.ts"))
  .map((file) => file.replace(".bench.ts", ""));
const [name] = process.argv.splice(2, 1);
if (name) {
  if (!names.includes(name)) throw new Error(`There is no benchmark "${name}". There are: ${names.join(", ")}.`);
  await import(`./${name}.bench.ts`);
} else {
  for (const words of USUAL) {
    console.log(`\n# ${words}`);
    execFileSync(process.execPath, [...process.execArgv, process.argv[1], ...words.split(" ")], { stdio: "inherit" });
  }
}
