import type { Batch, Entrant } from "../scheduler/batch.js";
import { RANK, type Rank } from "../scheduler/seats.js";
import type { Allowance } from "../tournament/round.js";
import { CAPS, type Cap } from "./caps.js";
import type { Context } from "./context.js";
import type { RosterBot } from "./roster.js";

const OWNER_RETIRED = "The bot whose owner started this tournament is retired.";
const SHARE_USED =
  "This tournament's creator has had their share of the day's games. It can be resumed after midnight UTC.";
const EXCUSES = new Set([OWNER_RETIRED, SHARE_USED, CAPS["guest-games"], CAPS["bot-games"]]);

/** Why another owner's tournament may not use a bot, if it may not. House bots play any rules. */
export function guestRefusal({ challenges, rules: entered, endpoint }: RosterBot, rules: string): string | undefined {
  if (!challenges) return "its owner keeps it out of other owners' tournaments";
  return entered.includes(rules) || endpoint?.kind === "house" ? undefined : `it has not entered ${rules}`;
}

/** Keeps one owner's tournament within its client's shares, and within what the other bots' owners allow. */
export class OwnerAllowance implements Allowance {
  readonly client: string;
  /** By bot, how many of its batches are in play. */
  private readonly reserved = new Map<number, number>();

  constructor(
    private readonly context: Pick<Context, "quota" | "caps" | "roster">,
    private readonly owner: number,
    private readonly rules: string,
  ) {
    this.client = context.quota.bots.clientOf(owner);
  }

  readonly rankAt = ({ botId }: Entrant): Rank => (botId === this.owner ? RANK.own : RANK.guest);

  /** Why a bot can play no more in this tournament, if it cannot. */
  refusalOf(bot: RosterBot): string | undefined {
    const { quota, roster } = this.context;
    const owner = roster.withId(this.owner) as RosterBot;
    if (owner.state === "retired") return OWNER_RETIRED;
    const refusal = bot.id === this.owner ? undefined : guestRefusal(bot, this.rules);
    if (refusal) return `It cannot take part: ${refusal}.`;
    // Games that are under way are played out, and those that are given back may be handed out again.
    if (this.reserved.has(bot.id)) return undefined;
    if (!quota.mayPlayTournaments(this.owner)) {
      this.bite("tournament-share", owner);
      return SHARE_USED;
    }
    if (this.gamesLeft(bot.entrant) > 0) return undefined;
    const cause = this.bite(quota.gamesLeft(bot.id) > 0 ? "guest-games" : "bot-games", bot);
    // The next day is no help to a bot that has left, or whose cap never has room for a guest's game.
    if (bot.state === "retired") return "It is retired.";
    return quota.guestCapOf(bot.id) > 0 ? cause : "It cannot take part: its owner allows it too few games a day.";
  }

  excuses(cause: string): boolean {
    return EXCUSES.has(cause);
  }

  hasRoom(): boolean {
    const { quota, roster } = this.context;
    if (quota.inPlay.owners.allows(this.client)) return true;
    this.bite("games-in-play", roster.withId(this.owner) as RosterBot);
    return false;
  }

  gamesLeft({ botId }: Entrant): number {
    const { quota } = this.context;
    if (!quota.mayPlayTournaments(this.owner)) return 0;
    return Math.min(quota.day.owners.free, botId === this.owner ? Infinity : quota.guestGamesLeft(botId));
  }

  reserve(batch: Batch): void {
    this.count(batch, 1, batch.games.length);
  }

  settle(batch: Batch, played: number): void {
    this.count(batch, -1, played - batch.games.length);
  }

  private count({ bots }: Batch, batches: number, games: number): void {
    const { quota } = this.context;
    quota.inPlay.owners.take(this.client, batches);
    quota.spendOnTournament(this.owner, games);
    for (const { botId } of bots) {
      quota.games.add(botId, games);
      if (botId !== this.owner) quota.asGuest.add(botId, games);
      const reserved = (this.reserved.get(botId) ?? 0) + batches;
      if (reserved > 0) this.reserved.set(botId, reserved);
      else this.reserved.delete(botId);
    }
  }

  private bite(cap: Cap, { entrant }: RosterBot): string {
    this.context.caps.bite(cap, entrant);
    return CAPS[cap];
  }
}
