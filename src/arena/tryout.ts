import { lookup } from "node:dns/promises";
import { BOT_URL_RULE } from "../../protocol/bot-url.js";
import { DEFAULT_RULES } from "../game/rules.js";
import { readEndpoint } from "../players/endpoints/index.js";
import { isSocketAddress, newSocketAddress } from "../players/endpoints/socket.js";
import { isPublicAddress } from "../players/http/address-guard.js";
import { wakeTimeOf } from "../referee/wake.js";
import { practise } from "../scheduler/practice.js";
import type { BotFields } from "../store/bots.js";
import type { Caller } from "./access.js";
import { evidenceFor } from "./bot-views.js";
import type { Context } from "./context.js";
import { Refusal } from "./refusal.js";

/** The submitter is waiting, so a plain failure is retried only long enough for a bot that was just started. */
const SUBMISSION_RETRY_MS = 1500;
const CONNECT_INSTEAD = " Or enter it from where it is, with: c4arena connect NAME URL --server ARENA";

type Place = Pick<BotFields, "url" | "trusted" | "address"> & Partial<Pick<BotFields, "unproven">>;

/** The guard is lifted only for a URL that was non-public when the admin gave it: a public name may change hands. */
export async function placeOf(caller: Caller, text: string | null): Promise<Place> {
  if (text === null) return { url: newSocketAddress(), address: null, trusted: false };
  const endpoint = readEndpoint(text, "anyone");
  if (endpoint?.kind !== "url") throw new Refusal(400, `A bot needs ${BOT_URL_RULE}.`);
  const found = await lookup(endpoint.url.hostname.replace(/^\[|\]$/g, ""), { all: true }).catch(() => []);
  const address = found.flatMap((entry) => (isPublicAddress(entry.address) ? [] : entry.address)).join(" ") || null;
  return { url: endpoint.address, address, trusted: caller.role === "admin" && address !== null, unproven: 0 };
}

/**
 * Refuses a bot that fails a practice request. Returns the time of a reply that was too slow for the clock twice, since
 * the first may only have woken the bot.
 */
export async function tryOut(
  { engine, settings }: Context,
  caller: Caller,
  bot: Parameters<typeof practise>[1],
  rulesSets: string[],
): Promise<number> {
  // A bot that connects gets its practice request when it does.
  if (isSocketAddress(bot.url)) return 0;
  const { clock } = settings;
  const wakeTime = { ...wakeTimeOf(settings.wakeMs), retryMs: SUBMISSION_RETRY_MS };
  let slowestMs = 0;
  for (const rules of rulesSets.length > 0 ? rulesSets : [DEFAULT_RULES]) {
    const ask = () => practise(engine.scheduler, bot, { rules, clock, wakeTime }, engine.signal);
    const { evidence, elapsedMs } = await ask();
    if (evidence) {
      const instead = evidence.code === "address-refused" ? CONNECT_INSTEAD : "";
      const detail = `The practice request on ${rules} failed. ${evidence.cause} ${evidence.fix}${instead}`;
      throw new Refusal(422, detail, evidenceFor(caller, evidence));
    }
    if (elapsedMs > clock.moveMs && slowestMs <= clock.moveMs) slowestMs = Math.min(elapsedMs, (await ask()).elapsedMs);
  }
  return slowestMs;
}
