import type { GameLogs } from "../../protocol/api.js";
import type { GameRecord } from "../../protocol/record.js";
import type { Caller } from "./access.js";
import type { Arena } from "./arena.js";

type Parts = Pick<Arena, "roster" | "results">;

/** Whether the caller is the admin, or the owner of one of the game's bots. */
export const mayReadLogs = ({ roster }: Parts, caller: Caller, { red, yellow }: GameRecord): boolean =>
  caller.role === "admin" ||
  (caller.role === "owner" && [red, yellow].includes(roster.withId(caller.botId)?.name ?? ""));

/** What these callers may read of a game's logs: an owner its own bot's, and the admin both. No other code reads them. */
export async function logsFor(
  { results }: Parts,
  callers: Caller[],
  { id = "" }: GameRecord,
): Promise<GameLogs["logs"]> {
  const isAdmin = callers.some(({ role }) => role === "admin");
  const owned = callers.flatMap((caller) => (caller.role === "owner" ? caller.botId : []));
  if (!isAdmin && owned.length === 0) return [];
  const found = await results.source.store.read.findLogs(id, isAdmin ? "both" : owned);
  return found
    .flatMap(({ colour, entries }) => entries.map(([stone, text]) => ({ player: colour, stone, text })))
    .sort((one, other) => one.stone - other.stone);
}
