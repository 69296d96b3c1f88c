import type { TournamentRequest } from "../../protocol/api.js";
import { ARENA_LIMITS } from "../../protocol/arena-limits.js";
import type { Plan } from "../../protocol/plan.js";
import { FORMATS } from "../formats/index.js";
import type { Leaderboards } from "../results/leaderboards.js";
import type { NewTournament, StoredTournament } from "../store/competitions.js";
import { givenFields } from "../support/given-fields.js";
import { quote } from "../support/quote.js";
import { checkAnchor, draftTournament } from "../tournament/draft.js";
import { type Caller, demand } from "./access.js";
import type { Context } from "./context.js";
import { entryNamed } from "./old-versions.js";
import { guestRefusal } from "./owner-allowance.js";
import { Refusal } from "./refusal.js";
import type { RosterBot } from "./roster.js";
import { checkSize } from "./tournament-limits.js";

/** A start time this far back means now: the request took time, and a form has no seconds. */
const JUST_PAST_MS = 60_000;
const DAY_MS = 86_400_000;

/** Refuses a bot that may not enter a tournament. */
export function checkEntry(bot: RosterBot, { rules, creator }: Pick<StoredTournament, "rules" | "creator">): void {
  const isGuest = creator !== null && creator !== bot.id;
  const refusal = bot.endpoint?.refuses?.(rules) ?? (isGuest && guestRefusal(bot, rules));
  if (refusal) throw new Refusal(400, `${quote(bot.name)} cannot take part: ${refusal}.`);
  if (bot.state !== "active") throw new Refusal(409, `${quote(bot.name)} is ${bot.state}.`);
}

function startTimeOf({ startAt, open, sprt }: TournamentRequest): number | null {
  if (open && sprt) throw new Refusal(400, "An SPRT compares two named bots, so it cannot be open.");
  if (open && !startAt) throw new Refusal(400, "An open tournament needs a start time, until which bots can enter.");
  if (!startAt) return null;
  const at = Date.parse(startAt);
  const { scheduleAheadDays } = ARENA_LIMITS;
  if (at < Date.now() - JUST_PAST_MS)
    throw new Refusal(400, `That start time has passed. It is now ${new Date().toISOString().slice(0, 16)} UTC.`);
  if (at > Date.now() + scheduleAheadDays * DAY_MS)
    throw new Refusal(400, `A tournament can start at most ${scheduleAheadDays} days from now.`);
  return at;
}

/** The seeds of a knockout or a Swiss go by rating. Bots without one come last, in the order of their entry. */
async function seeded(leaderboards: Leaderboards, rules: string, plan: Plan): Promise<Plan> {
  if (!FORMATS[plan.format].stage) return plan;
  const { standings, former } = await leaderboards.ratedVersions(rules);
  const ratings = new Map([...standings, ...former].map(({ id, rating }) => [id, rating]));
  const ratingOf = (id: number): number => ratings.get(id) ?? Number.MIN_SAFE_INTEGER;
  return { ...plan, entrants: plan.entrants.toSorted((one, other) => ratingOf(other) - ratingOf(one)) };
}

/** Checks a request, and gives the tournament to store. */
export async function lineUp(
  context: Context,
  leaderboards: Leaderboards,
  caller: Caller,
  request: TournamentRequest,
): Promise<NewTournament> {
  const { defaultRules, clock, wakeMs } = context.settings;
  const { bots: names = [], open = false, rounds = 0, playoff = 0 } = request;
  demand(caller, caller.role !== "anyone", "the admin and the owners of bots");
  const creator = caller.role === "owner" ? caller.botId : null;
  const startAt = startTimeOf(request);
  // An open tournament is checked as if enough bots had entered. One of them that is down must not keep it from starting.
  const count = open ? Math.max(names.length, 2, rounds + 1, playoff) : names.length;
  const defaults = { rules: defaultRules, ...clock, wakeMs, onDown: open ? ("forfeit" as const) : undefined };
  const draft = draftTournament({ ...defaults, ...givenFields(request) }, count);
  checkSize(draft, count, creator === null ? "admin" : "owner");
  if (names.length < (FORMATS[draft.plan.format].subjects ?? 0))
    throw new Refusal(400, "Name the bot that is to play each of the others.");
  const entries = await Promise.all(names.map((name) => entryNamed(context, name)));
  checkAnchor(
    draft,
    entries.map(({ name }) => name),
  );
  const isIn = creator === null || entries.some(({ bot }) => bot.id === creator);
  demand(caller, isIn, "the admin and the owners of the bots in it");
  const entrants = entries.map(({ versionId }) => versionId);
  for (const [at, { bot, name, versionId }] of entries.entries()) {
    if (entrants.indexOf(versionId) < at) throw new Refusal(400, `${quote(name)} is named twice.`);
    checkEntry(bot, { ...draft, creator });
  }
  const oldVersions = entrants.filter((id, at) => id !== entries[at].bot.versionId);
  const plan = await seeded(leaderboards, draft.rules, { ...draft.plan, entrants, oldVersions, withdrawn: [] });
  const rated = creator === null && oldVersions.length === 0 && !plan.retries;
  return { ...draft, plan, creator, rated, startAt, open };
}

/**
 * The plan with which a scheduled tournament starts: each bot's latest version, without those that could never play,
 * and with no more rounds or playoff places than they fill. Undefined if too few are left.
 */
export async function finalPlan(
  { roster, store }: Context,
  leaderboards: Leaderboards,
  { rules, plan }: StoredTournament,
): Promise<Plan | undefined> {
  const bots = await store.read.versionBots(plan.entrants);
  const versions = plan.entrants.map((id, at) => {
    const { state, endpoint, versionId } = roster.withId(bots[at]) as RosterBot;
    if (state === "retired") return undefined;
    return plan.oldVersions?.includes(id) ? id : endpoint?.refuses?.(rules) ? undefined : versionId;
  });
  const entrants = versions.filter((id) => id !== undefined);
  if (entrants.length < 2 || versions.slice(0, FORMATS[plan.format].subjects ?? 0).includes(undefined))
    return undefined;
  const rounds = plan.rounds && Math.min(plan.rounds, entrants.length - 1);
  const playoff = plan.playoff && Math.min(plan.playoff, entrants.length);
  return seeded(leaderboards, rules, { ...plan, entrants, rounds, playoff });
}
