import { z } from "zod";
import { endRequestSchema, moveRequestSchema, replySchema } from "./bot.js";
import { gameRecordSchema } from "./record.js";

const SOURCES = {
  "move-request": moveRequestSchema,
  "end-request": endRequestSchema,
  reply: replySchema,
  "game-record": gameRecordSchema,
};

/** The text of each file in `schemas/`. They describe input, so that unknown fields stay allowed. */
export const jsonSchemaFiles = (): [name: string, text: string][] =>
  Object.entries(SOURCES).map(([name, schema]) => [
    `${name}.json`,
    `${JSON.stringify(z.toJSONSchema(schema, { io: "input" }), null, 2)}\n`,
  ]);
