import { setTimeout as sleep } from "node:timers/promises";
import type { WebSocket } from "ws";
import { ARENA_LIMITS } from "../../protocol/arena-limits.js";
import type { Evidence } from "../../protocol/evidence.js";
import { CLOSE } from "../../protocol/frames.js";
import type { BotStatus } from "../../protocol/results.js";
import { DEFAULT_RULES } from "../game/rules.js";
import { isSocketAddress } from "../players/endpoints/socket.js";
import type { Channel } from "../players/socket/channel.js";
import { Link } from "../players/socket/link.js";
import { NOT_CONNECTED } from "../players/socket/socket-player.js";
import { wakeTimeOf } from "../referee/wake.js";
import type { Leaderboards } from "../results/leaderboards.js";
import { practise } from "../scheduler/practice.js";
import { mayTake } from "../shares/pool.js";
import type { StoredBot } from "../store/bots.js";
import { quote } from "../support/quote.js";
import { type Caller, demand } from "./access.js";
import type { Context } from "./context.js";
import type { Ladders } from "./ladders.js";
import { logFault } from "./log-fault.js";
import { Newsdesk } from "./newsdesk.js";
import { Refusal } from "./refusal.js";
import type { RosterBot } from "./roster.js";
import type { Tournaments } from "./tournaments.js";

const FIRST_PAUSE_MS = 2000;
const LONGEST_PAUSE_MS = 60_000;

const UNTRIED: Evidence = {
  ...NOT_CONNECTED,
  code: "untried",
  cause: "The bot is connected, and has not yet answered its practice request.",
  fix: "Answer the frame that has an id.",
};

interface Connection {
  /** The bot as it was when it connected. */
  bot: RosterBot;
  channel: Channel;
  link: Link;
  client: string;
}

/** The bots that are connected to this arena: who may connect, their practice requests, and their status. */
export class Connections {
  private readonly open = new Map<number, Connection>();
  private readonly news: Newsdesk;

  constructor(
    private readonly context: Context,
    private readonly ladders: Ladders,
    private readonly leaderboards: Leaderboards,
    private readonly tournaments: Tournaments,
  ) {
    this.news = new Newsdesk(context, leaderboards);
    context.roster.on("change", () => this.dropBarred());
    tournaments.on("released", () => this.dropBarred());
  }

  get count(): number {
    return this.open.size;
  }

  /** Why a bot is offline, by its socket or else by the ladders. */
  outageOf(bot: StoredBot, rules?: string): Evidence | undefined {
    const channel = this.open.get(bot.id)?.channel;
    if (bot.state !== "active" || !isSocketAddress(bot.url) || channel?.hasAnswered)
      return this.ladders.outageOf(bot, rules);
    return channel ? (channel.failure ?? UNTRIED) : NOT_CONNECTED;
  }

  statusOf(bot: StoredBot, rules?: string): BotStatus {
    return bot.state === "active" && this.outageOf(bot, rules) ? "offline" : this.ladders.statusOf(bot, rules);
  }

  /** Refuses a caller that may not connect this bot, or else returns the function that takes its socket. */
  admit(caller: Caller, name: string, client: string, wantsNews: boolean): (socket: WebSocket) => void {
    this.context.engine.signal.throwIfAborted();
    const bot = this.context.roster.named(name);
    demand(caller, caller.role === "owner" && caller.botId === bot.id, "the bot's own token");
    if (bot.state === "retired") throw new Refusal(409, `${quote(bot.name)} is retired. Submit a new bot instead.`);
    const url = this.socketOf(bot);
    if (!url)
      throw new Refusal(409, `${quote(bot.name)} has a URL. To connect it instead, first change its url to null.`);
    const others = [...this.open.values()].filter((other) => other.bot.id !== bot.id);
    if (!mayTake(others.filter((other) => other.client === client).length, ARENA_LIMITS.sockets - others.length)) {
      this.context.caps.bite("sockets", { client });
      throw new Refusal(429, `Your address has its share of this arena's ${ARENA_LIMITS.sockets} connected bots.`);
    }
    return (socket) =>
      this.accept({ ...bot, url, entrant: { ...bot.entrant, url } }, client, new Link(socket), wantsNews);
  }

  /** Call this after the games have been abandoned, so that no closed socket is a forfeit. */
  close(): void {
    for (const { link } of this.open.values()) link.close(CLOSE.goingAway, "The arena is stopping.");
  }

  /** A bot that has been given a URL keeps its socket for as long as a tournament that froze it is running. */
  private socketOf({ id, url }: StoredBot): string | undefined {
    if (isSocketAddress(url)) return url;
    return [...this.tournaments.fields.values()].map((field) => field.socketOf(id)).find(Boolean);
  }

  private accept(bot: RosterBot, client: string, link: Link, wantsNews: boolean): void {
    const channel = this.context.engine.players.channels.at(bot.url);
    const connection = { bot, channel, link, client };
    const closed = new AbortController();
    const onStatus = (): void => this.onStatus(connection);
    this.open.get(bot.id)?.link.close(CLOSE.replaced, "Another connection for this bot has replaced this one.");
    channel.attach(link);
    channel.on("status", onStatus);
    this.open.set(bot.id, connection);
    if (wantsNews) this.news.add(bot.id, link);
    link.on("closed", () => {
      channel.off("status", onStatus);
      this.open.delete(bot.id);
      closed.abort();
    });
    this.practiseUntilPassed(connection, closed.signal).catch((err) => {
      if (closed.signal.aborted || this.context.engine.signal.aborted) return;
      logFault(this.context.log, err, "A connected bot could not be sent its practice request.");
      link.close(CLOSE.goingAway, "The arena has failed. Its log has the cause.");
    });
  }

  private async practiseUntilPassed({ bot, channel }: Connection, signal: AbortSignal): Promise<void> {
    const { engine, settings } = this.context;
    const wakeTime = { ...wakeTimeOf(settings.wakeMs), retryMs: 0 };
    const terms = { rules: bot.rules[0] ?? DEFAULT_RULES, clock: settings.clock, wakeTime };
    for (let pauseMs = FIRST_PAUSE_MS; !channel.hasAnswered; pauseMs = Math.min(2 * pauseMs, LONGEST_PAUSE_MS)) {
      await practise(engine.scheduler, bot.entrant, terms, signal);
      if (!channel.hasAnswered) await sleep(pauseMs, undefined, { signal });
    }
  }

  private onStatus({ bot: { id }, channel }: Connection): void {
    const { roster, store, log } = this.context;
    const bot = roster.withId(id) as RosterBot;
    this.leaderboards.botsChanged();
    if (channel.failure) this.news.tell(id, { type: "offline", evidence: channel.failure });
    if (!channel.hasAnswered) return;
    this.news.tell(id, { type: "online" });
    if (bot.unproven) {
      store.write.changeBot(id, { unproven: 0 }).then(
        (stored) => roster.put(stored),
        (err) => logFault(log, err, "A bot's first connection could not be stored."),
      );
    } else if (this.ladders.outageOf(bot)) {
      // The ladders try a changed bot again at once.
      roster.put(bot);
    }
  }

  private dropBarred(): void {
    for (const { bot, channel, link } of this.open.values()) {
      const now = this.context.roster.withId(bot.id) as RosterBot;
      if (now.tokenHash !== bot.tokenHash) link.close(CLOSE.barred, "The bot's token is no longer valid.");
      else if (now.state === "retired") channel.leave(CLOSE.barred, "The bot has been retired.");
      else if (this.socketOf(now) !== bot.url) channel.leave(CLOSE.barred, "The bot has been given a URL.");
    }
  }
}
