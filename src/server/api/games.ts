import { z } from "zod";
import {
  gamePageSchema,
  gameQuerySchema,
  pageQuerySchema,
  transcriptQuerySchema,
  transcriptsSchema,
} from "../../../protocol/api.js";
import { gameRecordSchema } from "../../../protocol/record.js";
import { leaderboardSchema } from "../../../protocol/results.js";
import type { Arena } from "../../arena/arena.js";
import { logFault } from "../../arena/log-fault.js";
import { parseRules } from "../../game/rules.js";
import { FORMAT_FILES } from "../../notation/write.js";
import type { Limits } from "../limits.js";
import { sendStream } from "../send-stream.js";
import { answers, json, newRouter } from "./route.js";

const tags = ["Games"];

/** Some routes send JSON that is already bytes, so TypeScript cannot check it against their schemas. */
const JSON_TYPE = { "Content-Type": "application/json" };

const FILES = Object.fromEntries(
  Object.values(FORMAT_FILES).map(({ contentType }) => [contentType.split(";")[0], { schema: transcriptsSchema }]),
);

export const gameRoutes = ({ results: { games, leaderboards }, settings, log }: Arena, limits: Limits) =>
  newRouter()
    .openapi(
      {
        method: "get",
        path: "/leaderboard",
        operationId: "getLeaderboard",
        tags,
        summary: "Show a leaderboard",
        description: "From ladder games and the admin's tournaments at the ladder's clock.",
        request: { query: gameQuerySchema.pick({ rules: true }) },
        responses: answers({ 200: json(leaderboardSchema, "Every bot with a rated game, best first.") }),
      },
      async (context) => {
        const rules = parseRules(context.req.valid("query").rules || settings.defaultRules).name;
        return context.body(await leaderboards.json(rules), 200, JSON_TYPE) as never;
      },
    )
    .openapi(
      {
        method: "get",
        path: "/games",
        operationId: "listGames",
        tags,
        summary: "List games, newest first",
        request: { query: gameQuerySchema.extend(pageQuerySchema.shape) },
        responses: answers({ 200: json(gamePageSchema, "A page of game records.") }),
      },
      async (context) => {
        const page = await games.listAsJson(context.req.valid("query"));
        return sendStream(context, () => [page], JSON_TYPE) as never;
      },
    )
    .openapi(
      {
        method: "get",
        path: "/games/{id}",
        operationId: "getGame",
        tags,
        summary: "Show a game",
        request: { params: z.object({ id: z.string() }) },
        responses: answers({ 200: json(gameRecordSchema, "The game record.") }),
      },
      async (context) => context.json(await games.get(context.req.valid("param").id), 200),
    )
    .openapi(
      {
        method: "get",
        path: "/transcripts",
        operationId: "downloadTranscripts",
        tags,
        summary: "Download every matching game, oldest first",
        middleware: limits.download,
        request: { query: transcriptQuerySchema },
        responses: answers({ 200: { description: "A file in the chosen format.", content: FILES } }),
      },
      async (context) => {
        const query = context.req.valid("query");
        const { extension, contentType } = FORMAT_FILES[query.format];
        const pieces = await games.transcripts(query);
        const headers = {
          "Content-Type": contentType,
          "Content-Disposition": `attachment; filename="games.${extension}"`,
        };
        const onFailure = (err: unknown): void => logFault(log, err, "A download broke off.");
        return sendStream(context, () => pieces, headers, onFailure) as never;
      },
    );
