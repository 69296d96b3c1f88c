import type { Bot, BotPage, ForfeitPage, PageQuery } from "../../protocol/api.js";
import type { Evidence } from "../../protocol/evidence.js";
import { cursorOf, positionOf } from "../../protocol/paging.js";
import { isSocketAddress } from "../players/endpoints/socket.js";
import type { Results } from "../results/results.js";
import { publicBot } from "../results/summary.js";
import { versionsOf } from "../results/versions.js";
import type { StoredBot } from "../store/bots.js";
import { type Caller, demand, mayManage } from "./access.js";
import type { Context } from "./context.js";
import type { Ladders } from "./ladders.js";

const LATEST_FORFEITS = 10;

/**
 * A reply from a non-public address may come from some other service on the host's network. Only the admin
 * sees it, or the owner of a bot that answered from that very address when it was accepted.
 */
export function evidenceFor(caller: Caller, evidence: Evidence, accepted: string | null = null): Evidence {
  if (caller.role === "admin" || evidence.address === undefined) return evidence;
  const isTheBot = accepted?.split(" ").includes(evidence.address);
  return { ...evidence, address: undefined, body: isTheBot ? evidence.body : undefined };
}

/** What each caller may see of the bots. */
export class BotViews {
  constructor(
    private readonly context: Context,
    private readonly statuses: Pick<Ladders, "statusOf" | "outageOf">,
    private readonly results: Results,
  ) {}

  of(caller: Caller, bot: StoredBot): Bot {
    const { url, secret } = bot;
    const open = { ...publicBot(bot, this.statuses.statusOf(bot)), heldBack: this.context.caps.of(bot.id) };
    if (!mayManage(caller, bot)) return open;
    const outage = this.statuses.outageOf(bot);
    return {
      ...open,
      url: isSocketAddress(url) ? undefined : url,
      secret,
      label: (caller.role === "admin" && bot.label) || undefined,
      pausedByAdmin: bot.pausedBy !== null,
      outage: outage && evidenceFor(caller, outage, bot.address),
    };
  }

  list(caller: Caller, page: PageQuery): BotPage {
    const later = this.context.roster.all.filter((bot) => bot.id > (positionOf(page) ?? 0));
    const bots = later.slice(0, page.limit).map((bot) => this.of(caller, bot));
    return { bots, next: cursorOf(later.length > page.limit ? later[page.limit - 1].id : undefined) };
  }

  async get(caller: Caller, name: string): Promise<Bot> {
    const bot = this.context.roster.named(name);
    const versions = await versionsOf(this.results, bot);
    if (!mayManage(caller, bot)) return { ...this.of(caller, bot), versions };
    const { forfeits } = await this.forfeits(caller, name, { limit: LATEST_FORFEITS });
    return { ...this.of(caller, bot), versions, forfeits };
  }

  async forfeits(caller: Caller, name: string, page: PageQuery): Promise<ForfeitPage> {
    const bot = this.context.roster.named(name);
    demand(caller, mayManage(caller, bot), "the bot's owner and the admin");
    const found = await this.context.store.read.findForfeits(bot.id, page.limit + 1, positionOf(page));
    return {
      forfeits: found.slice(0, page.limit).map(({ game, date, opponent, evidence }) => ({
        game,
        date,
        opponent,
        evidence: evidenceFor(caller, evidence, bot.address),
      })),
      next: cursorOf(found.length > page.limit ? found[page.limit - 1].seq : undefined),
    };
  }
}
