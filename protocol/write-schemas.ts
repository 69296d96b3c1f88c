import { writeFileSync } from "node:fs";
import { jsonSchemaFiles } from "./json-schemas.js";

for (const [name, text] of jsonSchemaFiles()) writeFileSync(new URL(`schemas/${name}`, import.meta.url), text);
