import { EventEmitter } from "node:events";
import type { Logger } from "pino";

/** Each way in which an arena can hold somebody back, as the log and the bot's page say it. */
export const CAPS = {
  "bot-games": "No further pair of games fits into what its owner allows in a day. The day ends at midnight UTC.",
  "guest-games": "Other owners' tournaments have had their half of its games for the day, until midnight UTC.",
  "ladder-games": "The arena's ladder games for the day are used up. The day ends at midnight UTC.",
  "ladder-share": "The bots from its address have had their share of the day's ladder games, until midnight UTC.",
  "tournament-share": "Its owner's tournaments have had their share of the day's games, until midnight UTC.",
  "games-in-play": "It waits its turn, since the bots from its address have their share of the games in play.",
  "broken-off": "One of its games was broken off to make way for another, and will be played later.",
  tournaments: "A client has its share of the tournaments that run at once.",
  "rules-sets": "A client has its share of the rules sets.",
  bots: "The arena has no room for another of a client's bots.",
  sockets: "A client has its share of the connected bots.",
  requests: "A client has its share of the open requests.",
  memory: "A client has its share of the memory for requests.",
  rate: "A client has reached a limit on how often it may ask.",
};

export type Cap = keyof typeof CAPS;

const LOG_GAP_MS = 60_000;
/** A ladder repeats what holds a bot back every second. Anything else is shown for longer, since it is said once. */
export const SHOWN_MS = { repeated: 2500, once: 60_000 };

/** Makes it known when a cap holds somebody back. It says `bite` each time. */
export class Caps extends EventEmitter<{ bite: [cap: Cap] }> {
  private readonly loggedAt = new Map<Cap, number>();
  private readonly byBot = new Map<number, Map<Cap, number>>();

  constructor(private readonly log: Pick<Logger, "warn">) {
    super();
  }

  /** For a bot, a cap that is still shown does not count again. */
  bite(cap: Cap, who: { botId?: number; name?: string; client?: string }, shownMs = SHOWN_MS.once): void {
    const now = performance.now();
    if (who.botId !== undefined) {
      const shown = this.byBot.get(who.botId) ?? new Map<Cap, number>();
      const isKnown = now < (shown.get(cap) ?? 0);
      this.byBot.set(who.botId, shown.set(cap, now + shownMs));
      if (isKnown) return;
    }
    this.emit("bite", cap);
    if (now - (this.loggedAt.get(cap) ?? -Infinity) < LOG_GAP_MS) return;
    this.loggedAt.set(cap, now);
    this.log.warn({ cap, bot: who.name, client: who.client }, `${who.name ? "A bot is held back. " : ""}${CAPS[cap]}`);
  }

  /** What holds a bot back just now, if anything does. */
  of(botId: number): string | undefined {
    const now = performance.now();
    const caps = [...(this.byBot.get(botId) ?? [])].filter(([, until]) => now < until);
    return caps.map(([cap]) => CAPS[cap]).join(" ") || undefined;
  }
}
