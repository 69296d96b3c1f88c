import type { Entrant } from "../scheduler/batch.js";
import { today } from "../store/schema.js";

/** Counts the day's games (UTC) against the host's cap on the ladder and each owner's cap on their bot. */
export class Quota {
  private readonly byBot = new Map<number, number>();
  private ladderGames = 0;
  private day = today();

  constructor(
    private readonly ladderCap: number,
    private readonly capOf: (botId: number) => number,
    playedToday: { bot: number; kind: string; games: number }[],
  ) {
    for (const { bot, kind, games } of playedToday) {
      this.spend(bot, games);
      // Each game is counted for both its bots.
      if (kind === "ladder") this.ladderGames += games / 2;
    }
  }

  /** Starts a new count if the day has changed. */
  turnDay(): void {
    const day = today();
    if (day === this.day) return;
    this.day = day;
    this.ladderGames = 0;
    this.byBot.clear();
  }

  gamesLeft(botId: number): number {
    return this.capOf(botId) - (this.byBot.get(botId) ?? 0);
  }

  ladderGamesLeft({ botId }: Entrant): number {
    return Math.min(this.gamesLeft(botId), this.ladderCap - this.ladderGames);
  }

  spend(botId: number, games: number): void {
    this.byBot.set(botId, Math.max(0, (this.byBot.get(botId) ?? 0) + games));
  }

  /** Ladder games are counted when they are handed out, so that no cap is overrun. A negative count gives games back. */
  spendOnLadder(bots: readonly Pick<Entrant, "botId">[], games: number): void {
    this.ladderGames = Math.max(0, this.ladderGames + games);
    for (const { botId } of bots) this.spend(botId, games);
  }
}
