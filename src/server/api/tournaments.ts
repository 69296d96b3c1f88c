import * as api from "../../../protocol/api.js";
import { tournamentSchema } from "../../../protocol/results.js";
import type { Arena } from "../../arena/arena.js";
import { gradesTable, standingsTable } from "../../arena/tables.js";
import type { Limits } from "../limits.js";
import { sendTable } from "../send-table.js";
import type { AddRoute } from "./route.js";

export function tournamentRoutes(route: AddRoute, arena: Arena, limits: Limits): void {
  const { tournaments, entries, results } = arena;
  const change = { token: "needed", reply: [api.tournamentStateSchema, "The tournament's id and status."] } as const;
  route(
    "POST /tournaments",
    {
      ...change,
      id: "startTournament",
      summary: "Start or schedule a tournament",
      description:
        "For the admin, or the owner of a bot in it. The admin's count for the leaderboard if they use the ladder's clock.",
      limits: limits.tournament,
      body: api.tournamentRequestSchema,
      status: 201,
    },
    ({ caller, body }) => tournaments.start(caller, body),
  );
  route(
    "GET /tournaments",
    {
      id: "listTournaments",
      summary: "List the tournaments, newest first",
      query: api.pageQuerySchema,
      reply: [api.tournamentPageSchema, "A page of tournaments."],
    },
    ({ query }) => results.tournaments.list(query),
  );
  route(
    "GET /tournaments/{id}",
    {
      id: "getTournament",
      summary: "Show a tournament",
      reply: [tournamentSchema, "Its progress, standings and crosstable."],
    },
    ({ key }) => results.tournaments.get(key),
  );
  route(
    "DELETE /tournaments/{id}",
    { ...change, id: "cancelTournament", summary: "Cancel a tournament", description: "Finished games are kept." },
    ({ caller, key }) => tournaments.cancel(caller, key),
  );
  route(
    "POST /tournaments/{id}/resume",
    {
      ...change,
      id: "resumeTournament",
      summary: "Play a tournament's unplayed games",
      description:
        "A retired bot is withdrawn, unless it is to forfeit. What the admin cancelled, only the admin resumes.",
      limits: limits.tournament,
      query: api.resumeQuerySchema,
    },
    ({ caller, key, query }) => tournaments.resume(caller, key, query),
  );
  route(
    "POST /tournaments/{id}/start",
    { ...change, id: "startTournamentNow", summary: "Start a scheduled tournament now", limits: limits.tournament },
    ({ caller, key }) => tournaments.startNow(caller, key),
  );

  const entry = { ...change, limits: limits.change };
  const beforeStart = "Until the start. For the admin and, if the tournament is open, the bot's owner.";
  route(
    "PUT /tournaments/{id}/entries/{name}",
    { ...entry, id: "enterTournament", summary: "Enter a bot", description: beforeStart },
    ({ caller, key, context }) => entries.enter(caller, key, context.req.param("name") ?? ""),
  );
  route(
    "DELETE /tournaments/{id}/entries/{name}",
    { ...entry, id: "withdrawFromTournament", summary: "Withdraw a bot", description: beforeStart },
    ({ caller, key, context }) => entries.withdraw(caller, key, context.req.param("name") ?? ""),
  );
  route(
    "PATCH /tournaments/{id}/entries/{name}",
    {
      ...entry,
      id: "repointEntry",
      summary: "Give a frozen entry another URL",
      description: "For the admin. The URL must pass a practice request, and the tournament shows that it was changed.",
      body: api.entryChangeSchema,
    },
    ({ caller, key, body, context }) => entries.repoint(caller, key, context.req.param("name") ?? "", body),
  );

  const table = { reply: [api.tableSchema, "The file."], types: ["text/csv"] as string[] } as const;
  route(
    "GET /tournaments/{id}/standings.csv",
    { ...table, id: "downloadStandings", summary: "Download the standings" },
    async ({ key, context }) => sendTable(context, await standingsTable(arena, key)),
  );
  route(
    "GET /tournaments/{id}/grades.csv",
    {
      ...table,
      id: "downloadGrades",
      summary: "Download the grades",
      description: "For the admin: a row for each invitation, with its class list's columns and its bot's results.",
      token: "needed",
    },
    async ({ caller, key, context }) => sendTable(context, await gradesTable(arena, caller, key)),
  );
}
