import { ARENA_LIMITS } from "../../protocol/arena-limits.js";
import { mostGames } from "../formats/extent.js";
import { mayTake } from "../shares/pool.js";
import type { Draft } from "../tournament/draft.js";
import { hasBook } from "../tournament/opening-modes.js";
import type { Context } from "./context.js";
import { Refusal } from "./refusal.js";

/** Refuses a tournament that is over its creator's limits. */
export function checkSize({ rules, clock, plan }: Draft, bots: number, role: "owner" | "admin"): void {
  if (plan.openings === "balanced" && !hasBook(rules))
    throw new Refusal(400, "An arena has balanced openings for 7x6 only.");
  const limits = ARENA_LIMITS.tournament[role];
  // An SPRT that does not end by itself ends at the limit.
  plan.gamesPerPairing ??= limits.games;
  const games = mostGames(plan, bots);
  const asked = { bots, games, ...clock, wakeMs: plan.wakeMs ?? 0 };
  for (const [name, limit] of Object.entries(limits)) {
    const value = asked[name as keyof typeof limits];
    if (value > limit)
      throw new Refusal(400, `An ${role}'s tournament is limited to ${name}: ${limit}, and this one has ${value}.`);
  }
}

/** Refuses an owner another running tournament. `running` has the creator of each that an owner is running now. */
export function checkRoom({ quota, caps }: Context, owner: number, running: number[]): void {
  const { runningPerOwner, runningByOwners } = ARENA_LIMITS;
  if (running.filter((other) => other === owner).length >= runningPerOwner)
    throw new Refusal(429, `An owner may run ${runningPerOwner} tournaments at once. Wait for one, or cancel it.`);
  const client = quota.bots.clientOf(owner);
  const held = running.filter((other) => quota.bots.clientOf(other) === client).length;
  if (!mayTake(held, runningByOwners - running.length)) {
    caps.bite("tournaments", { client });
    throw new Refusal(429, `Your address runs its share of the owners' ${runningByOwners} tournaments. Wait for one.`);
  }
  if (!quota.mayPlayTournaments(owner)) {
    caps.bite("tournament-share", { botId: owner, client });
    throw new Refusal(429, "Your tournaments have had their share of the day's games. Try again after midnight UTC.");
  }
}
