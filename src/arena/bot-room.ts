import { ARENA_LIMITS } from "../../protocol/arena-limits.js";
import { mayTake } from "../shares/pool.js";
import type { StoredBot } from "../store/bots.js";
import type { Context } from "./context.js";
import { Refusal } from "./refusal.js";

/** Refuses another bot if the arena is full. A client is held to its share only once it has more than any class. */
export function checkRoomForBot({ roster, settings, caps }: Context, client: string | null): void {
  const bots = roster.current;
  const held = client === null ? 0 : bots.filter((bot) => bot.client === client).length;
  const free = settings.maxBots - bots.length;
  if (free > 0 && (held < ARENA_LIMITS.perClient.botsPerDay || mayTake(held, free))) return;
  caps.bite("bots", { client: client ?? undefined });
  if (free <= 0) throw new Refusal(403, `This arena is full: it takes ${settings.maxBots} bots.`);
  throw new Refusal(403, `Your address has ${held} bots, which is its share of this arena. Retire one first.`);
}

/** Refuses rules sets that would need a new ladder beyond the client's share. Only active bots hold a rules set. */
export function checkRoomForRules({ roster, caps }: Context, bot: Partial<StoredBot>, old?: StoredBot): void {
  const { id, client, rules = [], state = "active" } = { ...old, ...bot };
  if (state !== "active") return;
  const active = roster.all.filter((other) => other.state === "active");
  const inUse = new Set(active.flatMap((other) => other.rules));
  const added = rules.filter((name) => !inUse.has(name)).length;
  if (added === 0) return;
  const others = active.filter((other) => other.id !== id);
  const after = new Set([...others.flatMap((other) => other.rules), ...rules]).size;
  const held = after - new Set(others.flatMap((other) => (client && other.client === client ? [] : other.rules))).size;
  // The rule is applied to the last of the new rules sets.
  if (mayTake(held - 1, ARENA_LIMITS.rulesSets - after + 1)) return;
  caps.bite("rules-sets", { client: client ?? undefined });
  const limit = `This arena runs at most ${ARENA_LIMITS.rulesSets} rules sets, and your address has its share of them`;
  throw new Refusal(403, `${limit}. Enter one that is in use, or pause a bot that holds others.`);
}
