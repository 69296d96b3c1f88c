// `npm run bench` runs the referee's benchmark; `npm run bench -- NAME [ARGUMENTS]` runs NAME.bench.ts.
import { readdirSync } from "node:fs";

const names = readdirSync(new URL(".", import.meta.url))
  .filter((file) => file.endsWith(".bench.ts"))
  .map((file) => file.replace(".bench.ts", ""));
const [name = "referee"] = process.argv.splice(2, 1);
if (!names.includes(name)) throw new Error(`There is no benchmark "${name}". There are: ${names.join(", ")}.`);
await import(`./${name}.bench.ts`);
