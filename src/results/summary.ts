import type { Bot } from "../../protocol/api.js";
import type { BotStatus, TournamentSummary } from "../../protocol/results.js";
import { FORMATS } from "../formats/index.js";
import { houseKind } from "../players/endpoints/house.js";
import type { StoredBot } from "../store/bots.js";
import { isPending, type StoredTournament } from "../store/competitions.js";

const dateOf = (ms: number): string => new Date(ms).toISOString();

export function summaryOf(tournament: StoredTournament): TournamentSummary {
  const { publicId, status, createdAt, rules, clock, plan, games, startAt, startedAt, open, cancelledBy } = tournament;
  return {
    id: publicId,
    name: plan.name ?? `${FORMATS[plan.format].title} on ${rules}`,
    status,
    createdAt: dateOf(createdAt),
    rules,
    clock,
    format: plan.format,
    playoff: plan.playoff,
    gamesPerPairing: plan.gamesPerPairing,
    openings: typeof plan.openings === "string" ? plan.openings : "file",
    // With the seed, an entrant could prepare for the openings.
    seed: isPending(tournament) ? "" : plan.seed,
    games,
    startAt: startAt === null ? undefined : dateOf(startAt),
    startedAt: isPending(tournament) ? undefined : dateOf(startedAt ?? createdAt),
    open,
    onDown: plan.onDown,
    cancelledBy: cancelledBy ?? undefined,
  };
}

/** What anyone may know of a bot. */
export function publicBot(bot: StoredBot, status: BotStatus): Bot {
  const { name, author, description, version, rules, concurrency, gamesPerDay, challenges } = bot;
  const house = houseKind.parse(bot.url) !== undefined;
  return {
    name,
    author,
    description,
    version,
    status,
    disqualified: bot.disqualifiedAt !== null,
    house,
    rules,
    concurrency,
    gamesPerDay,
    challenges,
    createdAt: dateOf(bot.createdAt),
  };
}
