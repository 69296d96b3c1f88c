import { ARENA_LIMITS } from "../../protocol/arena-limits.js";
import { parseRules } from "../game/rules.js";
import type { Colour } from "../game/types.js";
import { variantOf } from "../game/variant.js";
import type { PlayedGame } from "../referee/played-game.js";
import { mayTake, Pool } from "../shares/pool.js";
import type { FinishedGame } from "../store/add-games.js";
import { today } from "../store/schema.js";
import type { Cap } from "./caps.js";

/** The client of the house bots and of those that the admin submitted. Only the day's whole cap holds it back. */
export const HOST = "host";
const PAIR = 2;
/** A stone's cell, time and analysis. */
const STONE_BYTES = 24;

/** A large game counts as several, so that a day's games also bound what is written to the disk. */
export function extraGamesOf({ cells, notes, evidence }: PlayedGame): number {
  const text = notes.length > 0 || evidence ? Buffer.byteLength(JSON.stringify([notes, evidence])) : 0;
  return Math.floor((STONE_BYTES * cells.length + text) / ARENA_LIMITS.gameBytes);
}

/** The further games that one bot's `info`, and its `log`, count as. */
export function thoughtGamesOf(
  { rules, infos = [], logs = [] }: FinishedGame,
  colour: Colour,
): { info: number; log: number } {
  const { turns } = variantOf(parseRules(rules));
  const own = infos.filter(([stone]) => turns.playerAt(stone) === colour);
  const asGames = (bytes = 0): number => Math.floor(bytes / ARENA_LIMITS.gameBytes);
  return {
    info: asGames(Buffer.byteLength(JSON.stringify(own))),
    log: asGames(logs.find((log) => log.colour === colour)?.bytes),
  };
}

/** Games in a UTC day, by bot. */
class Count extends Map<number, number> {
  of(botId: number): number {
    return this.get(botId) ?? 0;
  }

  add(botId: number, games: number): void {
    this.set(botId, Math.max(0, this.of(botId) + games));
  }
}

export interface QuotaBots {
  /** Its owner's cap on its games a day. */
  capOf(botId: number): number;
  clientOf(botId: number): string;
}

/** Shares out the day's games (UTC) and the games in play, and holds each bot to its owner's cap. */
export class Quota {
  /** The ladders and the owners' tournaments each have their own, so that unrated play takes nothing from rated. */
  readonly inPlay = { ladder: new Pool(ARENA_LIMITS.gamesInPlay), owners: new Pool(ARENA_LIMITS.gamesInPlay) };
  readonly day: { ladder: Pool; owners: Pool };
  /** All of a bot's games. Those of ladders and owners' tournaments count from when they are handed out. */
  readonly games = new Count();
  /** Those of them in other owners' tournaments. */
  readonly asGuest = new Count();
  /** The games of the tournaments that its owner started. */
  readonly started = new Count();
  private date = today();

  constructor(
    gamesPerDay: number,
    readonly bots: QuotaBots,
    playedToday: { bot: number; kind: string; games: number }[],
  ) {
    this.day = { ladder: new Pool(gamesPerDay), owners: new Pool(gamesPerDay) };
    for (const { bot, kind, games } of playedToday) {
      this.games.add(bot, games);
      // Each game is stored for both its bots, and without who asked for it.
      if (kind === "ladder") this.day.ladder.take(bots.clientOf(bot), games / 2);
      else this.asGuest.add(bot, games);
    }
  }

  /** Starts a new count if the day has changed. */
  turnDay(): void {
    if (today() === this.date) return;
    this.date = today();
    for (const count of [this.day.ladder, this.day.owners, this.games, this.asGuest, this.started]) count.clear();
  }

  gamesLeft(botId: number): number {
    return this.bots.capOf(botId) - this.games.of(botId);
  }

  /** How many of a bot's games in a day other owners' tournaments may have. */
  guestCapOf(botId: number): number {
    return Math.floor(this.bots.capOf(botId) / 2);
  }

  guestGamesLeft(botId: number): number {
    return Math.min(this.gamesLeft(botId), this.guestCapOf(botId) - this.asGuest.of(botId));
  }

  hasPairLeft(botId: number): boolean {
    return this.gamesLeft(botId) >= PAIR;
  }

  /** What keeps a bot from asking for a ladder pair, which its client pays for. */
  ladderCapOn(botId: number, client: string): Cap | undefined {
    if (!this.hasPairLeft(botId)) return "bot-games";
    if (this.day.ladder.free < PAIR) return "ladder-games";
    if (client !== HOST && !this.day.ladder.allows(client)) return "ladder-share";
    return this.inPlay.ladder.allows(client) ? undefined : "games-in-play";
  }

  /** The owners behind one address share their client's part by the same rule as clients share the whole. */
  mayPlayTournaments(owner: number): boolean {
    const { owners } = this.day;
    return mayTake(this.started.of(owner), owners.free - owners.heldBy(this.bots.clientOf(owner)));
  }

  /** A negative count gives games back. */
  spendOnLadder(client: string, bots: readonly { botId: number }[], games: number): void {
    this.day.ladder.take(client, games);
    for (const { botId } of bots) this.games.add(botId, games);
  }

  spendOnTournament(owner: number, games: number): void {
    this.day.owners.take(this.bots.clientOf(owner), games);
    this.started.add(owner, games);
  }
}
