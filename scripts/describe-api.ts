// Part of `npm run build`: writes the OpenAPI document and the reference page. An arena that made them for its first
// visitor would hold up its clocks.
import { EventEmitter } from "node:events";
import { writeFileSync } from "node:fs";
import type { Arena } from "../src/arena/arena.js";
import { openApiDocument } from "../src/server/api/document.js";
import { apiRoutes } from "../src/server/api/index.js";
import { newRouter } from "../src/server/api/route.js";
import { createLimits } from "../src/server/limits.js";
import { builtPath } from "../src/server/pages/assets.js";
import { type ApiDocument, referenceHtml } from "../src/server/pages/reference.js";

/** The routes are only listed, never called, so they need no arena behind them. */
const arena = { results: {}, engine: new EventEmitter() } as Arena;
const document = openApiDocument(newRouter().route("/api/v1", apiRoutes(arena, createLimits(arena))).openAPIRegistry);

writeFileSync(builtPath("openapi.json"), JSON.stringify(document));
writeFileSync(builtPath("reference.html"), referenceHtml(document as ApiDocument));
