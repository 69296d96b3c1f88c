import { ARENA_LIMITS } from "../../protocol/arena-limits.js";
import { FORMATS } from "../formats/index.js";
import { today } from "../store/schema.js";
import type { Draft } from "../tournament/draft.js";
import { hasBook } from "../tournament/opening-modes.js";
import { Refusal } from "./refusal.js";

/** Refuses a tournament that is over its creator's limits, and returns the most games that it can have. */
export function checkSize({ rules, clock, plan }: Draft, bots: number, role: "owner" | "admin"): number {
  if (plan.openings === "balanced" && !hasBook(rules))
    throw new Refusal(400, "An arena has balanced openings for 7x6 only.");
  const limits = ARENA_LIMITS.tournament[role];
  // An SPRT that does not end by itself ends at the limit.
  plan.gamesPerPairing ??= limits.games;
  const games = FORMATS[plan.format].mostGames(bots, plan.gamesPerPairing);
  const asked = { bots, games, ...clock, wakeMs: plan.wakeMs ?? 0 };
  for (const [name, limit] of Object.entries(limits)) {
    const value = asked[name as keyof typeof limits];
    if (value > limit)
      throw new Refusal(400, `An ${role}'s tournament is limited to ${name}: ${limit}, and this one has ${value}.`);
  }
  return asked.games;
}

/** The games that owners have scheduled today (UTC), which bounds how fast they can fill the disk. */
export class OwnerBudget {
  private readonly spent = new Map<number | "all", number>();
  private day = 0;

  constructor(private readonly total: number) {}

  /** Refuses if fewer than `games` are left today. */
  check(owner: number, games: number): void {
    const day = today();
    if (day !== this.day) this.spent.clear();
    this.day = day;
    const accounts = [
      { key: owner, limit: ARENA_LIMITS.ownerGamesPerDay, whose: "One owner's" },
      { key: "all", limit: this.total, whose: "All owners'" },
    ] as const;
    for (const { key, limit, whose } of accounts) {
      const left = limit - (this.spent.get(key) ?? 0);
      if (games > left)
        throw new Refusal(429, `${whose} tournaments may have ${limit} games a day, and ${left} are left today.`);
    }
  }

  spend(owner: number, games: number): void {
    for (const key of [owner, "all"] as const) this.spent.set(key, (this.spent.get(key) ?? 0) + games);
  }
}
