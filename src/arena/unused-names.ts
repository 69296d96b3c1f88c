import { ARENA_LIMITS } from "../../protocol/arena-limits.js";
import type { Context } from "./context.js";

/** Frees the names of the bots that were submitted without a URL, and have not passed a practice request in time. */
export async function freeUnusedNames({ roster, store }: Context): Promise<void> {
  const before = Date.now() - ARENA_LIMITS.unusedNameMs;
  const unused = roster.all.filter((bot) => bot.unproven && bot.createdAt < before);
  for (const { id } of unused) roster.put(await store.write.freeName(id));
}
