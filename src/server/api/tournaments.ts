import * as api from "../../../protocol/api.js";
import { tournamentSchema } from "../../../protocol/results.js";
import type { Arena } from "../../arena/arena.js";
import type { Limits } from "../limits.js";
import type { AddRoute } from "./route.js";

export function tournamentRoutes(route: AddRoute, { tournaments, results }: Arena, limits: Limits): void {
  const change = { token: "needed", reply: [api.tournamentStateSchema, "The tournament's id and status."] } as const;
  route(
    "POST /tournaments",
    {
      ...change,
      id: "startTournament",
      summary: "Start a tournament",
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
    { ...change, id: "resumeTournament", summary: "Play a tournament's unplayed games", limits: limits.tournament },
    ({ caller, key }) => tournaments.resume(caller, key),
  );
}
