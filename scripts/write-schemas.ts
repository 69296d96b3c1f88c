import { writeFileSync } from "node:fs";
import { jsonSchemaFiles } from "../protocol/json-schemas.js";

for (const [name, text] of jsonSchemaFiles())
  writeFileSync(new URL(`../protocol/schemas/${name}`, import.meta.url), text);
