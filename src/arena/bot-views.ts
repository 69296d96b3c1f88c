import type { Bot, BotPage, ForfeitPage, PageQuery } from "../../protocol/api.js";
import type { Evidence } from "../../protocol/evidence.js";
import { cursorOf, positionOf } from "../../protocol/paging.js";
import type { Leaderboard } from "../../protocol/results.js";
import { parseRules } from "../game/rules.js";
import { houseBotAt } from "../players/contestants.js";
import type { StoredBot } from "../store/bots.js";
import type { VersionStanding } from "../store/standings.js";
import { type Caller, demand, mayManage } from "./access.js";
import type { Context } from "./context.js";
import type { Ladders } from "./ladders.js";
import type { Leaderboards } from "./leaderboards.js";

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
  private readonly context: Context;
  private readonly ladders: Ladders;
  private readonly leaderboards: Leaderboards;
  /** By the fit that each shows. They hold until a bot or its status changes. */
  private boards = new WeakMap<VersionStanding[], Leaderboard>();

  constructor(context: Context, ladders: Ladders, leaderboards: Leaderboards) {
    this.context = context;
    this.ladders = ladders;
    this.leaderboards = leaderboards;
    const forgetBoards = (): void => {
      this.boards = new WeakMap();
    };
    context.roster.on("change", forgetBoards);
    ladders.on("status", forgetBoards);
  }

  of(caller: Caller, bot: StoredBot): Bot {
    const { name, version, rules, concurrency, gamesPerDay, url, secret } = bot;
    const status = this.ladders.statusOf(bot);
    const createdAt = new Date(bot.createdAt).toISOString();
    const open = {
      name,
      version,
      status,
      house: houseBotAt(url) !== undefined,
      rules,
      concurrency,
      gamesPerDay,
      createdAt,
    };
    if (!mayManage(caller, bot)) return open;
    const outage = this.ladders.outageOf(bot);
    return { ...open, url, secret, outage: outage && evidenceFor(caller, outage, bot.address) };
  }

  list(caller: Caller, page: PageQuery): BotPage {
    const later = this.context.roster.all.filter((bot) => bot.id > (positionOf(page) ?? 0));
    const bots = later.slice(0, page.limit).map((bot) => this.of(caller, bot));
    return { bots, next: cursorOf(later.length > page.limit ? later[page.limit - 1].id : undefined) };
  }

  async get(caller: Caller, name: string): Promise<Bot> {
    const bot = this.context.roster.named(name);
    if (!mayManage(caller, bot)) return this.of(caller, bot);
    const { forfeits } = await this.forfeits(caller, name, { limit: LATEST_FORFEITS });
    return { ...this.of(caller, bot), forfeits };
  }

  async forfeits(caller: Caller, name: string, page: PageQuery): Promise<ForfeitPage> {
    const bot = this.context.roster.named(name);
    demand(caller, mayManage(caller, bot), "the bot's owner and the admin");
    const found = await this.context.store.read.findForfeits(bot.id, page.limit + 1, positionOf(page));
    return {
      forfeits: found
        .slice(0, page.limit)
        .map(({ game, date, evidence }) => ({ game, date, evidence: evidenceFor(caller, evidence, bot.address) })),
      next: cursorOf(found.length > page.limit ? found[page.limit - 1].seq : undefined),
    };
  }

  /** The same object for as long as nothing in it changes. Callers must leave it as it is. */
  async leaderboard(text = this.context.settings.defaultRules): Promise<Leaderboard> {
    const rules = parseRules(text).name;
    const standings = await this.leaderboards.standings(rules);
    const board = this.boards.get(standings) ?? this.withStatus(rules, standings);
    this.boards.set(standings, board);
    return board;
  }

  withStatus(rules: string, standings: VersionStanding[]): Leaderboard {
    const rows = standings.flatMap(({ id, ...standing }) => {
      const bot = this.context.roster.withVersion(id);
      return bot ? { ...standing, status: this.ladders.statusOf(bot, rules) } : [];
    });
    return { rules, standings: rows };
  }
}
