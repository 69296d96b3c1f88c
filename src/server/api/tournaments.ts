import { z } from "zod";
import {
  pageQuerySchema,
  tournamentPageSchema,
  tournamentRequestSchema,
  tournamentStateSchema,
} from "../../../protocol/api.js";
import { tournamentSchema } from "../../../protocol/results.js";
import type { Arena } from "../../arena/arena.js";
import type { Limits } from "../limits.js";
import { answers, json, jsonBody, newRouter, plainJson, TOKEN } from "./route.js";

const tags = ["Tournaments"];
const params = z.object({ id: z.string() });
const state = json(tournamentStateSchema, "The tournament's id and status.");

export const tournamentRoutes = ({ tournaments, results }: Arena, limits: Limits) =>
  newRouter()
    .openapi(
      {
        method: "post",
        path: "/tournaments",
        operationId: "startTournament",
        tags,
        summary: "Start a tournament",
        description:
          "For the admin, or the owner of a bot in it. The admin's count for the leaderboard if they use the ladder's clock.",
        security: TOKEN,
        middleware: [...limits.tournament, plainJson],
        request: { body: jsonBody(tournamentRequestSchema) },
        responses: answers({ 201: state }),
      },
      async (context) => context.json(await tournaments.start(context.var.caller, context.req.valid("json")), 201),
    )
    .openapi(
      {
        method: "get",
        path: "/tournaments",
        operationId: "listTournaments",
        tags,
        summary: "List the tournaments, newest first",
        request: { query: pageQuerySchema },
        responses: answers({ 200: json(tournamentPageSchema, "A page of tournaments.") }),
      },
      async (context) => context.json(await results.tournaments.list(context.req.valid("query")), 200),
    )
    .openapi(
      {
        method: "get",
        path: "/tournaments/{id}",
        operationId: "getTournament",
        tags,
        summary: "Show a tournament",
        request: { params },
        responses: answers({ 200: json(tournamentSchema, "Its progress, standings and crosstable.") }),
      },
      async (context) => context.json(await results.tournaments.get(context.req.valid("param").id), 200),
    )
    .openapi(
      {
        method: "delete",
        path: "/tournaments/{id}",
        operationId: "cancelTournament",
        tags,
        summary: "Cancel a tournament",
        description: "Finished games are kept.",
        security: TOKEN,
        request: { params },
        responses: answers({ 200: state }),
      },
      async (context) => context.json(await tournaments.cancel(context.var.caller, context.req.valid("param").id), 200),
    )
    .openapi(
      {
        method: "post",
        path: "/tournaments/{id}/resume",
        operationId: "resumeTournament",
        tags,
        summary: "Play a tournament's unplayed games",
        security: TOKEN,
        middleware: limits.tournament,
        request: { params },
        responses: answers({ 200: state }),
      },
      async (context) => context.json(await tournaments.resume(context.var.caller, context.req.valid("param").id), 200),
    );
