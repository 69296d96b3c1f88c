import type { Context } from "hono";
import * as api from "../../../protocol/api.js";
import { gameRecordSchema } from "../../../protocol/record.js";
import { leaderboardSchema } from "../../../protocol/results.js";
import { demand } from "../../arena/access.js";
import type { Arena } from "../../arena/arena.js";
import { logsFor, mayReadLogs } from "../../arena/game-logs.js";
import { logFault } from "../../arena/log-fault.js";
import { parseRules } from "../../game/rules.js";
import { FORMAT_FILES } from "../../notation/write.js";
import { free } from "../free-bytes.js";
import type { Limits } from "../limits.js";
import { sendPieces } from "../send-stream.js";
import type { AddRoute } from "./route.js";

/** A reply that states its length need not be copied to be measured. */
const sendJson = (context: Context, json: Uint8Array<ArrayBuffer>): Response =>
  context.body(json, 200, {
    "Content-Type": "application/json",
    "Content-Length": String(json.length),
  });

export function gameRoutes(route: AddRoute, arena: Arena, limits: Limits): void {
  const { settings, log } = arena;
  const { games, leaderboards } = arena.results;
  route(
    "GET /leaderboard",
    {
      id: "getLeaderboard",
      summary: "Show a leaderboard",
      description: "From ladder games and the admin's tournaments at the ladder's clock.",
      query: api.gameQuerySchema.pick({ rules: true }),
      reply: [leaderboardSchema, "Every bot with a rated game, best first."],
    },
    async ({ query, context }) =>
      sendJson(context, await leaderboards.json(parseRules(query.rules || settings.defaultRules).name)),
  );
  route(
    "GET /games",
    {
      id: "listGames",
      summary: "List games, newest first",
      query: api.gameQuerySchema.extend(api.pageQuerySchema.shape),
      reply: [api.gamePageSchema, "A page of game records."],
    },
    async ({ query, context }) => {
      const bytes = await games.listAsJson(query);
      context.env.outgoing.once("close", () => free(bytes));
      return sendJson(context, bytes);
    },
  );
  route(
    "GET /games/{id}",
    { id: "getGame", summary: "Show a game", reply: [gameRecordSchema, "The game record."] },
    ({ key }) => games.get(key),
  );
  route(
    "GET /games/{id}/logs",
    {
      id: "getGameLogs",
      summary: "Read the `log` of a game's replies",
      description: "An owner gets that of its own bot, and the admin both.",
      token: "needed",
      reply: [api.gameLogSchema, "The logs."],
    },
    async ({ caller, key }) => {
      const game = await games.get(key);
      demand(caller, mayReadLogs(arena, caller, game), "the owners of the game's bots and the admin");
      return { logs: await logsFor(arena, [caller], game) };
    },
  );
  route(
    "GET /transcripts",
    {
      id: "downloadTranscripts",
      summary: "Download every matching game, oldest first",
      limits: limits.job,
      query: api.transcriptQuerySchema,
      reply: [api.transcriptsSchema, "A file in the chosen format."],
      types: Object.values(FORMAT_FILES).map(({ contentType }) => contentType.split(";")[0]),
    },
    async ({ query, context }) => {
      const { extension, contentType } = FORMAT_FILES[query.format];
      const pieces = await games.transcripts(query);
      const headers = {
        "Content-Type": contentType,
        "Content-Disposition": `attachment; filename="games.${extension}"`,
      };
      const onFailure = (err: unknown): void => logFault(log, err, "A download broke off.");
      return sendPieces(context, pieces, headers, onFailure);
    },
  );
}
