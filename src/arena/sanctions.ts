import type { BotChange } from "../../protocol/api.js";
import { ANCHOR } from "../results/rated-versions.js";
import type { BotFields, StoredBot } from "../store/bots.js";
import { quote } from "../support/quote.js";
import { type Caller, demand } from "./access.js";
import { Refusal } from "./refusal.js";

type Sanctions = Pick<BotFields, "state" | "pausedBy" | "disqualifiedAt">;

/** A disqualified bot is paused too, since its games would be of no use to anyone. */
function afterVerdict(bot: Sanctions, disqualified: boolean): Sanctions {
  const disqualifiedAt = disqualified ? (bot.disqualifiedAt ?? Date.now()) : null;
  if (disqualified && bot.state === "active") return { state: "paused", pausedBy: "disqualification", disqualifiedAt };
  const resumes = !disqualified && bot.state === "paused" && bot.pausedBy === "disqualification";
  return resumes ? { state: "active", pausedBy: null, disqualifiedAt } : { ...bot, disqualifiedAt };
}

/** What a change makes of a bot's pause and its disqualification. It refuses what the caller may not do. */
export function sanctionsAfter(
  caller: Caller,
  bot: StoredBot,
  { paused, disqualified, newVersion }: BotChange,
): Sanctions {
  const isAdmin = caller.role === "admin";
  demand(caller, isAdmin || disqualified === undefined, "the admin");
  if (bot.url === ANCHOR.url && (disqualified || newVersion))
    throw new Refusal(
      400,
      `All ratings are measured from ${quote(bot.name)}, so its games must go on counting as they are.`,
    );
  const before = { state: bot.state, pausedBy: bot.pausedBy, disqualifiedAt: bot.disqualifiedAt };
  const now = disqualified === undefined ? before : afterVerdict(before, disqualified);
  if (paused === undefined) return now;
  if (paused) return { ...now, state: "paused", pausedBy: isAdmin || now.pausedBy === "admin" ? "admin" : null };
  if (now.disqualifiedAt !== null)
    throw new Refusal(
      isAdmin ? 409 : 403,
      `${quote(bot.name)} stays paused until the admin lifts its disqualification.`,
    );
  if (now.pausedBy === "admin" && !isAdmin)
    throw new Refusal(403, `The admin paused ${quote(bot.name)}, and only the admin can resume it.`);
  return { ...now, state: "active", pausedBy: null };
}
