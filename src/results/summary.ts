import type { Bot } from "../../protocol/api.js";
import type { BotStatus, TournamentSummary } from "../../protocol/results.js";
import { FORMATS } from "../formats/index.js";
import { parseEndpoint } from "../players/endpoints/index.js";
import type { StoredBot } from "../store/bots.js";
import type { StoredTournament } from "../store/competitions.js";

export function summaryOf(tournament: StoredTournament): TournamentSummary {
  const { publicId, status, createdAt, rules, clock, plan, games } = tournament;
  return {
    id: publicId,
    name: plan.name ?? `${FORMATS[plan.format].title} on ${rules}`,
    status,
    createdAt: new Date(createdAt).toISOString(),
    rules,
    clock,
    format: plan.format,
    playoff: plan.playoff,
    gamesPerPairing: plan.gamesPerPairing,
    openings: typeof plan.openings === "string" ? plan.openings : "file",
    seed: plan.seed,
    games,
  };
}

/** What anyone may know of a bot. */
export function publicBot(bot: StoredBot, status: BotStatus): Bot {
  const { name, version, rules, concurrency, gamesPerDay, challenges } = bot;
  const house = parseEndpoint(bot.url)?.kind === "house";
  return {
    name,
    version,
    status,
    disqualified: bot.disqualifiedAt !== null,
    house,
    rules,
    concurrency,
    gamesPerDay,
    challenges,
    createdAt: new Date(bot.createdAt).toISOString(),
  };
}
